#include "builds/tensorflow/hermetic.h"

#include <string>
#include <vector>

#include "builds/job.h"
#include "builds/tensorflow/variables.h"
#include "components/gpu_archs.h"
#include "components/registry.h"
#include "gather/installations/identify.h"
#include "gather/installations/metadata.h"
#include "model/build.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/package.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/setting.h"
#include "platform/glibc/library_files.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Where the build takes one component from.
struct HermeticPart {
  const Component* component = nullptr;
  Place local;    // its directory, if it is not downloaded
  Place version;  // as the user wrote it

  [[nodiscard]] Version release() const { return leading_version(version.path); }
  [[nodiscard]] bool is_downloaded() const { return local.empty() && !version.empty(); }
  [[nodiscard]] std::string local_header() const { return path_join(local.path, "include/" + component->header); }
  [[nodiscard]] std::string local_library() const { return "lib" + component->libraries[0] + ".so."; }
  [[nodiscard]] Evidence version_evidence() const { return {component->name, version.path, version.origin.text()}; }
  [[nodiscard]] Evidence local_evidence() const { return {"directory", local.path, local.origin.text()}; }
};

HermeticPart hermetic_part(const Component& component, const RepositoryVariables& variables) {
  Strings names = {"HERMETIC_" + upper(component.name) + "_VERSION"};
  // NCCL's older variable holds the number of its SONAME.
  if (component.tensorflow.use != TensorFlowUse::kIfNamed) names.push_back(component.tensorflow.version_variable);
  return {&component, variables.first_of({component.tensorflow.local_variable}), variables.first_of(names)};
}

// The repository rules link these directories by name, and look nowhere else.
void judge_local_layout(const System& system, const HermeticPart& part, Findings& findings) {
  const Component& component = *part.component;
  const std::string& root = part.local.path;
  Strings needs = {"include/" + component.header, "lib/" + part.local_library() + "*"};
  if (component.is_cuda_runtime()) append(needs, {"bin/nvcc", "nvvm"});
  Strings lacks = needs;
  remove_where(lacks, [&](const std::string& name) {
    if (!starts_with(name, "lib/")) return system.exists(path_join(root, name));
    return !system.list_dir(path_join(root, "lib"), part.local_library()).empty();
  });
  const bool is_relative = !starts_with(root, "/");
  if (lacks.empty() && !is_relative) return;

  const std::string variable = component.tensorflow.local_variable;
  const bool lacks_only_library = lacks == Strings{needs[1]};
  Finding finding{lacks_only_library ? Code::kLibraryNotFound : Code::kComponentNotFound,
                  Severity::kError,
                  {component.name},
                  "Bazel will not find " + component.title + ": " + variable};
  finding.evidence = {part.local_evidence()};
  const std::string other_layout = "point " + variable + " at a directory with " + in_words(needs);
  if (is_relative) {
    finding.summary += " is a relative path, which it takes from a directory of its own";
    finding.fixes = {"set " + variable + " to " + system.absolute_path(root)};
  } else if (lacks_only_library && !system.exists(path_join(root, "lib")) &&
             !system.list_dir(path_join(root, "lib64"), part.local_library()).empty()) {
    finding.summary += " has lib64, and only lib is read";
    finding.fixes = {other_way("ln -s lib64 " + shell_quote(path_join(root, "lib"))), other_layout};
  } else {
    finding.summary += " has no " + join(lacks, " or ");
    finding.fixes = {other_layout};
  }
  finding.fixes.push_back(other_way("unset " + variable + ", so that Bazel downloads it"));
  findings.push_back(finding);
}

// The rules look the text up in their list of downloads. A project can add to that list, hence only a warning.
void judge_version_text(const HermeticPart& part, Findings& findings) {
  const Version release = part.release();
  const bool is_whole = release.parts.size() >= 3 || release.parts == std::vector{11, 8};
  if (is_whole && release.text() == part.version.path) return;
  Finding finding{Code::kComponentNotFound,
                  Severity::kWarning,
                  {part.component->name},
                  "TensorFlow lists no download of " + part.component->title + " '" + part.version.path + "'"};
  finding.evidence = {part.version_evidence()};
  finding.fixes = {"give the whole release, with three numbers, as cuda_redist_versions.bzl has it"};
  findings.push_back(finding);
}

// The releases of CUDA that this release of an add-on was built for. NVIDIA's archives and wheels have the same ones.
std::vector<Releases> builds_of(const HermeticPart& addon) {
  std::vector<Releases> builds = addon.component->package.wheel_releases;
  remove_where(builds, [&](const Releases& series) { return !satisfies(addon.release(), series.own).value_or(false); });
  return builds;
}

void judge_downloaded_addon(const HermeticPart& addon, const HermeticPart& cuda, Findings& findings) {
  const auto is_for_cuda = [&](const Releases& series) {
    return satisfies(cuda.release(), series.cuda).value_or(false);
  };
  const std::vector<Releases> builds = builds_of(addon);
  const Releases* fitting = first(addon.component->package.wheel_releases, is_for_cuda);
  // We know nothing of a release that is newer than our table.
  if (fitting == nullptr || builds.empty() || any(builds, is_for_cuda)) return;

  Strings majors;
  for (const Releases& series : builds) majors.push_back(series.cuda[0].version.text());
  const std::string major = "CUDA " + cuda.release().first(1).text();
  Finding finding{
      Code::kCudaMajorMismatch,
      Severity::kError,
      {addon.component->name},
      titled(*addon.component, addon.release()) + " has no build for " + major + " that Bazel could download"};
  finding.evidence = {addon.version_evidence(), cuda.version_evidence(), {"built for", "CUDA " + in_words(majors)}};
  finding.fixes = {"set " + addon.version.origin.text() + " to a release that is " + range_text(fitting->own),
                   "set " + cuda.version.origin.text() + " to a release of CUDA " + join(majors, " or ")};
  findings.push_back(finding);
}

