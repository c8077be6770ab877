// The library that would load lacks a version or a symbol. One finding for each such library, whoever needs it.

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/symbol_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "diagnose/system_versions.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using Shortfalls = std::vector<const Shortfall*>;

Finding old_library_in_process(const ProcessFacts& facts, const Shortfall& shortfall, const std::string& version) {
  const LoadedObject& provider = facts.loads.objects[shortfall.provider];
  OldSystemLibrary library;
  library.name = base_name(provider.name);
  library.path = provider.path;
  library.needed_version = version;
  library.defined_versions = provider.elf->defined_versions;
  library.user = subject_of(facts, shortfall.user);
  return old_system_library(library);
}

Finding other_abi_in_process(const ProcessFacts& facts, const Shortfall& shortfall) {
  OtherStringAbi mismatch;
  mismatch.libraries = {file_name_of(facts, shortfall.provider)};
  mismatch.libraries_abi = string_abi_of_name(demangle_all(shortfall.twin));
  mismatch.user = file_name_of(facts, shortfall.user);
  mismatch.users_abi = string_abi_of_name(demangle_all(shortfall.symbols[0].name));
  return other_string_abi(mismatch);
}

Finding library_without_symbols(const ProcessFacts& facts, const Shortfall& shortfall) {
  const std::string library = file_name_of(facts, shortfall.provider);
  const std::string user = file_name_of(facts, shortfall.user);
  Finding finding =
      error_finding(Code::kSymbolMissing, "the " + library + " that would load lacks what " + user + " needs");
  if (is_nvidia_library(library)) {
    const std::string dir = dir_name(facts.loads.objects[shortfall.provider].path);
    finding.fixes = {"update " + library + " in " + dir + " to the release that " + user +
                     " was built with, or a later one"};
  } else {
    finding.fixes = {other_way("install the " + library + " that " + user + " was built with")};
  }
  if (is_nvidia_library(library) && is_nvidia_library(user)) {
    finding.fixes.push_back(other_way("use " + a_or_an(user) + " from the same CUDA release as this " + library));
  } else {
    finding.fixes.emplace_back("build " + user + " again, against this " + library);
  }
  return finding;
}

// The one that says most about the cause: a version of the system's, else the string ABI.
const Shortfall& most_telling(const Shortfalls& shortfalls, const std::string& system_version) {
  for (const Shortfall* shortfall : shortfalls) {
    if (has(shortfall->versions, system_version)) return *shortfall;
  }
  for (const Shortfall* shortfall : shortfalls) {
    if (shortfall->other_abi) return *shortfall;
  }
  return *shortfalls[0];
}

Finding cause_of_shortfall(const ProcessFacts& facts, const Shortfall& shortfall, const std::string& system_version) {
  if (!system_version.empty()) return old_library_in_process(facts, shortfall, system_version);
  if (shortfall.other_abi) return other_abi_in_process(facts, shortfall);
  return library_without_symbols(facts, shortfall);
}

Finding lacking_library(const ProcessFacts& facts, size_t provider, const Shortfalls& shortfalls) {
  const std::string system_version = lacking_system_version(facts, provider);
  const Shortfall& lead = most_telling(shortfalls, system_version);
  Finding finding = cause_of_shortfall(facts, lead, system_version);
  finding.components = components_of(facts, provider);
  finding.grounds.cause = facts.loads.objects[provider].path;

  Need need = Need::kOptional;
  Strings other_users;
  for (const Shortfall* shortfall : shortfalls) {
    need = std::min(need, facts.loads.objects[shortfall->user].need);
    add_all_once(finding.components, components_of(facts, shortfall->user));
    if (shortfall != &lead) other_users.push_back(file_name_of(facts, shortfall->user));
  }
  finding.severity = severity_of(need);

  cite_file("library", facts, provider, finding);
  cite_file("needed by", facts, lead.user, finding);
  if (!other_users.empty()) finding.evidence.push_back({"and by", brief_list(other_users)});
  // The headline names such a version already.
  if (system_version.empty()) finding.evidence.push_back(shortfall_row(lead));
  if (!lead.twin.empty()) finding.evidence.push_back({"it has", shortened(readable_names(lead.twin))});
  if (lead.better) {
    finding.evidence.push_back(installed_row("right copy", *lead.better));
    finding.fixes = advise_better_copy(facts, provider, *lead.better);
  }
  return finding;
}

bool is_for_another_rule(const ProcessFacts& facts, const Shortfall& shortfall) {
  return is_from_nowhere(shortfall) || is_impostor(facts.loads.objects[shortfall.provider]) ||
         facts.identities[shortfall.provider].stub || is_within_one_library(facts, shortfall);
}

}  // namespace

std::string lacking_system_version(const ProcessFacts& facts, size_t provider) {
  std::string newest;
  for (const Shortfall& shortfall : facts.shortfalls) {
    if (shortfall.provider != provider) continue;
    for (const std::string& version : shortfall.versions) {
      if (is_system_version(version) && (newest.empty() || is_older_version(newest, version))) newest = version;
    }
  }
  return newest;
}

void find_lacking_libraries(const ProcessFacts& facts, Findings& findings) {
  std::map<size_t, Shortfalls> by_provider;
  for (const Shortfall& shortfall : facts.shortfalls) {
    if (!is_for_another_rule(facts, shortfall)) by_provider[shortfall.provider].push_back(&shortfall);
  }
  for (const auto& [provider, shortfalls] : by_provider) {
    findings.push_back(lacking_library(facts, provider, shortfalls));
  }
}

}  // namespace csc
