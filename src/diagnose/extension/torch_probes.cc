// Why a probe of an extension failed.

#include <string>

#include "diagnose/extension/rules.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/extension.h"
#include "model/facts/step.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "model/torch.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

Evidence extension_proof(const ExtensionFacts& facts, const Request& request, const StepResult& step) {
  std::string line = failure_line(step.outcome);
  for (const std::string& dir : {facts.work_dir, facts.compile_dir, request.torch->package.dir + "/include"}) {
    if (!dir.empty()) line = replace_all(line, dir + "/", "");
  }
  return {"proof", shortened(line)};
}

Finding no_python_headers(const TorchBuild& build) {
  Finding finding = torch_error(Code::kComponentNotFound, "Python.h is missing, and every extension includes it");
  const std::string& dir = build.python_include_dir;
  finding.evidence = {{"searched", dir}};
  if (is_under(dir, "/usr/include")) {
    finding.fixes = {"install " + base_name(dir) + "-dev with apt, or " + base_name(dir) + "-devel with dnf"};
  } else {
    finding.fixes = {"use a Python that was installed with its headers"};
  }
  return finding;
}

bool needs_newer_standard(const StepResult& step) {
  const std::string line = failure_line(step.outcome);
  return contains(line, "or later compatible compiler is required") ||
         (contains(line, "-std=") && contains_any(line, {"unrecognized", "invalid value"}));
}

// `flags` are those of the compiler that failed.
Finding old_standard_for_torch(const ExtensionFacts& facts, const Request& request, Flags flags) {
  const TorchPackage& torch = request.torch->package;
  const std::string standard = upper(torch.rules.standard);
  // torch's own comes after a standard in CFLAGS.
  remove_where(flags, [](const Flag& flag) { return flag.setting.kind != Setting::Kind::kOption; });
  const Origin flag = standard_flag(flags);
  if (flag.is_flag()) {
    Finding finding =
        torch_error(Code::kCxxStandardTooOld,
                    concat({flag.flag, " takes the place of the ", standard, " that ", torch.title(), " builds with"}));
    finding.evidence = {{"flag", flag.flag, flag.setting.text()}};
    propose(finding, {replace_flag(flag)});
    return finding;
  }
  Finding finding =
      torch_error(Code::kCxxStandardTooOld,
                  concat({torch.title(), " needs ", standard, ", which ", facts.toolchain.description, " lacks"}));
  finding.evidence = {cxx_evidence(request)};
  finding.fixes = {{{open_edit(Edit::Kind::kCxxCompiler, "a newer compiler")}}};
  return finding;
}

Finding unexplained_extension_failure(const StepResult& step) {
  Finding finding =
      torch_error(Code::kProbeFailed, step.step.activity + " failed, for a reason that we do not recognise");
  finding.fixes = {"run the replay script to see the tool's whole output"};
  finding.grounds.last_resort = true;
  if (is_inconclusive(step)) {
    finding.severity = Severity::kWarning;
    finding.summary = step.step.activity + " " + step.outcome.how_it_ended();
    finding.fixes = {"give it more time with --timeout, or more memory"};
  }
  return finding;
}

Finding torch_header_failure(const ExtensionFacts& facts, const Request& request, const StepResult& step,
                             const Flags& flags) {
  const std::string missing = missing_header(step.outcome.output);
  Finding finding = unexplained_extension_failure(step);
  if (is_inconclusive(step)) return finding;
  if (missing == "Python.h") {
    finding = no_python_headers(*request.torch);
  } else if (!missing.empty()) {
    finding = torch_error(Code::kComponentNotFound, "torch's headers need " + missing + ", which is missing");
    finding.fixes = {"install the package that has it, or torch itself again"};
  } else if (needs_newer_standard(step)) {
    finding = old_standard_for_torch(facts, request, flags);
  }
  finding.evidence.push_back(extension_proof(facts, request, step));
  return finding;
}

Evidence toolkit_evidence(const ExtensionFacts& facts) {
  return {"toolkit", cuda_home_of(facts.nvcc.compiler.path), facts.nvcc.compiler.origin.text()};
}

