#include <string>
#include <vector>

#include "components/cuda_build.h"
#include "components/late_needs.h"
#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "components/library_names.h"
#include "model/component.h"
#include "model/inspector.h"
#include "model/load_result.h"

namespace csc {
namespace {

// For callbacks, and for kernels that it compiles at run time.
std::vector<Opening> opened_by_cufft(const Inspector& inspector, const LoadResult& /*loads*/,
                                     const LoadedObject& library) {
  std::vector<Opening> openings;
  for (const std::string& name : named_libraries(inspector, library.file, "libnv")) {
    if (!cuda_majors_of(name).empty()) openings.push_back(optional_opening(name));
  }
  openings.push_back(driver_opening());
  return openings;
}

}  // namespace

Component cufft_entry() {
  Component c = toolkit_library("cuFFT");
  c.other_headers = {"cufftXt.h"};
  // The plain archive needs a device link, which only nvcc can do.
  c.libraries = {"cufft", "cufft_static_nocallback", "cufft_static"};
  c.opens = opened_by_cufft;
  c.api = {{"cufftXt", "cufftXt.h"}, {"cufft"}};
  c.package.libraries = {"cufftw"};
  c.package.numbering.own_numbers = {10, 10, 11, 12};
  c.hides_gpu_code = true;
  return c;
}

}  // namespace csc
