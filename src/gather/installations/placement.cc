// The header and the library are each taken from the first source that has them: the build's flags, what the project
// found, a named root, neighbours, CMAKE_PREFIX_PATH, the toolchain's own directories, the usual places. The first
// three and the toolchain may supply one without the other, because the real build would mix them too. Our own search
// takes an installation only if it has all that is still missing, so that we never cause the mismatch that we report.

#include "gather/installations/placement.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "gather/installations/layouts.h"
#include "gather/installations/metadata.h"
#include "gather/installations/search.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::vector<Place> from_flags_only(std::vector<Place> dirs) {
  remove_where(dirs, [](const Place& dir) { return !dir.origin.is_flag(); });
  return dirs;
}

class Placer {
 public:
  Placer(const System& system, const Component& component, bool linked, const Request& request,
         const Toolchain& toolchain)
      : system_(system),
        component_(component),
        request_(request),
        toolchain_(toolchain),
        hints_(request.hints_for(component)) {
    result_.component = &component;
    result_.linked = linked;
  }

  Placement run(const Neighbours& neighbours) {
    cuda_ = neighbours.cuda;
    const Place named = named_library();
    if (component_.header_only) result_.linked = !named.empty();
    result_.named_by = named.origin;
    result_.header = find_header(system_, component_.header, from_flags_only(toolchain_.include_dirs));
    result_.library = named.empty() ? hinted_library() : resolve(named);
    const Place reached_library = result_.library;
    if (result_.library.empty()) result_.library = linker_finds(from_flags_only(toolchain_.library_dirs));
    if (result_.header.empty()) result_.header = find_header(system_, component_.header, hints_.header_dirs);
    if (neighbours.base == nullptr) {
      search(neighbours);
    } else {
      search_beside(*neighbours.base);
    }
    if (component_.header_only && !result_.library.empty()) result_.linked = true;
    if (!result_.library.empty()) {
      result_.home = around_library();
    } else if (!result_.header.empty()) {
      result_.home = around_header();
    }
    if (result_.in_charge()) {
      result_.offered_header = result_.header;
      result_.offered_library = result_.library;
      result_.header = find_header(system_, component_.header, toolchain_.include_dirs);
      result_.library = reached_library;
    }
    take_foreign_library();
    return result_;
  }

 private:
  // The flag by which the build takes charge of it.
  Place named_library() {
    const bool is_only_needed = component_.is_dependency() && request_.requirement(component_) == nullptr;
    if (!result_.linked || is_only_needed) return {};
    Place named = library_named_in(request_.build.ldflags, component_);
    if (!component_.is_archive() || named.empty() || ends_with(resolve(named).path, ".a")) return named;
    return {};
  }

  Place find_own_library(const std::vector<Place>& dirs, Spelling spelling) {
    if (component_.is_archive()) spelling = Spelling::kArchiveOnly;
    return find_library(system_, component_.libraries, dirs, spelling, toolchain_, &result_.passed_over);
  }

  Place resolve(const Place& named) {
    std::vector<Place> files = {named};
    if (starts_with(named.path, "-l:")) {
      files = toolchain_.library_dirs;
      for (Place& file : files) file.path = path_join(file.path, named.path.substr(3));
    } else if (starts_with(named.path, "-l")) {
      return find_library(system_, {named.path.substr(2)}, toolchain_.library_dirs, Spelling::kAsLinker, toolchain_,
                          &result_.passed_over);
    }
    const Place* file =
        first(files, [&](const Place& place) { return can_link(system_, place, toolchain_, &result_.passed_over); });
    return file == nullptr ? Place{} : *file;
  }

  Place hinted_library() {
    const Place& hint = hints_.library;
    if (hint.empty()) return {};
    if (system_.is_dir(hint.path)) return find_own_library({hint}, Spelling::kAlsoVersioned);
    if (component_.is_archive() && !ends_with(hint.path, ".a"))
      return find_own_library({{dir_name(hint.path), hint.origin}}, Spelling::kArchiveOnly);
    if (!system_.exists(hint.path) && result_.linked) reject(hint, system_.why_unreadable(hint.path));
    if (can_link(system_, hint, toolchain_, &result_.passed_over)) return hint;
    if (result_.linked) result_.bound_to = hint;
    return {};
  }

  Place linker_finds(const std::vector<Place>& dirs) { return find_own_library(dirs, Spelling::kAsLinker); }

