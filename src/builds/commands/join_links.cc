// A link line names the build's own objects and libraries among those of the stack. The build's own are not made yet,
// or are older than its flags, so they are taken off the line and noted by the commands that make them.

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "builds/commands/compiler_call.h"
#include "builds/commands/graph_builder.h"
#include "components/registry.h"
#include "model/build_graph.h"
#include "model/component.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

class LinkJoiner {
 public:
  LinkJoiner(const System& system, const DeviceLinks& device_links, BuildGraph& graph)
      : system_(system), device_links_(device_links), graph_(graph) {
    for (size_t i = 0; i < graph.compilations.size(); ++i) objects_[graph.compilations[i].object] = i;
    for (size_t i = 0; i < graph.links.size(); ++i) {
      const std::string& output = graph.links[i].output;
      outputs_[output] = i;
      // Its users name it by a symlink without the version.
      if (contains(base_name(output), ".so."))
        outputs_.try_emplace(path_join(dir_name(output), before(base_name(output), ".so.") + ".so"), i);
    }
  }

  void join(Link& link) {
    const Strings words = std::move(link.flags);
    link.flags.clear();
    Strings dirs;
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "-L" && i + 1 < words.size()) dirs.push_back(path_from(link.dir, words[i + 1]));
      if (starts_with(words[i], "-L") && words[i].size() > 2) dirs.push_back(path_from(link.dir, words[i].substr(2)));
    }
    for (size_t i = 0; i < words.size(); ++i) {
      if (is_link_input(words, i)) {
        add_file(link, words[i]);
      } else if (starts_with(words[i], "-l") && words[i].size() > 2 && (i == 0 || !forwards_next(words[i - 1]))) {
        add_by_name(link, words[i], dirs);
      } else {
        // nvcc takes a shared library with a version only behind this option.
        const bool is_forwarded_library = i != 0 && words[i - 1] == "-Xlinker" && contains(base_name(words[i]), ".so.");
        if (!is_forwarded_library || !add_own_library(link, path_from(link.dir, words[i])))
          link.flags.push_back(words[i]);
      }
    }
  }

 private:
  bool add_own_library(Link& link, const std::string& path) {
    const auto made = outputs_.find(path);
    if (made == outputs_.end() || made->first == link.output) return false;
    add_once(link.libraries, made->second);
    const Link& library = graph_.links[made->second];
    if (library.kind != Link::Kind::kArchive) link.flags.push_back(library.output);
    return true;
  }

  void add_file(Link& link, const std::string& word) {
    const std::string path = path_from(link.dir, word);
    if (const auto device = device_links_.find(path); device != device_links_.end()) link.device_link = device->second;
    if (const auto object = objects_.find(path); object != objects_.end()) {
      link.compilations.push_back(object->second);
    } else if (add_own_library(link, path)) {
      return;
    } else if (link_name(path).empty()) {
      // An object that we know no command for is the project's too, unless it is installed elsewhere.
      if (starts_with(word, "/") && !is_under(path, graph_.dir) && system_.exists(path)) link.flags.push_back(word);
    } else if (is_made_by_a_step(path, link)) {
      link.pending.push_back(path);
    } else {
      link.flags.push_back(word);
    }
  }

  // A tree that is already built has the file, and must be judged as a clean one is.
  [[nodiscard]] bool is_made_by_a_step(const std::string& path, const Link& user) const {
    const bool is_mentioned = graph_.mentioned.count(base_name(path)) != 0;
    if (is_under(path, graph_.dir)) return is_mentioned || !system_.exists(path);
    return !system_.exists(path) && (is_mentioned || graph_.has_hidden_steps_for(user.is_default));
  }

  // Whether the build's own copy would come before an installed one. Projects build protobuf and the like for
  // themselves, and never NVIDIA's libraries. If the linker finds no other, link_lines.cc asks again.
  [[nodiscard]] bool is_expected(const std::string& file, const Link& user) const {
    const bool can_be_built =
        any(catalog(), [&](const Component& component) { return !component.nvidia && owns_library(component, file); });
    return graph_.mentioned.count(file) != 0 || (graph_.has_hidden_steps_for(user.is_default) && can_be_built);
  }

  void add_by_name(Link& link, const std::string& word, const Strings& dirs) {
    const std::string name = word.substr(2);
    const Strings files = name[0] == ':' ? Strings{name.substr(1)} : Strings{"lib" + name + ".so", "lib" + name + ".a"};
    bool may_come = false;
    for (const std::string& dir : dirs) {
      for (const std::string& file : files) {
        if (add_own_library(link, path_join(dir, file))) return;
      }
      if (any(files, [&](const std::string& file) { return system_.exists(path_join(dir, file)); })) break;
      const bool is_being_filled = is_under(dir, graph_.dir) || !system_.exists(dir);
      may_come =
          may_come || (is_being_filled && any(files, [&](const std::string& file) { return is_expected(file, link); }));
    }
    if (may_come) {
      link.pending.push_back("lib" + name + ".so");
    } else {
      link.flags.push_back(word);
    }
  }

  const System& system_;
  const DeviceLinks& device_links_;
  BuildGraph& graph_;
  std::map<std::string, size_t> objects_;
  std::map<std::string, size_t> outputs_;
};

}  // namespace

void join_links(const System& system, const DeviceLinks& device_links, BuildGraph& graph) {
  LinkJoiner joiner(system, device_links, graph);
  for (Link& link : graph.links) joiner.join(link);
}

}  // namespace csc
