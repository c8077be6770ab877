// Thrust, CUB and libcu++. From release 2 they share one version; before, it is Thrust's.

#include <initializer_list>
#include <string>
#include <utility>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "components/libraries/toolkit_parts.h"
#include "model/component.h"
#include "util/text.h"

namespace csc {

Component cccl_entry() {
  Component c = toolkit_part("CCCL", "cccl", "cccl");
  c.cxx = true;
  c.header_only = true;

  c.header = "thrust/version.h";
  c.include_subdir = "cccl";  // from CUDA 13
  c.other_headers = {"thrust/", "cub/", "cuda/"};
  c.own_entries = {"thrust", "cub", "cuda", "nv"};
  c.clues = {{"thrust/detail/config/cpp_dialect.h", "", 11},
             {"thrust/detail/config/cpp_dialect.h", "Thrust requires at least C++17", 17}};
  c.version_macros = {"THRUST_VERSION"};
  c.version_places = {100000, 100, 1};

  c.libraries = {};
  c.api = {};
  c.code_namespaces = {"thrust", "cub", "cuda"};
  const std::initializer_list<std::pair<const char*, const char*>> removed_in_3 = {
      {"thrust::unary_function", "no base class"},
      {"thrust::binary_function", "no base class"},
      {"thrust::identity", "cuda::std::identity"},
      {"thrust::optional", "cuda::std::optional"},
      {"thrust::null_type", ""},
      {"cub::Sum", "cuda::std::plus<>"},
      {"cub::Max", "cuda::maximum<>"},
      {"cub::Min", "cuda::minimum<>"},
      {"cub::Equality", "cuda::std::equal_to<>"},
      {"cub::TransformInputIterator", "thrust::transform_iterator"},
      {"cub::CountingInputIterator", "thrust::counting_iterator"},
      {"cub::ConstantInputIterator", "thrust::constant_iterator"},
      {"cub::DiscardOutputIterator", "thrust::discard_iterator"},
      {"cub::LaneId", "cuda::ptx::get_sreg_laneid"},
      {"cub::WarpId", "cuda::ptx::get_sreg_warpid"},
      {"cub::CTA_SYNC", "__syncthreads"},
      {"cub::FpLimits", "cuda::std::numeric_limits"},
      {"cub::Int2Type", "cuda::std::integral_constant"},
      {"cub::DivideAndRoundUp", "cuda::ceil_div"},
      {"cub::Swap", "cuda::std::swap"},
      {"cub::DeviceSpmv", "cusparseSpMV"},
      {"cub::GridBarrier", "cooperative groups"},
  };
  for (const auto& [name, successor] : removed_in_3) c.removed.push_back({name, {{3}}, successor});
  c.defects = {{{"thrust::unique_by_key", "thrust::unique_by_key_copy"},
                {{2, 4}},
                {{2, 6}},
                {"==", "equal_to", "Equality"},
                "in CCCL 2.4 and 2.5, which come with CUDA 12.5 and 12.6, thrust::unique_by_key needs an operator== "
                "for its keys even if it is given a predicate",
                "give the keys' type an operator==, or build with CUDA 12.4 or 12.8"}};
  c.library_variables = {};
  c.cmake_targets = {"CCCL::CCCL"};

  // The toolkit's package, cuda-cccl, is numbered like the toolkit, so no range of CCCL's releases can choose one.
  c.package.in_toolkit = false;
  c.package.apt = {};
  c.package.wheel = "";
  c.package.releases = {published("", ">=2.1,<4")};
  c.package.where_to_get = "cuda-cccl from NVIDIA, cccl from conda-forge, or libthrust-dev from apt";

  // An algorithm or a container takes seconds to compile. The first header has the library's own checks of the standard
  // and the compiler. The last checks CUB's version but is slow too, so it is included only where that looks wrong.
  c.probe_preamble = R"(#include <thrust/detail/config.h>
#if __has_include(<cub/version.cuh>)
#include <cub/version.cuh>
#endif
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA && CUB_VERSION != THRUST_VERSION
#include <thrust/system/cuda/config.h>
#endif
)";
  c.probe_body = "";
  return c;
}

}  // namespace csc
