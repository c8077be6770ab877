#pragma once

#include <string>

#include "util/text.h"

namespace csc {

struct LoadRequest {
  Strings paths;
  std::string python;
  Strings preloads;
  bool tree = false;
  bool lists_gpu_code = false;  // even where there is no GPU to judge it by
};

}  // namespace csc
