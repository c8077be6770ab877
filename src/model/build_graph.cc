#include "model/build_graph.h"

#include <cstddef>
#include <string>
#include <vector>

#include "model/source_kind.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

bool CompileSetup::has_cuda_compiler() const { return language == SourceKind::kCuda || is_nvcc(compiler); }

bool BuildGraph::has_hidden_steps_for(bool is_default) const {
  return is_default ? hidden_steps == HiddenSteps::kByDefault : hidden_steps != HiddenSteps::kNone;
}

std::vector<size_t> BuildGraph::code_of(const Link& link) const {
  std::vector<size_t> code = link.compilations;
  for (const size_t library : link.libraries) {
    if (links[library].kind == Link::Kind::kArchive) append(code, links[library].compilations);
  }
  return code;
}

bool is_cxx_compiler(const std::string& compiler) { return contains_any(base_name(compiler), {"++", "cxx", "icpx"}); }

bool is_nvcc(const std::string& compiler) { return base_name(compiler) == "nvcc"; }

}  // namespace csc
