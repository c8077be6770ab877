#include "diagnose/diagnose.h"
#include "diagnose/gpu/rules.h"
#include "diagnose/rules.h"
#include "request/kernel_flags.h"
#include "support/lists.h"

namespace csc {
namespace {

std::string line_with(const Outcome& outcome, const Strings& signs) {
  const Strings all = lines(outcome.output);
  const std::string* line = first(all, [&](const std::string& one) { return contains_any(one, signs); });
  return line == nullptr ? "" : *line;
}

Evidence kernel_proof(const KernelFacts& facts, const std::string& line) {
  const std::string words = before(contains(line, "#error") ? after(line, "#error") : line, " The nvcc flag");
  return {"proof", shortened(trim(replace_all(replace_all(words, facts.work_dir + "/", ""), " -- ", "")))};
}

Finding kernel_error(const KernelFacts& facts, const std::string& code, const std::string& summary) {
  return {code, Severity::kError, {"nvcc"}, summary, {evidence_of("compiler", facts.compiler)}};
}

Finding no_cuda_compiler(const KernelFacts& facts) {
  Finding finding{"component-not-found",
                  Severity::kError,
                  {"nvcc"},
                  facts.clang.empty() ? "nvcc was not found" : facts.clang + " has no CUDA toolkit"};
  finding.evidence = {
      facts.bound_to.empty() || !facts.clang.empty()
          ? Evidence{"searched", (facts.clang.empty() ? "PATH, " : "") + join(facts.searched, ", ")}
          : Evidence{"searched", facts.bound_to.path, facts.bound_to.origin.name + ", which rules out other places"}};
  finding.fixes = {
      "point " + (facts.bound_to.empty() ? "CUDA_HOME" : facts.bound_to.origin.name) + " at a toolkit with nvcc",
      "install " + nvcc_component().packages};
  return finding;
}

Finding unknown_archs(const KernelFacts& facts, const Request& request) {
  Strings dropped;
  Strings newer;
  const int newest = facts.known_archs.empty() ? 0 : arch_number(facts.known_archs.back());
  for (const RejectedArch& one : facts.rejected)
    (arch_number(one.arch.name) < newest ? dropped : newer).push_back(one.arch.name);
  Strings parts;
  if (!dropped.empty()) {
    const bool is_old = arch_number(dropped[0]) < arch_number(facts.known_archs[0]);
    parts.push_back((is_old ? "no longer compiles for GPU architecture " : "has no GPU architecture ") +
                    in_words(dropped));
  }
  if (!newer.empty())
    parts.push_back((newest == 0 ? "cannot compile for GPU architecture " : "does not yet know GPU architecture ") +
                    in_words(newer));
  Finding finding = kernel_error(facts, "gpu-arch-unsupported", facts.title() + " " + join(parts, ", and "));
  finding.attempt = Attempt::kWithAllArchs;
  const Origin& origin = facts.rejected[0].arch.origin;
  finding.evidence.push_back({"requested", archs_text(request.kernels.archs), origin.name});
  if (newest != 0) finding.evidence.push_back({"it knows", join(facts.known_archs, " ")});
  finding.evidence.push_back(kernel_proof(facts, facts.rejected[0].line));
  append(dropped, newer);
  finding.fixes = {"take " + in_words(dropped) + " out of " + origin.name,
                   std::string("for those GPUs, use ") + (newest == 0     ? "another Clang or toolkit"
                                                          : newer.empty() ? "an older toolkit"
                                                                          : "a newer toolkit")};
  return finding;
}

std::string advise_host(const KernelFacts& facts, const Request& request, const std::string& what) {
  if (facts.host.origin.kind == Origin::Kind::kNamed && !contains(facts.host.origin.name, "Makefile"))
    return "point " + facts.host.origin.name + " at " + what;
  const std::map<FrontEnd, const char*> names = {{FrontEnd::kCommand, "CUDAHOSTCXX"},
                                                 {FrontEnd::kCaffe, "CUSTOM_CXX in Makefile.config"},
                                                 {FrontEnd::kBuildDir, "CMAKE_CUDA_HOST_COMPILER"},
                                                 {FrontEnd::kCMake, "CMAKE_CUDA_HOST_COMPILER"}};
  return join(
      {"set", names.count(request.front_end) != 0 ? names.at(request.front_end) : "GCC_HOST_COMPILER_PATH", "to", what},
      " ");
}

Finding host_fault(const KernelFacts& facts, const std::string& summary, const std::string& line,
                   const Strings& fixes) {
  Finding finding = kernel_error(facts, "host-compiler-unsupported", summary);
  finding.evidence.push_back(facts.clang.empty() ? evidence_of("host", facts.host)
                                                 : evidence_of("toolkit", facts.toolkit));
  finding.evidence.push_back(kernel_proof(facts, line));
  finding.fixes = fixes;
  return finding;
}

std::optional<Finding> unsupported_host(const KernelFacts& facts, const Request& request) {
  const Outcome& outcome = facts.compile.outcome;
  const std::string cuda = "CUDA " + facts.version.text();
  const std::string family = before(facts.host_description, " ");
  if (facts.host_description.empty()) {
    return host_fault(facts, "the host compiler '" + facts.host.path + "' does not run, or cannot compile C++",
                      failure_line(outcome), {advise_host(facts, request, "an installed g++")});
  }
  if (const std::string line =
          line_with(outcome, {"#error -- unsupported", "error: -- unsupported", "libc++ is not supported"});
      !line.empty()) {
    const int limit = host_limit(line);
    const std::string allowed = limit == 0 ? "another compiler" : family + " " + std::to_string(limit) + " or older";
    Finding finding = host_fault(
        facts,
        facts.title() + " does not support " + facts.host_description + (limit == 0 ? "" : "; it takes " + allowed),
        line, {advise_host(facts, request, allowed), "use a newer toolkit"});
    finding.cause = line;
    return finding;
  }
  const std::string clash =
      line_with(outcome, {"bits/mathcalls.h(", "bits/mathcalls.h:", "bits/floatn", "bits/math-vector.h("});
  if (!clash.empty() &&
      contains_any(outcome.output, {"exception specification", "_Float", "__float128", "__SVFloat", "__Float32x4_t"})) {
    return host_fault(
        facts, "the headers of " + cuda + " clash with those of glibc " + facts.glibc.text(), clash,
        {"use a newer toolkit, or build in a container with an older glibc",
         advise_host(facts, request,
                     "a compiler with an older sysroot, such as conda-forge's gxx with sysroot_linux-64")});
  }
  const std::string line = failure_line(outcome);
  if (!facts.clang.empty() && (contains(line, "__clang_cuda") ||
                               contains_any(outcome.output, {"is newer than the latest", "Unknown CUDA version"}))) {
    return host_fault(facts, facts.clang + " is too old for " + cuda, line, {"use a newer Clang, or nvcc"});
  }
  if (contains(line, "/c++/")) {
    return host_fault(facts, facts.title() + " cannot compile the standard library of " + facts.host_description, line,
                      {advise_host(facts, request, "an older " + family), "use a newer toolkit"});
  }
  return std::nullopt;
}

Finding mixed_toolkits(const KernelFacts& facts, const StepResult* failure) {
  Finding finding =
      kernel_error(facts, "mixed-releases",
                   facts.title() + " would compile with the headers of CUDA " + facts.header_version.text());
  finding.evidence.push_back(evidence_of("headers", facts.header));
  if (failure == nullptr) finding.severity = Severity::kWarning;
  finding.evidence.push_back(
      failure != nullptr
          ? kernel_proof(facts, failure_line(failure->outcome))
          : Evidence{"risk",
                     "our kernel builds, but the code that a compiler writes is for its own toolkit's headers"});
  const Origin& origin = facts.header.origin;
  finding.fixes = {origin.kind == Origin::Kind::kFlag ? advise_removal(origin)
                                                      : "point " + origin.name + " at the compiler's toolkit",
                   "use the nvcc of CUDA " + facts.header_version.text()};
  if (origin.kind == Origin::Kind::kFlag) finding.changes = {{replace_flag(origin)}};
  return finding;
}

Finding kernel_failure(const KernelFacts& facts, const StepResult& step) {
  const std::string line = failure_line(step.outcome);
  const bool incomplete = contains_any(line, {"cicc", "ptxas: ", "fatbinary", "cudafe++", "nvlink", "libdevice",
                                              "cuda_runtime.h", "crt/", "-lcuda", "curand_mtgp32"}) &&
                          contains_any(line, {"not found", "No such file", "cannot find", "doesn't exist"});
  Finding finding = kernel_error(facts, incomplete ? "component-not-found" : "probe-failed",
                                 incomplete ? "the toolkit of " + facts.title() + " is incomplete"
                                            : step.step.activity + " failed, for a reason that we do not recognise");
  finding.evidence.push_back(kernel_proof(facts, line));
  finding.fixes = {incomplete ? "install the whole of " + nvcc_component().packages
                              : "run the replay script to see the tool's whole output"};
  if (is_inconclusive(step)) {
    finding.severity = Severity::kWarning;
    finding.summary = step.step.activity + " " + step.outcome.how_it_ended();
  }
  return finding;
}

}  // namespace

int host_limit(const std::string& complaint) {
  if (contains(complaint, "later than ")) return leading_version(after(complaint, "later than ")).at(0);
  return std::max(leading_version(after(complaint, "less than ")).at(0) - 1, 0);
}

std::vector<GpuArch> workable_archs(const KernelFacts& facts, const Request& request) {
  std::vector<GpuArch> archs = request.kernels.archs;
  remove_where(archs, [&](const GpuArch& arch) {
    return any(facts.rejected, [&](const RejectedArch& one) { return one.arch.name == arch.name; });
  });
  if (facts.known_archs.empty() || facts.rejected.empty()) return archs;
  // PTX for the newest that it knows also runs on later GPUs.
  const bool too_new = arch_number(facts.rejected.back().arch.name) > arch_number(facts.known_archs.back());
  const std::string& nearest = too_new ? facts.known_archs.back() : facts.known_archs.front();
  if (too_new) remove_where(archs, [&](const GpuArch& arch) { return arch.name == nearest; });
  if (too_new || archs.empty()) archs.push_back({nearest, true, true, facts.rejected[0].arch.origin});
  return archs;
}

Findings diagnose_kernels(const KernelFacts& facts, const Request& request) {
  if (facts.compiler.empty() || (!facts.clang.empty() && facts.toolkit.empty())) return {no_cuda_compiler(facts)};
  Findings findings;
  const Requirement& requirement = *request.requirement(nvcc_component());
  if (!satisfies(facts.version, requirement.range).value_or(true)) {
    findings.push_back(
        kernel_error(facts, "version-out-of-range",
                     "found " + facts.title() + ", but nvcc" + range_text(requirement.range) + " is required"));
    findings.back().fixes = {"use a toolkit that is " + range_text(requirement.range)};
  }
  if (!facts.rejected.empty()) findings.push_back(unknown_archs(facts, request));
  const bool only_archs =
      !facts.rejected.empty() && facts.compile.step.command.argv == facts.with_all_archs.step.command.argv;
  const StepResult* failure = facts.compile.failed() && !only_archs ? &facts.compile
                              : facts.link.failed()                 ? &facts.link
                                                                    : nullptr;
  const std::optional<Finding> host = failure == &facts.compile ? unsupported_host(facts, request) : std::nullopt;
  if (host) findings.push_back(*host);
  if (compare(facts.version, facts.header_version) != 0) {
    findings.push_back(
        mixed_toolkits(facts, host || (failure != nullptr && is_inconclusive(*failure)) ? nullptr : failure));
  }
  const bool is_told = host || (!findings.empty() && findings.back().code == "mixed-releases" &&
                                findings.back().severity == Severity::kError);
  if (failure != nullptr && !is_told) findings.push_back(kernel_failure(facts, *failure));
  return findings;
}

}  // namespace csc
