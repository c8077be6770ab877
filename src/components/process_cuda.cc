#include "components/process_cuda.h"

#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/registry.h"
#include "model/facts/process.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Version cuda_needed_by(const ProcessFacts& facts, size_t index) {
  Strings names = facts.loads.objects[index].elf->needed;
  for (const LoadedObject& object : facts.loads.objects) {
    if (object.opened && object.parent == index && object.need != Need::kOptional) names.push_back(object.name);
  }
  std::vector<int> majors;
  for (const std::string& name : names) {
    const std::vector<int> possible = cuda_majors_of(name);
    // Before 11, each minor had a runtime of its own.
    if (plain_name(name) == cuda_component().libraries[0] && !possible.empty())
      return name_version(name).first(possible[0] < 11 ? 2 : 1);
    if (!possible.empty()) remove_where(majors, [&](int major) { return !has(possible, major); });
    if (majors.empty()) majors = possible;
  }
  if (majors.size() == 1) return {majors};
  return facts.identities[index].cuda;
}

Version cudnn_of_process(const ProcessFacts& facts) {
  const LoadedObject* found = first(facts.loads.objects, [&](const LoadedObject& object) {
    const bool is_preloaded = object.opened && object.parent == 0 && facts.target.package.empty();
    return plain_name(object.name) == cudnn_component().libraries[0] && object.need != Need::kOptional && !is_preloaded;
  });
  return found == nullptr ? Version{} : name_version(found->name).first(1);
}

// The program and its own libraries have the first word; NVIDIA's may be the wrong copies.
Version cuda_of_process(const ProcessFacts& facts) {
  for (const bool nvidias : {false, true}) {
    for (size_t i = 0; i < facts.loads.objects.size(); ++i) {
      const LoadedObject& object = facts.loads.objects[i];
      if (is_nvidia_library(object.path) != nvidias || (nvidias && object.need == Need::kOptional)) continue;
      if (Version found = cuda_needed_by(facts, i); found.known()) return found;
    }
  }
  return {};
}

bool is_excused_driver_part(const ProcessFacts& facts, const std::string& name) {
  return is_driver_library(name) && facts.driver.empty();
}

Version cuda_for(const ProcessFacts& facts, size_t index) {
  const Version own = cuda_needed_by(facts, index);
  return own.known() ? own : cuda_of_process(facts);
}

}  // namespace csc
