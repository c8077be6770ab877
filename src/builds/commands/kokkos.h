#pragma once

// Kokkos and its users compile C++ files as CUDA through two scripts, kokkos_launch_compiler and nvcc_wrapper, which
// rewrite a host compiler's command for nvcc. The wrapper prints the result if it is asked to.

#include <map>
#include <string>
#include <utility>

#include "platform/system.h"
#include "util/text.h"

namespace csc {

bool is_kokkos_script(const std::string& program);

class KokkosCalls {
 public:
  explicit KokkosCalls(System system) : system_(std::move(system)) {}

  // The command that a call of one of the scripts amounts to; nothing if the wrapper does not tell.
  Strings real_call(const Strings& words, const std::string& dir);

 private:
  Strings wrappers_call(Strings start, const Strings& arguments);
  const Strings& answer_to(const Strings& question);

  System system_;
  std::map<Strings, Strings> answers_;
};

}  // namespace csc
