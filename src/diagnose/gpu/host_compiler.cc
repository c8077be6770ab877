#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/gpu/rules.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/remedy.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Change take_other_host(const KernelFacts& facts, const std::string& sought) {
  Edit edit = open_edit(Edit::Kind::kHostCompiler, sought);
  const Origin& origin = facts.host.origin;
  if ((origin.is_named() || origin.is_flag()) && origin.setting.can_be_changed()) edit.setting = origin.setting;
  return {edit};
}

// The line in which the toolkit's headers refuse the host compiler, or "".
std::string host_refusal(const StepResult& step) {
  return line_with(step.outcome.output, {"#error -- unsupported", "error: -- unsupported", "libc++ is not supported"});
}

// From GCC 13, C++ has _Float32 and its like built in, so glibc no longer defines them, and an old nvcc lacks them.
constexpr int kLastGccWithoutFloatTypes = 12;

bool lacks_float_types(const KernelFacts& facts) {
  const int major = leading_version(after(facts.host_description, " ")).at(0);
  return !facts.host_is_clang && major > kLastGccWithoutFloatTypes &&
         contains(facts.compile.outcome.output, "identifier \"_Float32\" is undefined");
}

Finding host_fault(const KernelFacts& facts, const std::string& summary, const std::string& line,
                   const std::vector<Advice>& fixes) {
  Finding finding = kernel_error(facts, Code::kHostCompilerUnsupported, summary);
  finding.evidence.push_back(facts.clang.empty() ? evidence_of("host", facts.host)
                                                 : evidence_of("toolkit", facts.toolkit));
  finding.evidence.push_back(kernel_proof(facts, line));
  finding.fixes = fixes;
  return finding;
}

Finding too_new_host(const KernelFacts& facts, const std::string& line) {
  std::string summary = facts.title() + " does not support " + facts.host_description;
  std::string allowed = "another compiler";
  if (const int limit = host_limit(facts); limit != 0) {
    allowed = std::string(facts.host_is_clang ? "Clang " : "GCC ") + std::to_string(limit) + " or older";
    summary += "; it takes " + allowed;
  }
  Finding finding =
      host_fault(facts, summary, line, {take_other_host(facts, allowed), other_way("use a newer toolkit")});
  if (!host_refusal(facts.unforced).empty())
    finding.evidence.push_back(
        {"forced", "--allow-unsupported-compiler only turns off the toolkit's test of the version"});
  finding.grounds.cause = line;
  return finding;
}

// The host compiler then preprocesses its library for one standard, and nvcc parses that as another.
std::optional<Finding> two_standards(const KernelFacts& facts, const std::string& line) {
  Origin own;
  Origin hosts;
  for (const KernelOption& option : kernel_options(facts.flags)) {
    if (is_one_of(option.name, {"-std", "--std"}) && !option.value.empty()) own = option.origin;
    if (option.kind == KernelOption::Kind::kForwarded && contains(option.value, "-std=")) hosts = option.origin;
  }
  const auto number_in = [](const Origin& origin) {
    return leading_version(after(after(origin.flag, "-std"), "++")).text();
  };
  if (own.flag.empty() || hosts.flag.empty() || number_in(own) == number_in(hosts)) return std::nullopt;
  Finding finding = kernel_error(
      facts, Code::kCxxStandardTooOld,
      concat({"the build gives nvcc C++", number_in(own), ", but its host compiler C++", number_in(hosts)}));
  append(finding.evidence, {{"nvcc", own.flag, own.setting.text()},
                            {"host", shortened(hosts.flag), hosts.setting.text()},
                            kernel_proof(facts, line)});
  finding.fixes = {
      concat({"put -std=c++", number_in(hosts), " in place of ", own.text(), ", where the project sets it"})};
  return finding;
}

}  // namespace

Edit use_host(const KernelFacts& facts, const std::string& host) {
  const Origin& origin = facts.host.origin;
  if (origin.is_flag() && can_replace(facts, origin)) return replace_kernel_flag(origin, {"-ccbin=" + host});
  return {Edit::Kind::kHostCompiler, {host}};
}

int host_limit(const KernelFacts& facts) {
  const std::string complaint = host_refusal(facts.unforced.attempted ? facts.unforced : facts.compile);
  if (complaint.empty() && lacks_float_types(facts)) return kLastGccWithoutFloatTypes;
  if (contains(complaint, "later than ")) return leading_version(after(complaint, "later than ")).at(0);
  return std::max(leading_version(after(complaint, "less than ")).at(0) - 1, 0);
}

std::optional<Finding> unsupported_host(const KernelFacts& facts) {
  const Outcome& outcome = facts.compile.outcome;
  const std::string cuda = "CUDA " + facts.version.text();
  const std::string family = facts.host_is_clang ? "Clang" : "GCC";
  if (facts.host_description.empty()) {
    return host_fault(facts, "the host compiler '" + facts.host.path + "' does not run, or cannot compile C++",
                      failure_line(outcome), {take_other_host(facts, "an installed g++")});
  }
  if (const std::string refusal = host_refusal(facts.compile); !refusal.empty()) return too_new_host(facts, refusal);
  const std::string line = failure_line(outcome);
  if (lacks_float_types(facts)) return too_new_host(facts, line);
  const std::string clash =
      line_with(outcome.output, {"bits/mathcalls.h(", "bits/mathcalls.h:", "bits/floatn", "bits/math-vector.h("});
  if (!clash.empty() &&
      contains_any(outcome.output, {"exception specification", "_Float", "__float128", "__SVFloat", "__Float32x4_t"})) {
    return host_fault(
        facts, "the headers of " + cuda + " clash with those of glibc " + facts.glibc.text(), clash,
        {other_way("use a newer toolkit, or build in a container with an older glibc"),
         take_other_host(facts, "a compiler with an older sysroot, such as conda-forge's gxx with sysroot_linux-64")});
  }
  const bool is_in_a_system_header = contains(line, "/include/") && facts.foreign_headers.empty();
  if (is_in_a_system_header && !host_refusal(facts.unforced).empty()) return too_new_host(facts, line);
  if (!facts.clang.empty() && (contains(line, "__clang_cuda") ||
                               contains_any(outcome.output, {"is newer than the latest", "Unknown CUDA version"}))) {
    return host_fault(facts, facts.clang + " is too old for " + cuda, line, {other_way("use a newer Clang, or nvcc")});
  }
  if (contains(line, "/c++/")) {
    if (std::optional<Finding> finding = two_standards(facts, line)) return finding;
    return host_fault(facts, facts.title() + " cannot compile the standard library of " + facts.host_description, line,
                      {take_other_host(facts, "an older " + family), other_way("use a newer toolkit")});
  }
  return std::nullopt;
}

}  // namespace csc
