#include "builds/commands/ninja_file.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "builds/commands/graph_builder.h"
#include "model/build_graph.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

using NinjaScope = std::map<std::string, std::string>;

// `rule` has the texts that are expanded on use. `values` and `globals` have those that are final.
std::string expand_ninja(std::string_view text, const NinjaScope& globals, const NinjaScope& values = {},
                         const NinjaScope& rule = {}, int depth = 0) {
  constexpr int kDeepestRule = 4;
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '$' || i + 1 == text.size() || contains("$ :", text.substr(++i, 1))) {
      result += text[i];
      continue;
    }
    const bool braced = text[i] == '{';
    if (braced) ++i;
    size_t end = i;
    while (end < text.size() && is_word_char(text[end])) ++end;
    const std::string name(text.substr(i, end - i));
    if (values.count(name) != 0) {
      result += values.at(name);
    } else if (rule.count(name) != 0 && depth < kDeepestRule) {
      result += expand_ninja(rule.at(name), globals, values, rule, depth + 1);
    } else {
      result += value_of(globals, name);
    }
    i = braced ? end : end - 1;
  }
  return result;
}

struct NinjaEdge {
  std::string rule;
  std::string target;
  Strings outputs;
  Strings inputs;  // the explicit ones first
  size_t explicit_outputs = 0;
  size_t explicit_inputs = 0;
  NinjaScope values;
  bool is_default = false;

  [[nodiscard]] bool is_custom() const { return starts_with(rule, "CUSTOM_COMMAND"); }
};

class NinjaReader {
 public:
  NinjaReader(const System& system, std::string dir) : system_(system), dir_(std::move(dir)) {}

  void read(const std::string& name, int depth) {
    constexpr int kDeepestInclude = 8;
    constexpr uint64_t kLargestFile = uint64_t{256} << 20U;
    const std::string path = path_from(dir_, name);
    if (depth > kDeepestInclude) throw UserError(path + " includes itself");
    if (system_.status(path).size > kLargestFile) throw UserError(path + " is larger than 256 MiB");
    const std::optional<std::string> text = system_.read_text(path);
    if (!text) throw UserError("--build-dir expects " + path + ", which " + system_.why_unreadable(path));

    std::string line;
    for (size_t start = 0; start < text->size();) {
      const size_t end = std::min(text->find('\n', start), text->size());
      const std::string part = text->substr(start, end - start);
      start = end + 1;
      line += line.empty() ? part : trim(part);
      const size_t dollars = line.size() - (line.find_last_not_of('$') + 1);
      if (dollars % 2 == 1 && line[0] != '#') {
        line.pop_back();
        continue;
      }
      if (!line.empty()) read_line(line, depth);
      line.clear();
    }
  }

  void give_to(GraphBuilder& builder) {
    mark_default_edges();
    for (NinjaEdge& edge : edges_) {
      if (edge.rule == "phony") continue;
      const auto quoted = [](const Strings& paths, size_t count) {
        return shell_join({paths.begin(), paths.begin() + static_cast<std::ptrdiff_t>(count)});
      };
      NinjaScope values = std::move(edge.values);
      values["out"] = quoted(edge.outputs, edge.explicit_outputs);
      values["in"] = values["in_newline"] = quoted(edge.inputs, edge.explicit_inputs);
      values["PRE_LINK"] = values["POST_BUILD"] = ":";
      const NinjaScope& rule = rules_[edge.rule];
      if (rule.count("generator") != 0) continue;  // it configures again

      std::string line = expand_ninja("$command", globals_, values, rule);
      const std::string response_file = expand_ninja("$rspfile", globals_, values, rule);
      if (!response_file.empty())
        line = replace_all(line, "@" + response_file, expand_ninja("$rspfile_content", globals_, values, rule));
      builder.add_line(line, dir_, {edge.target, edge.is_default});
      if (!edge.is_custom()) continue;
      for (const std::string& output : edge.outputs) builder.mention(output, dir_);
    }
  }

