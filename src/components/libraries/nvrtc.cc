#include <optional>
#include <vector>

#include "components/cuda_build.h"
#include "components/late_needs.h"
#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "model/component.h"
#include "model/inspector.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// A program that only links NVRTC never misses its builtins.
std::vector<Opening> opened_by_nvrtc(const Inspector& inspector, const LoadResult& loads, const LoadedObject& library) {
  if (!is_one_of(plain_name(library.elf->soname), {"nvrtc", "nvrtc.alt"}) || library.need == Need::kOptional) return {};
  const std::optional<Strings> calls = calls_into(inspector, loads, library);
  const bool compiles = !calls || has(*calls, "nvrtcCompileProgram");
  const Need need = compiles ? library.need : Need::kOptional;
  const Strings names = named_libraries(inspector, library.file, "libnvrtc-builtins");
  if (names.empty()) return {};
  return {{names[0], need, need}};
}

}  // namespace

Component nvrtc_entry() {
  Component c = toolkit_library("NVRTC");
  c.version_macros = {};
  c.version_parts = 2;

  c.relatives = {"nvrtc*"};
  c.opened_parts = {"nvrtc-builtins"};
  c.static_needs = {"nvrtc-builtins_static", "nvptxcompiler_static"};
  c.opens = opened_by_nvrtc;

  c.tensorflow.use = TensorFlowUse::kNever;
  c.package.numbering = {true, {}, {{parse_range("<11.2"), ""}, {parse_range("==11"), "11.2"}}};
  c.package.conda = "cuda-nvrtc-dev";
  c.package.apt = {"cuda-nvrtc-dev"};
  c.package.wheel = "nvidia-cuda-nvrtc";
  c.package.wheel_has_cuda_version = true;
  c.package.where_to_get = "cuda-nvrtc-dev from NVIDIA or conda-forge, or the nvidia-cuda-nvrtc wheel for your CUDA";

  c.probe_body = "  nvrtcVersion(&major, &minor);\n";
  c.needs_no_driver = true;
  return c;
}

}  // namespace csc
