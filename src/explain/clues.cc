// Sorts the clues by kind, and hands each kind to its rule.

#include "catalog/symbol_history.h"
#include "diagnose/system_versions.h"
#include "explain/rules.h"
#include "support/lists.h"

namespace csc {
namespace {

LostSymbol lost_symbol(const Clue& clue) {
  const std::string kind = clue.sign->summary;
  std::string text = subject_of_clue(clue);
  LostSymbol symbol{&clue, "", "", "", kind == "unloadable" || kind == "relocation"};
  if (kind == "relocation") {
    // "FILE: symbol NAME version VERSION not defined in file ..."
    text = before(before(after(clue.text, ": symbol "), " "), ",");
    symbol.user = split(" " + before(clue.text, ": symbol ") + " .", " ")
                      .rbegin()[before(clue.text, ": symbol ").empty() ? 0 : 1];
  } else if (clue.words.size() == 1 && kind == "undefined") {
    text = before(after(clue.text, "'"), "'");  // in this language the name comes first
  } else if (starts_with(clue.sign->pattern, "undefined symbol") && clue.words[0] != "error") {
    symbol.at_run_time = true;
    symbol.user = contains_any(clue.words[0], {"/", ".so"}) ? clue.words[0] : "";
  }
  if (contains(text, ", version "))
    symbol.version = before(trim(replace_all(after(text, ", version "), "'", " ")), " ");
  if (contains(clue.text, ", version '")) symbol.version = before(after(clue.text, ", version '"), "'");
  if (contains(text, "@")) symbol.version = text.substr(text.rfind('@') + 1);
  symbol.name = before(before(text, ", version "), "@");
  // The loader does not demangle, and Python may go on after its words.
  if (symbol.at_run_time) symbol.name = split(symbol.name + " ?", " \t')")[0];
  return symbol;
}

const Component* nvidia_component_of(const std::string& name) {
  if (starts_with(name, "__cuda")) return &component_named("cuda");
  if (contains(name, "cudnn") && starts_with(name, "_Z")) return &component_named("cudnn");
  const Component* component = component_of_function(name);
  return is_identifier(name) ? component : nullptr;
}

void explain_symbols(const Clues& clues, Here& here, Findings& findings,
                     std::vector<std::pair<const Clue*, std::string>>& versions) {
  std::map<const Component*, std::vector<LostSymbol>> nvidias;
  std::map<const Component*, std::vector<LostSymbol>> others;
  for (const Clue* clue : clues) {
    const LostSymbol symbol = lost_symbol(*clue);
    const std::string plain = demangle_all(symbol.name);
    const Component* component = nvidia_component_of(symbol.name);
    // A linker that did not find a library misses all its symbols too.
    const Component* owner = component != nullptr ? component : component_of_cxx_name(plain);
    const bool is_explained = any(findings, [&](const Finding& one) {
      return one.code == "library-not-found" && !symbol.at_run_time && owner != nullptr &&
             has(one.components, owner->name) && contains(one.evidence[0].text, "needed by");
    });
    if (is_explained) continue;
    if (std::string_view(clue->sign->summary) == "undeclared") {
      if (component != nullptr && symbol_history(symbol.name)) nvidias[component].push_back(symbol);
    } else if (is_system_version(symbol.version)) {
      if (std::string_view(clue->sign->summary) != "unlinked") versions.emplace_back(clue, symbol.version);
    } else if (starts_with(symbol.name, "__cudaRegisterLinkedBinary")) {
      if (!any(findings, [](const Finding& one) { return one.cause == "device link"; })) {
        findings.push_back({"build-flag-missing",
                            Severity::kError,
                            {"nvcc"},
                            "relocatable device code was linked without a device link",
                            {log_evidence(*clue)},
                            {"link with nvcc, or add the object that nvcc -dlink makes"}});
        findings.back().cause = "device link";
      }
    } else if (component != nullptr || nvjitlink_release(symbol.name).known()) {
      nvidias[component].push_back(symbol);
    } else if (component_of_cxx_name(plain) != nullptr ||
               contains_any(before(plain, "("), {"c10::", "torch::", "caffe2::", "tensorflow::", "tsl::"}) ||
               starts_with(plain, "at::")) {
      others[component_of_cxx_name(plain)].push_back(symbol);
    }
  }
  for (const auto& [component, symbols] : nvidias) explain_nvidia_symbols(component, symbols, here, findings);
  for (const auto& [component, symbols] : others) explain_cxx_symbols(component, symbols, here, findings);
}

// Clues that mean something only with more context than their pattern has.
std::optional<Finding> weigh_clue(const Clue& clue, const std::vector<Clue>& all) {
  const std::string kind = clue.sign->summary;
  const auto finding = [&](const char* code, const std::string& summary, const char* fix) {
    return Finding{code, Severity::kError, {}, summary, {log_evidence(clue)}, {fix}};
  };
  if (kind == "member" && contains_any(clue.text, {"cudaDeviceProp", "cudaPointerAttributes"})) {
    return finding("source-incompatible",
                   std::string("the code reads fields of ") +
                       (contains(clue.text, "cudaDeviceProp") ? "cudaDeviceProp" : "cudaPointerAttributes") +
                       " that this CUDA does not have",
                   "adapt those lines, or use the CUDA that the code was written for");
  }
  if (kind == "standard library" && contains(clue.text, "std_function.h"))
    return finding("host-compiler-unsupported", "this nvcc cannot compile the standard library of the host's GCC",
                   "use GCC 10 as the host compiler, or CUDA 11.6.2 or later");
  if (kind == "undeclared" && starts_with(subject_of_clue(clue), "_Float"))
    return finding("host-compiler-unsupported", "this nvcc does not know the types of the host's GCC and glibc",
                   "use an older host compiler, or a newer toolkit");
  // The linker skips such a file harmlessly, unless it then finds no other.
  if (kind == "foreign" && any(all, [&](const Clue& one) {
        return std::string_view(one.sign->summary) == "link name" && subject_of_clue(one) == link_name(clue.words[1]);
      })) {
    return finding("wrong-architecture", clue.words[1] + " is for another processor",
                   "install the library for the processor that you build for");
  }
  return std::nullopt;
}

Finding finding_of_sign(const Clue& clue) {
  Finding finding{clue.sign->code, Severity::kError, {}, clue.sign->summary, {log_evidence(clue)}, {clue.sign->fix}};
  for (size_t i = 0; i < clue.words.size(); ++i) {
    for (std::string* text : {&finding.summary, finding.fixes.data()})
      *text = replace_all(*text, "{" + std::to_string(i) + "}", shortened(clue.words[i]));
  }
  finding.last_resort = clue.sign->is_weak;
  return finding;
}

}  // namespace

Findings explain_clues(const std::vector<Clue>& all, Here& here) {
  Findings findings;
  const auto add = [&](const Finding& finding) {
    constexpr size_t kMostOfOneCode = 5;
    const auto count = static_cast<size_t>(
        std::count_if(findings.begin(), findings.end(), [&](const Finding& one) { return one.code == finding.code; }));
    const bool is_told = any(findings, [&](const Finding& one) {
      return one.summary == finding.summary || (one.code == finding.code && finding.code == "protoc-mismatch");
    });
    if (!is_told && count < kMostOfOneCode) findings.push_back(finding);
  };
  std::map<std::string, Clues> kinds;
  std::vector<std::pair<const Clue*, std::string>> versions;
  for (const Clue& clue : all) {
    const std::string kind = clue.sign->summary;
    if (clue.sign->code[0] != '\0') {
      add(finding_of_sign(clue));
    } else if (const auto finding = weigh_clue(clue, all)) {
      add(*finding);
    } else if (kind == "version") {
      versions.emplace_back(&clue, clue.words[1]);
    } else if (kind != "link name" || !any(findings, [&](const Finding& one) {
                 return one.code == "wrong-architecture" && contains(one.summary, "lib" + clue.words[1] + ".");
               })) {
      const bool is_symbol = is_one_of(kind, {"undefined", "unlinked", "relocation", "unloadable", "undeclared"});
      kinds[is_symbol              ? "symbol"
            : kind == "cudnn part" ? "library"
            : kind == "link name"  ? "header"
                                   : kind]
          .push_back(&clue);
    }
  }
  explain_lost_libraries(kinds["library"], here, findings);
  // "Invalid handle. Cannot load symbol" follows from a library that did not load.
  if (!kinds["library"].empty())
    remove_where(kinds["symbol"],
                 [](const Clue* clue) { return std::string_view(clue->sign->summary) == "unloadable"; });
  Findings absent;
  explain_absent_files(kinds["header"], here, absent);
  for (const Finding& finding : absent) add(finding);
  explain_symbols(kinds["symbol"], here, findings, versions);
  explain_versions(versions, findings);
  const Findings every = findings;
  remove_where(findings, [&](const Finding& weak) {
    return weak.last_resort && any(every, [&](const Finding& one) {
             return !one.last_resort && one.severity == Severity::kError &&
                    (one.code == weak.code || weak.code == "library-not-found");
           });
  });
  return findings;
}

}  // namespace csc
