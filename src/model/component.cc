#include "model/component.h"

#include <string>
#include <string_view>

#include "model/library_name.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

std::string titled(const Component& component, const Version& version) {
  return version.known() ? component.title + " " + version.text() : component.title;
}

bool owns_library(const Component& component, const std::string& path) {
  return has(component.libraries, link_name(path));
}

bool is_sublibrary_of(const Component& component, const std::string& path) {
  return !component.sublibrary_prefix.empty() && starts_with(link_name(path), component.sublibrary_prefix);
}

bool offers_header(const Component& component, const std::string& name) {
  return name == component.header || any(component.other_headers, [&](const std::string& other) {
           return ends_with(other, "/") ? starts_with(name, other) : name == other;
         });
}

const RemovedApi* removed_api(const Component& component, std::string_view name) {
  return first(component.removed, [&](const RemovedApi& api) { return api.name == name; });
}

const Defect* defect_in(const Component& component, const std::string& function) {
  return first(component.defects, [&](const Defect& defect) { return has(defect.functions, function); });
}

Version full_release_of(const Component& component, const Version& version) {
  return component.full_release == nullptr ? version : component.full_release(version);
}

}  // namespace csc
