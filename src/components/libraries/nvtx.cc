// NVTX 3 is only headers. Code that includes the older <nvToolsExt.h> also needs libnvToolsExt, which CUDA 13 lacks.

#include <string>

#include "components/libraries/entries.h"
#include "components/libraries/toolkit_parts.h"
#include "model/component.h"
#include "util/text.h"

namespace csc {

Component nvtx_entry() {
  Component c = toolkit_part("NVTX", "nvtx", "cuda-nvtx-dev");
  c.header_only = true;

  c.header = "nvtx3/nvToolsExt.h";
  for (const std::string header : {"nvToolsExt.h", "nvToolsExtCuda.h", "nvToolsExtCudaRt.h"})
    c.removed.push_back({header, {}, "nvtx3/" + header});
  c.other_headers = {"nvtx3/", "nvToolsExt.h", "nvToolsExtCuda.h", "nvToolsExtCudaRt.h"};
  c.own_entries = {"nvtx3", "nvToolsExt"};
  c.version_macros = {"NVTX_VERSION"};
  c.version_parts = 1;
  c.library_has_release = false;

  c.libraries = {"nvToolsExt"};
  c.system_libraries = {"dl"};  // the headers open the profiler's library
  c.cmake_targets = {"CUDA::nvtx3", "CUDA::nvToolsExt"};
  c.package.apt = {"cuda-nvtx"};
  c.package.where_to_get =
      "cuda-nvtx from NVIDIA, cuda-nvtx-dev from conda-forge, or the nvidia-nvtx wheel for your CUDA";

  c.probe_body = "  keep((void*)nvtxRangePushA);\n";
  return c;
}

}  // namespace csc
