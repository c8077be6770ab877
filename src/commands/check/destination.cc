#include "commands/check/destination.h"

#include <string>

#include "commands/gpu_code_report.h"
#include "components/library_names.h"
#include "diagnose/destination/rules.h"
#include "gather/destination/destination.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {

void add_destination_report(const System& system, Report& report, const ComponentReport& toolkit,
                            const Request& request, const KernelFacts* kernels) {
  DestinationFacts facts{request.destination, "a program of CUDA " + toolkit.version.text(), "", {}, toolkit.version,
                         toolkit.library.path};
  Strings paths;
  for (const ComponentReport& row : report.components) add_once(paths, row.library.path);
  for (const LibraryReport& library : report.libraries) add_once(paths, library.path);
  for (const std::string& path : paths) {
    const Component* component = is_nvidia_library(path) ? component_of_library(path) : nullptr;
    const Requirement* requirement = component == nullptr ? nullptr : request.requirement(*component);
    if (requirement == nullptr || request.destination.gpus.empty()) continue;
    CodeFile file{system.real_path(path), gpu_code_in(system, system.resolve(path)), component};
    file.is_called = !requirement->optional && !requirement->only_if_installed;
    const bool is_known = any(facts.files, [&](const CodeFile& other) { return other.path == file.path; });
    if (file.code.count() != 0 && !is_known) facts.files.push_back(file);
  }

  Findings findings = diagnose_build_for_destination(toolkit.version, request, kernels);
  for (const Finding& finding : diagnose_destination(facts)) {
    // A toolkit that has dropped a GPU has libraries that have too, and a driver that must go has one fault.
    const bool is_told = any(findings, [&](const Finding& known) {
      return known.code == Code::kGpuArchUnsupported && known.evidence.empty() &&
             has(finding.components, known.components[0]);
    });
    if (!is_told) findings.push_back(finding);
  }
  add_gpu_code(report, facts);
  append(report.components, destination_rows(request.destination));
  append(report.findings, findings);
}

}  // namespace csc