// Whether the extension includes that header is not known, so this is only a note.
Finding no_cuda_library_headers(const ExtensionFacts& facts, const Request& request) {
  const std::string subject = "a C++ file that includes ATen/cuda/CUDAContext.h, as many extensions do, would ";
  Finding finding = torch_error(Code::kComponentNotFound, subject + "not compile");
  finding.severity = Severity::kNote;
  finding.evidence = {toolkit_evidence(facts)};
  if (facts.cuda_headers.failed()) {
    finding.evidence.push_back(extension_proof(facts, request, facts.cuda_headers));
  } else {
    finding.code = Code::kMixedReleases;
    finding.summary = subject + "get the headers of CUDA " + facts.runtime_header_version.text();
    finding.evidence.push_back({"header", facts.runtime_header});
  }
  if (!facts.completing_dirs.empty()) finding.fixes = {shell_prepend("CPATH", facts.completing_dirs)};
  finding.fixes.emplace_back("use a toolkit whose include directory has the runtime, cuBLAS, cuSPARSE and cuSOLVER");
  return finding;
}

void advise_own_runtime(const ExtensionFacts& facts, Finding& finding) {
  const std::string& library = facts.own_runtime;
  if (library.empty()) {
    finding.fixes = {"install the CUDA runtime's development package into that toolkit"};
  } else if (ends_with(library, ".so")) {
    propose(finding, {{Edit::Kind::kLinkFirst, {"-L" + dir_name(library)}}});
  } else {
    // NVIDIA's wheels have only the name with the major.
    finding.fixes = {shell_join({"ln", "-s", base_name(library), path_join(dir_name(library), "libcudart.so")})};
  }
}

Finding extension_link_failure(const ExtensionFacts& facts, const Request& request) {
  const Evidence proof = extension_proof(facts, request, facts.link);
  if (!contains(proof.text, "-lcudart")) {
    Finding finding = unexplained_extension_failure(facts.link);
    finding.evidence = {proof};
    return finding;
  }
  Finding finding = torch_error(Code::kComponentNotFound, "the linker would find no libcudart.so for the extension");
  finding.evidence = {toolkit_evidence(facts), proof};
  advise_own_runtime(facts, finding);
  return finding;
}

Finding runtime_of_other_major(const ExtensionFacts& facts) {
  Finding finding =
      torch_error(Code::kCudaMajorMismatch, concat({"the extension would be compiled by ", facts.nvcc.title(),
                                                    " and linked against ", facts.linked_runtime}));
  finding.severity = Severity::kWarning;
  finding.evidence = {toolkit_evidence(facts),
                      {"risk", "it links, and brings a second CUDA runtime into torch's process"}};
  advise_own_runtime(facts, finding);
  return finding;
}

}  // namespace

Findings judge_extension_survey(const ExtensionFacts& facts, const Request& request) {
  // The later probes have the same flags, and would fail over them again.
  if (facts.headers.failed()) return {torch_header_failure(facts, request, facts.headers, request.build.cxxflags)};
  Findings findings;
  if (facts.link.failed()) findings.push_back(extension_link_failure(facts, request));
  if (facts.link.passed() && facts.is_other_major(name_version(facts.linked_runtime)))
    findings.push_back(runtime_of_other_major(facts));
  if (facts.lacks_cuda_headers() && !is_inconclusive(facts.cuda_headers))
    findings.push_back(no_cuda_library_headers(facts, request));
  return findings;
}

Findings judge_extension_compilations(const ExtensionFacts& facts, const Request& request) {
  if (facts.cxx_compile.failed()) {
    Finding finding = torch_header_failure(facts, request, facts.cxx_compile, request.build.cxxflags);
    if (finding.grounds.last_resort) prepend(finding.evidence, {cxx_evidence(request)});
    return {finding};
  }
  if (!facts.nvcc_compile.failed()) return {};
  Finding finding = torch_header_failure(facts, request, facts.nvcc_compile, request.build.kernels.flags);
  if (finding.grounds.last_resort && finding.severity == Severity::kError) {
    finding.code = Code::kHostCompilerUnsupported;
    finding.summary = concat({facts.nvcc.title(), " with ", facts.nvcc.host_description,
                              " cannot compile the headers of ", request.torch->package.title()});
    prepend(finding.evidence, {evidence_of("compiler", facts.nvcc.compiler), evidence_of("host", facts.nvcc.host)});
    finding.fixes = {{{open_edit(Edit::Kind::kHostCompiler, "another release of the host compiler")}},
                     other_way("keep torch/extension.h out of the .cu files, or use another toolkit")};
  }
  return {finding};
}

}  // namespace csc
