#pragma once

// Works out what the project's code needs, in stages around the check of the components.

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gather/probes/runner.h"
#include "gather/sources/preprocessor.h"
#include "gather/sources/source_file.h"
#include "gather/sources/source_index.h"
#include "gather/sources/tree.h"
#include "gather/sources/unit.h"
#include "model/component.h"
#include "model/facts/gpu.h"
#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/facts/toolchain.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {

class SourceScan {
 public:
  // Reads the sources, and adds the components that they include to the request. Throws UserError.
  SourceScan(System system, Request& request, const Progress& progress);

  // Compares the calls with the components, if there are any, and chooses the files to compile. `can_compile` is false
  // if a component's own headers do not compile, which would fail every file.
  void compare_with(const Facts* stack, bool has_nvcc, bool can_compile);

  // Whether the text of the sources includes the component and, where the link line is known, that has it too. The scan
  // itself passes over the components that nobody asked for.
  [[nodiscard]] bool may_use(const Component& component) const;
  [[nodiscard]] const Toolchain& toolchain() const { return toolchain_; }

  // Compiles the files that were chosen.
  const SourceFacts& finish(const KernelFacts* kernels);

 private:
  void scan();
  void choose_by_names(const Strings& added_dirs);
  void require_included(Request& request);
  void find_missing_functions(const Facts& stack);
  [[nodiscard]] bool is_named(const SourceFile& file) const;
  void pass_over(const SourceFile& file, const std::string& reason);
  void choose_files(bool has_nvcc, bool can_compile);
  void compile_files(const KernelFacts* kernels);
  void compile_generated(const ComponentFacts& protobuf);
  void weigh_missing_functions();

  System system_;
  Request request_;
  Runner runner_;
  Progress progress_;
  Toolchain toolchain_;
  SourceIndex index_;
  size_t search_ = 0;                        // in the index
  std::vector<const SourceFile*> by_names_;  // the files that are worth compiling, best first
  std::unique_ptr<SourceTree> tree_;
  std::unique_ptr<Preprocessor> preprocessor_;
  std::vector<Unit> units_;
  std::vector<const Unit*> suspects_;  // with a call that nothing declares
  std::vector<const Unit*> chosen_;    // to be compiled
  SourceFacts facts_;
};

}  // namespace csc