  // Whether the check cannot go on without this component.
  [[nodiscard]] bool is_indispensable() const {
    const bool only_needed = request_.requirement(component_) == nullptr;
    return any(request_.requirements, [&](const Requirement& requirement) {
      const bool uses_it = &requirement.component->base() == &component_.base() ||
                           has(requirement.component->header_needs, component_.name) ||
                           (only_needed && !component_.nvidia && !requirement.component->nvidia);
      return uses_it && !requirement.optional && !requirement.only_if_installed;
    });
  }

  // With no library for this architecture, the one that the user pointed at is linked all the same, to get the proof.
  void take_foreign_library() {
    const PassedOver* foreign = first(result_.passed_over, [&](const PassedOver& file) {
      const Origin& origin = file.place.origin;
      if (file.machine.empty()) return false;
      if (origin.is_search()) return origin.setting.is_variable("CMAKE_PREFIX_PATH");
      return !origin.is_toolchain() || is_indispensable();
    });
    if (foreign != nullptr && result_.linked && result_.library.empty()) result_.library = foreign->place;
  }

  void reject(const Place& place, const std::string& fault) {
    const std::string problem = place.origin.setting.text() + " names '" + place.path + "', which " + fault;
    if (is_indispensable() && !result_.in_charge() && !request_.policy.locate_only) throw UserError(problem);
    result_.problem = problem;
  }

  // The installation around the library or the header that we have, by its real path: a directory of symlinks is none.
  [[nodiscard]] Installation around_header() const {
    const Place& header = result_.header;
    return around(header, include_dir_of(component_, header.path),
                  include_dir_of(component_, system_.real_path(header.path)));
  }

  [[nodiscard]] Installation around_library() const {
    const Place& library = result_.library;
    return around(library, dir_name(library.path), dir_name(system_.real_path(library.path)));
  }

  [[nodiscard]] Installation around(const Place& place, const std::string& dir, const std::string& real_dir) const {
    Origin origin = place.origin;
    if (!origin.is_named()) origin = Origin::by_search(Setting::neighbour_of(place.path));
    return installation_around(system_, system_.same_file(dir, real_dir) ? dir : real_dir, origin, toolchain_);
  }

  // Returns whether nothing is missing any more.
  bool take(Installation installation, bool even_a_part = false) {
    if (result_.found()) return true;
    prefer_dirs_for_cuda(installation, cuda_);
    add_once(result_.searched, installation.prefix);
    for (const std::string& dir : installation.include_dirs)
      add_once(result_.tried_headers, path_join(dir, component_.header));
    Placement taken = result_;
    if (taken.header.empty()) {
      taken.header =
          find_header(system_, component_.header, with_origin(installation.include_dirs, installation.origin));
    }
    if (taken.library.empty()) {
      taken.library = find_own_library(with_origin(library_dirs_for(component_, installation), installation.origin),
                                       Spelling::kAlsoVersioned);
    }
    if (taken.found() || even_a_part) {
      result_.header = taken.header;
      result_.library = taken.library;
    }
    remember_part(taken);
    return result_.found();
  }

  void remember_part(const Placement& part) {
    if (!partial_header_.empty() || !partial_library_.empty()) return;
    partial_header_ = part.header;
    partial_library_ = part.library;
  }

  bool take_any(const std::vector<Installation>& installations) {
    return any(installations, [&](const Installation& installation) { return take(installation); });
  }

  bool take_prefixes(const std::vector<Place>& prefixes) {
    return any(prefixes, [&](const Place& prefix) { return take(installation_at(system_, prefix, toolchain_)); });
  }

  bool take_beside(Origin::Kind kind) {
    return (!result_.header.empty() && result_.header.origin.kind == kind && take(around_header())) ||
           (!result_.library.empty() && result_.library.origin.kind == kind && take(around_library()));
  }

  bool take_from_toolchain() {
    add_once(result_.searched, "the toolchain's own directories");
    const Place header = result_.header;
    const Place library = result_.library;
    if (header.empty()) result_.header = find_header(system_, component_.header, toolchain_.include_dirs);
    if (library.empty()) result_.library = linker_finds(toolchain_.library_dirs);
    if (result_.found()) return true;
    // Half a component leads to its installation, which then supplies both halves: the half may be a stub.
    std::vector<Installation> leads;
    if (header.empty() && !result_.header.empty()) leads.push_back(around_header());
    if (library.empty() && !result_.library.empty()) leads.push_back(around_library());
    remember_part(result_);
    result_.header = header;
    result_.library = library;
    return take_any(leads);
  }

