// A sound library that the loader will not take.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/shell.h"

namespace csc {
namespace {

bool is_only_by_dlopen(Refusal refusal) {
  return refusal == Refusal::kExecutableStack || refusal == Refusal::kNoDlopen || refusal == Refusal::kStaticTls;
}

// We judge a library by itself as dlopen would. One with a SONAME may be meant for linking, and a program that starts
// with it is spared.
bool works_if_linked(const ProcessFacts& facts, const LoadedObject& refused) {
  if (facts.target.has_host || !facts.target.package.empty()) return false;
  const LoadedObject* library = facts.loads.find(facts.target.path);
  return library != nullptr && !library->elf->soname.empty() && !refused.late && is_only_by_dlopen(refused.refusal);
}

Finding refusal_of(const std::string& name, const LoadedObject& object) {
  const auto refusal = [&](const std::string& reason, const std::vector<Advice>& fixes) {
    Finding finding = error_finding(Code::kLibraryRefused, name + " " + reason);
    finding.fixes = fixes;
    return finding;
  };
  const std::string preload = "export LD_PRELOAD=" + shell_quote(object.path);
  const uint64_t tls = object.elf->demands.static_tls;
  switch (object.refusal) {
    case Refusal::kExecutableStack:
      return refusal("asks for an executable stack, which dlopen refuses from glibc 2.41",
                     {other_way("use a newer build of it, or link it again with -Wl,-z,noexecstack"),
                      other_way("patchelf --clear-execstack " + shell_quote(object.file) +
                                "  # safe unless it runs code on the stack")});
    case Refusal::kNoDlopen:
      return refusal("was linked with -z nodlopen, so dlopen refuses it",
                     {other_way("link the program with it, or link it again without that option"), preload});
    case Refusal::kStaticTls:
      return refusal("needs " + std::to_string(tls) + " bytes of static TLS, more than dlopen has left",
                     {other_way("build it again without -ftls-model=initial-exec"), preload});
    case Refusal::kOtherOs:
      return refusal("is marked for another operating system, so the loader refuses it",
                     {other_way("install its build for Linux")});
    case Refusal::kIsaLevel:
      return refusal("needs a higher x86-64 level than this CPU has, so the loader refuses it",
                     {other_way("use a build of it with a lower -march")});
    case Refusal::kUnannouncedRelr:
    case Refusal::kNone:
      break;
  }
  return refusal("has DT_RELR relocations without asking for GLIBC_ABI_DT_RELR, which glibc refuses from 2.36",
                 {other_way("link it again with -Wl,-z,pack-relative-relocs in place of --pack-dyn-relocs=relr")});
}

}  // namespace

void find_refused_libraries(const ProcessFacts& facts, Findings& findings) {
  for (const LoadedObject& object : facts.loads.objects) {
    if (object.refusal == Refusal::kNone) continue;
    const size_t index = facts.loads.index_of(object);
    Finding finding = refusal_of(file_name_of(facts, index), object);
    finding.severity = severity_of(object.need);
    finding.components = components_of(facts, index);
    finding.grounds.cause = object.path;
    cite_file("file", facts, index, finding);
    if (index != 0) cite_parent(facts, index, finding);
    if (works_if_linked(facts, object)) {
      finding.evidence.push_back({"effect", "a program that links " + facts.target.name + " is not affected"});
      // Allocators and sanitizers are built that way on purpose, and every directory of libraries has some.
      if (facts.target.is_in_directory && object.refusal != Refusal::kExecutableStack)
        finding.severity = Severity::kNote;
    }
    findings.push_back(finding);
  }
}

}  // namespace csc