 private:
  void read_line(const std::string& line, int depth) {
    const std::string key = trim(before(line, "="));
    std::string value = after(line, "=");
    value.erase(0, value.find_first_not_of(' '));
    if (line[0] == ' ') {
      // A rule's values are expanded for each edge that uses it, an edge's at once.
      if (rule_ != nullptr) {
        (*rule_)[key] = value;
      } else if (is_in_edge_) {
        edges_.back().values[key] = expand_ninja(value, globals_);
      }
      return;
    }
    // The directory of a CMake target's objects need not have its name, so only this heading tells.
    if (starts_with_any(line, {"# Object build statements for ", "# Link build statements for "}))
      target_ = after(line, " target ");
    rule_ = starts_with(line, "rule ") ? &rules_[trim(after(line, " "))] : nullptr;
    is_in_edge_ = starts_with(line, "build ");
    if (is_in_edge_) read_edge(after(line, " "));
    if (starts_with(line, "default ")) append(defaults_, paths_in(escaped(after(line, " "))));
    if (starts_with_any(line, {"include ", "subninja "})) read(expand_ninja(after(line, " "), globals_), depth + 1);
    if (is_identifier(key)) globals_[key] = expand_ninja(value, globals_);
  }

  // With a control character for each escape, so that the list can be split.
  static std::string escaped(const std::string& list) {
    return replace_all(replace_all(replace_all(list, "$$", "\1"), "$ ", "\2"), "$:", "\3");
  }

  [[nodiscard]] Strings paths_in(const std::string& escaped_list) const {
    Strings paths;
    for (const std::string& word : split(escaped_list, " |")) {
      const std::string text = replace_all(replace_all(replace_all(word, "\1", "$$"), "\2", "$ "), "\3", "$:");
      paths.push_back(expand_ninja(text, globals_));
    }
    return paths;
  }

  void read_edge(const std::string& text) {
    const std::string whole = escaped(text);
    const std::string outputs = before(whole, ":");
    const std::string rest = trim(after(whole, ":"));
    const std::string inputs = after(rest, " ");
    NinjaEdge& edge = edges_.emplace_back();
    edge.rule = before(rest, " ");
    // CMake writes these at the end of a directory, under no target's heading.
    if (!edge.is_custom()) edge.target = target_;
    edge.outputs = paths_in(outputs);
    edge.inputs = paths_in(inputs);
    edge.explicit_outputs = split(before(outputs, "|"), " ").size();
    edge.explicit_inputs = split(before(inputs, "|"), " ").size();
  }

  void mark_default_edges() {
    std::map<std::string_view, NinjaEdge*> makers;
    for (NinjaEdge& edge : edges_) {
      edge.is_default = defaults_.empty();
      for (const std::string& output : edge.outputs) makers[output] = &edge;
    }
    std::vector<std::string_view> wanted(defaults_.begin(), defaults_.end());
    while (!wanted.empty()) {
      const auto maker = makers.find(wanted.back());
      wanted.pop_back();
      if (maker == makers.end() || maker->second->is_default) continue;
      maker->second->is_default = true;
      wanted.insert(wanted.end(), maker->second->inputs.begin(), maker->second->inputs.end());
    }
  }

  const System& system_;
  std::string dir_;
  NinjaScope globals_;
  std::map<std::string, NinjaScope> rules_;
  std::vector<NinjaEdge> edges_;
  Strings defaults_;
  std::string target_;
  NinjaScope* rule_ = nullptr;  // whose values follow
  bool is_in_edge_ = false;
};

}  // namespace

void read_ninja_file(const System& system, const std::string& dir, const std::string& name, GraphBuilder& builder) {
  NinjaReader reader(system, dir);
  reader.read(name, 0);
  reader.give_to(builder);
}

BuildGraph read_ninja_build(const System& system, const std::string& dir) {
  const std::string home = system.real_path(dir);
  GraphBuilder builder(system, home);
  read_ninja_file(system, home, "build.ninja", builder);
  return builder.finish();
}

}  // namespace csc