  void take_root(Place root) {
    const std::string in_sysroot = system_.in_root(root.path);
    if (!system_.exists(root.path) && system_.is_dir(in_sysroot)) root.path = in_sysroot;
    if (const std::string why = system_.why_unusable_dir(root.path); !why.empty()) reject(root, why);
    result_.bound_to = root;
    take(installation_at(system_, root, toolchain_), true);
    // TensorFlow's CUDNN_INSTALL_PATH, for one, often names the library directory.
    take(installation_around(system_, root.path, root.origin, toolchain_), true);
  }

  [[nodiscard]] const Requirement* requirement_of_archive() const {
    return first(request_.requirements,
                 [&](const Requirement& requirement) { return requirement.component->archive_of == &component_; });
  }

  [[nodiscard]] bool claims_required_version(const Installation& installation) const {
    const Requirement* requirement = request_.requirement(component_);
    if (requirement == nullptr) requirement = requirement_of_archive();
    const Place header = find_header(system_, component_.header, with_origin(installation.include_dirs, {}));
    if (requirement == nullptr || requirement->range.empty() || header.empty()) return false;
    return satisfies(claimed_version(system_, component_, header.path), requirement->range).value_or(false);
  }

  // As with TensorFlow's TF_CUDA_PATHS: the first that has the right version, and the halves may be in two.
  void take_only_prefixes(const Neighbours& neighbours) {
    std::vector<Installation> installations = neighbours.preferred;
    const size_t own = installations.size();
    for (const Place& prefix : request_.search.prefixes)
      installations.push_back(installation_at(system_, prefix, toolchain_));
    // The prefix that CUDA came from goes first for its libraries.
    std::stable_partition(
        installations.begin() + static_cast<long>(own), installations.end(), [&](const Installation& installation) {
          return any(neighbours.next,
                     [&](const Installation& near) { return system_.same_file(near.prefix, installation.prefix); });
        });
    std::stable_partition(installations.begin(), installations.end(),
                          [&](const Installation& installation) { return claims_required_version(installation); });
    if (!take_any(installations) &&
        !any(installations, [&](const Installation& installation) { return take(installation, true); })) {
      result_.bound_to = {join(result_.searched, ", "), request_.search.prefixes[0].origin};
    }
  }

  void search_beside(const Placement& base) {
    // A build that names the shared library has not taken charge of the archive, so we still supply its headers.
    result_.header = base.offered_header.empty() ? base.header : base.offered_header;
    result_.problem = base.problem;
    result_.tried_headers = base.tried_headers;
    if (result_.header.empty()) {
      result_.searched = base.searched;
      result_.bound_to = base.bound_to;
      return;
    }
    if (result_.header.origin.is_toolchain() && result_.library.empty())
      result_.library = linker_finds(toolchain_.library_dirs);
    for (Installation home : {base.home, around_header()}) {
      if (!base.library.empty() && !base.library.origin.is_flag() && !base.library.origin.is_toolchain())
        home.origin = base.library.origin;
      take(home);
    }
  }

  void search(const Neighbours& neighbours) {
    if (result_.found() || !result_.bound_to.empty()) return;
    // What the project found belongs together, even if some stale variable names another root.
    if (take_beside(Origin::Kind::kNamed)) return;
    if (!hints_.root.empty()) return take_root(hints_.root);
    if (request_.search.only_prefixes && !request_.search.prefixes.empty() && component_.nvidia)
      return take_only_prefixes(neighbours);
    if (take_any(neighbours.preferred) || take_prefixes(request_.search.prefixes) || take_any(neighbours.next) ||
        take_from_toolchain() || take_beside(Origin::Kind::kFlag) ||
        take_prefixes(usual_prefixes(system_, toolchain_))) {
      return;
    }
    if (result_.header.empty()) result_.header = partial_header_;
    if (result_.library.empty()) result_.library = partial_library_;
  }

  const System& system_;
  const Component& component_;
  const Request& request_;
  const Toolchain& toolchain_;
  const Hints hints_;
  Version cuda_;
  Placement result_;
  // The first half of a component that the search came across, to report if it finds no whole one.
  Place partial_header_;
  Place partial_library_;
};

}  // namespace

Placement place_component(const System& system, const Component& component, bool linked, const Neighbours& neighbours,
                          const Request& request, const Toolchain& toolchain) {
  return Placer(system, component, linked, request, toolchain).run(neighbours);
}

}  // namespace csc
