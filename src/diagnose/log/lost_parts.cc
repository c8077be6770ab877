// Parts of the stack that CMake, Meson, Bazel, setuptools or a shell looked for in vain.

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// A library that old build files ask for, and no installation of a newer toolkit can supply.
struct RetiredPart {
  const char* mark;
  const char* headline;
  const char* fix;
};

constexpr RetiredPart kRetiredParts[] = {
    {"nvToolsExt",
     "the build asks for libnvToolsExt, which CUDA 12.9 and later do not have, and some CUDA 12 packages leave out",
     "link CUDA::nvtx3 (CMake 3.25 or later) and include nvtx3/nvToolsExt.h, or install cuda-nvtx-dev of CUDA 12.8 or "
     "older"},
    {"cublas_device", "the build asks for libcublas_device, which CUDA 10 removed",
     "use CMake 3.12.2 or later, whose FindCUDA no longer asks for it"},
    {"CUDA_nppi_LIBRARY", "the build asks for libnppi, which CUDA 9 split into several libraries",
     "update the project or its copy of FindCUDA.cmake, or use CUDA 8"},
    {"CUDA_nppicom_LIBRARY", "the build asks for libnppicom, which CUDA 11 removed",
     "update the project or its copy of FindCUDA.cmake, or use CUDA 10"},
    {"CUDA_nvcuvid_LIBRARY", "the build asks for libnvcuvid, which is not in the toolkit",
     "install NVIDIA's Video Codec SDK, or turn the project's use of it off"},
};

std::optional<Finding> retired_part(const LostPart& part) {
  for (const RetiredPart& retired : kRetiredParts) {
    if (!contains(part.name, retired.mark)) continue;
    Finding finding = error_finding(Code::kComponentNotFound, retired.headline);
    finding.fixes = {retired.fix};
    return finding;
  }
  return std::nullopt;
}

std::string advise_naming_part(const LostPart& part) {
  const Component& component = *part.component;
  if (component.is_cuda_compiler()) {
    const std::string start = "if the toolkit is installed, put its bin directory on PATH, ";
    if (part.by_cmake) return start + "or configure a fresh build directory with -DCMAKE_CUDA_COMPILER=DIR/bin/nvcc";
    return start + "and set CUDA_HOME to the directory above that";
  }
  const std::string start = "if it is installed with its development files, ";
  if (component.comes_with_driver)
    return start + "add the toolkit's lib64/stubs directory to LIBRARY_PATH and CMAKE_LIBRARY_PATH";
  if (component.comes_with_toolkit()) {
    if (part.by_cmake)
      return start + "name the toolkit with -DCUDAToolkit_ROOT=DIR (FindCUDA takes -DCUDA_TOOLKIT_ROOT_DIR=DIR)";
    return start + "set CUDA_HOME and CUDA_PATH to the toolkit's directory (TensorFlow takes TF_CUDA_PATHS)";
  }
  if (part.by_cmake) return start + "name its directory with -DCMAKE_PREFIX_PATH=DIR or the project's own variable";
  return start + "name its directory in the project's configuration";
}

Finding part_not_found(const LostPart& part) {
  const Component& component = *part.component;
  std::string headline = "the build did not find " + component.title;
  if (component.is_cuda_runtime()) headline = "the build did not find the CUDA toolkit";
  if (lower(part.name) != component.name) headline += " (" + shortened(part.name) + ")";
  Finding finding = error_finding(Code::kComponentNotFound, headline);
  finding.fixes = {where_to_get("install " + component.package.where_to_get), advise_naming_part(part)};
  if (component.nvidia && contains(part.name, "_static")) {
    finding.fixes[0] = where_to_get(
        "install its static library, which is in the -dev package from apt and the -static package from conda-forge");
  }
  // The library may well be installed: Debian's and Ubuntu's protobuf, for one, has no such file.
  if (!component.nvidia && contains(part.line.text, "package configuration file")) {
    finding.summary = "CMake did not find the package configuration file of " + component.title;
    finding.fixes.emplace_back(
        "if the installed package has no such file, use a build that does, such as conda-forge's");
  }
  return finding;
}

// CMake says that it could not find what it did find in another version.
Finding part_of_other_version(const LostPart& part) {
  const std::string found = before(after(part.line.text, "unsuitable version '"), "'");
  std::string headline =
      "the " + part.component->title + " that CMake found is not of a version that the project takes";
  if (!found.empty()) headline += "; it is " + found;
  Finding finding = error_finding(Code::kVersionOutOfRange, headline);
  finding.fixes = {"install the version that the message asks for", advise_naming_part(part)};
  return finding;
}

Finding explain_part(const LogFacts& facts, const LostPart& part) {
  if (const std::optional<Finding> retired = retired_part(part)) return *retired;
  const bool is_other_version = contains(part.line.text, "unsuitable version");
  Finding finding = is_other_version ? part_of_other_version(part) : part_not_found(part);
  if (const LocalComponent* local = facts.local(*part.component)) {
    finding.evidence = {local_row(local->copy.library, local->copy)};
    // What is here need not be installed again.
    if (!is_other_version && !contains(part.name, "_static")) std::swap(finding.fixes[0], finding.fixes[1]);
  }
  return finding;
}

}  // namespace

void explain_lost_parts(const LogFacts& facts, Findings& findings) {
  // What failed the build speaks for its component, before any mere remark on it.
  std::vector<LostPart> parts = facts.parts;
  sort_by(parts, [](const LostPart& part) { return std::make_pair(part.is_vague, part.is_optional); });
  std::set<const Component*> reported;
  for (const LostPart& part : parts) {
    if (!reported.insert(part.component).second) continue;
    Finding finding = explain_part(facts, part);
    finding.components = {part.component->name};
    finding.grounds.last_resort = part.is_vague;
    if (part.is_optional || part.is_vague) finding.severity = Severity::kWarning;
    if (part.line.was_survived) finding.severity = Severity::kNote;
    quote_log(part.line, finding);
    findings.push_back(finding);
  }
}

}  // namespace csc
