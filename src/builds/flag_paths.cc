#include "builds/flag_paths.h"

#include <string>
#include <vector>

#include "components/registry.h"
#include "components/requirements.h"
#include "gather/installations/search.h"
#include "gather/toolchain/toolchain.h"
#include "model/component.h"
#include "model/facts/toolchain.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {

std::vector<Place> take_absent_libraries(const System& system, Request& request) {
  const Toolchain toolchain = query_toolchain(system, request);
  std::vector<Place> absent = libraries_in(request.build.ldflags);
  remove_where(absent, [&](const Place& library) {
    if (!starts_with(library.path, "-l") || starts_with(library.path, "-l:")) return true;
    const std::string name = library.path.substr(2);
    return any(catalog(),
               [&](const Component& component) {
                 return !is_unasked(request, component) && has(component.libraries, name);
               }) ||
           !find_library(system, {name}, toolchain.library_dirs, Spelling::kAsLinker, toolchain).empty();
  });
  remove_where(request.build.ldflags, [&](const Flag& flag) {
    return any(absent, [&](const Place& library) { return library.path == flag.text; });
  });
  return absent;
}

void require_linked(Request& request) {
  for (const Component& component : catalog()) {
    if (component.is_dependency() || is_unasked(request, component)) continue;
    if (!library_named_in(request.build.ldflags, component).empty()) add_requirement(request, component.name, false);
  }
}

}  // namespace csc
