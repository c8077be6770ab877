#pragma once

// Works out what the project's code needs, in two stages around the check of the components.

#include "gpu/facts.h"
#include "probe/facts.h"
#include "scan/facts.h"
#include "scan/preprocessor.h"

namespace csc {

class SourceScan {
 public:
  // Reads the sources, and adds the components that they include to the request. Throws UserError.
  SourceScan(Request& request, const Progress& progress);

  // Compares the calls with the components, and compiles the files that call for it. Either facts may be null.
  // `can_compile` is false if a component's own headers do not compile, which would fail every file.
  SourceFacts finish(const Facts* stack, const KernelFacts* kernels, bool can_compile);

 private:
  void scan(const Toolchain& toolchain);
  [[nodiscard]] bool wants_compiling(const SourceFile& file) const;
  void require_included(Request& request);
  void find_missing_functions(const Facts& stack);
  void compile_files(const KernelFacts* kernels, bool can_compile);
  void compile_generated(const ComponentFacts& protobuf);
  void weigh_missing_functions();

  Request request_;
  Runner runner_;
  std::unique_ptr<SourceTree> tree_;
  std::unique_ptr<Preprocessor> preprocessor_;
  std::vector<Unit> units_;
  std::vector<const Unit*> suspects_;  // with a call that nothing declares
  SourceFacts facts_;
};

}  // namespace csc