// The build links it all the same; it is the program that will need the other CUDA's libraries.
void judge_local_addon(const System& system, const HermeticPart& addon, const HermeticPart& cuda, Findings& findings) {
  const std::string dir = path_join(addon.local.path, "lib");
  const Strings names = system.list_dir(dir, addon.local_library());
  if (names.empty()) return;
  const std::string library = path_join(dir, names[0]);
  LibraryFiles files(system);
  const Version built_for = identify(system, library, files.at(library)).cuda.first(1);
  if (compare(built_for, cuda.release()) == 0) return;
  Finding finding{Code::kCudaMajorMismatch,
                  Severity::kWarning,
                  {addon.component->name},
                  addon.component->title + " was built for CUDA " + built_for.text() + ", but Bazel downloads CUDA " +
                      cuda.version.path};
  finding.evidence = {{"library", library, addon.local.origin.text()}, cuda.version_evidence()};
  finding.fixes = {"point " + addon.local.origin.text() + " at a build for CUDA " + cuda.release().first(1).text()};
  findings.push_back(finding);
}

// The version still chooses which build of cuDNN and NCCL is downloaded, and the names of the libraries that load.
void judge_local_toolkit(const System& system, const HermeticPart& cuda, Findings& findings) {
  const Version installed = claimed_version(system, cuda_component(), cuda.local_header());
  if (compare(installed.first(1), cuda.release()) == 0) return;
  Finding finding{
      Code::kCudaMajorMismatch,
      Severity::kWarning,
      {cuda.component->name},
      "the local toolkit is CUDA " + installed.text() + ", but Bazel configures for CUDA " + cuda.version.path};
  finding.evidence = {cuda.local_evidence(), cuda.version_evidence()};
  finding.fixes = {"set " + cuda.version.origin.text() + " to the local toolkit's release"};
  findings.push_back(finding);
}

// Clang too hands each architecture to the toolkit's ptxas.
void judge_hermetic_archs(const std::vector<GpuArch>& archs, const HermeticPart& cuda, Findings& findings) {
  const auto is_known = [&](const std::string& name) {
    return satisfies(cuda.release(), toolkits_for_arch(name)).value_or(true);
  };
  Strings unknown;
  std::vector<GpuArch> known;
  Finding finding{Code::kGpuArchUnsupported, Severity::kError, {cuda.component->name}, ""};
  finding.evidence = {cuda.version_evidence()};
  for (const GpuArch& arch : archs) {
    if (is_known(arch.name)) {
      known.push_back(arch);
      continue;
    }
    unknown.push_back(arch.name);
    const std::string releases = range_text(toolkits_for_arch(arch.name));
    finding.evidence.push_back({"requested", arch.name + ", which needs CUDA " + releases, arch.origin.text()});
  }
  if (unknown.empty()) return;

  finding.summary = "CUDA " + cuda.version.path + " does not compile for GPU architecture " + in_words(unknown);
  const Setting& list = archs[0].origin.setting;
  finding.fixes = {"take " + in_words(unknown) + " out of " + list.text(),
                   other_way("for those GPUs, set " + cuda.version.origin.text() + " to a release that has them")};
  if (!known.empty()) finding.remedies.changes = {{{Edit::Kind::kArchs, {archs_text(known)}, list}}};
  findings.push_back(finding);
}

ComponentReport download_row(const HermeticPart& part, const Findings& findings) {
  ComponentReport row = project_row("its " + part.component->title, Status::kUnknown,
                                    "hermetic: Bazel downloads its own, so no files were checked");
  row.version = part.release();
  const bool is_at_fault = any(findings, [&](const Finding& finding) {
    return finding.severity == Severity::kError && has(finding.components, part.component->name);
  });
  if (is_at_fault) row.status = Status::kFail;
  return row;
}

}  // namespace

void judge_hermetic_settings(const System& system, const RepositoryVariables& variables,
                             const std::vector<GpuArch>& archs, Job& job) {
  const HermeticPart cuda = hermetic_part(cuda_component(), variables);
  if (cuda.is_downloaded()) judge_hermetic_archs(archs, cuda, job.findings);
  if (!cuda.local.empty()) judge_local_toolkit(system, cuda, job.findings);
  for (const Component& component : catalog()) {
    if (component.tensorflow.local_variable.empty() || component.is_archive()) continue;
    const HermeticPart part = hermetic_part(component, variables);
    const bool is_addon = !component.is_cuda_runtime();
    if (!part.local.empty()) {
      judge_local_layout(system, part, job.findings);
      if (is_addon && cuda.is_downloaded()) judge_local_addon(system, part, cuda, job.findings);
      continue;
    }
    if (is_addon) judge_downloaded_addon(part, cuda, job.findings);
    if (part.is_downloaded()) judge_version_text(part, job.findings);
    if (part.is_downloaded() || !is_addon) job.rows.push_back(download_row(part, job.findings));
  }
}

}  // namespace csc
