#pragma once

// A change of the GPU architectures, for a build that computes its flags from a list of its own.

#include <optional>
#include <string>
#include <utility>

#include "model/build_graph.h"
#include "model/change.h"
#include "util/text.h"

namespace csc {

class ArchChange {
 public:
  // `requested` are the names of all that the build compiles for now.
  explicit ArchChange(Strings requested) : result_(std::move(requested)) {}

  // Returns whether the edit is about architectures.
  bool add(const Edit& edit);

  [[nodiscard]] bool empty() const { return dropped_.empty(); }
  // As "75" and "90a".
  [[nodiscard]] const Strings& result() const { return result_; }
  // The new value of a variable such as GPU_ARCHS="6.1;8.0", in its own style. Nothing if it is no such list, or if it
  // has none of those that must go.
  [[nodiscard]] std::optional<std::string> rewritten(const std::string& name, const std::string& value) const;

 private:
  Strings dropped_;
  Strings added_;
  Strings result_;
};

Strings requested_archs(const BuildGraph& graph);

// "8.6" for "86".
std::string dotted_arch(const std::string& name);

}  // namespace csc
