#include "builds/tensorflow/bazelrc.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Strings rc_words(const std::string& line) {
  Strings words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
    const char c = line[i];
    if (quote == 0 && contains(" \t", {&c, 1})) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\') {
      if (++i < line.size()) words.back() += line[i];
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

// As Bazelisk chooses it.
Version bazel_release(const System& system, const std::string& workspace) {
  Strings names = {system.variable("USE_BAZEL_VERSION")};
  append(names, system.read_lines(path_join(workspace, ".bazelversion")));
  const std::string* name = first(names, [](const std::string& text) { return !text.empty(); });
  return name == nullptr ? Version{} : leading_version(*name);
}

// Such as ">=8.1.0", or "~8.1" for that release and its patches. Throws UserError.
Range bazel_condition(const std::string& text) {
  if (!starts_with(text, "~")) return parse_range(text);
  const Version least = parse_range(">=" + text.substr(1))[0].version;
  return {{">=", least}, {"==", least.first(2)}};
}

class RcReader {
 public:
  RcReader(const System& system, std::string workspace) : system_(system), workspace_(std::move(workspace)) {}

  void add_lines(const std::string& path, const Strings& lines) {
    extended_file_ = path;
    added_text_ = "\n" + join(lines, "\n");
  }

  void read(const std::string& path, int depth) {
    if (depth > 16) throw UserError(path + " imports itself");
    std::string bytes = system_.read_bytes(path).value_or("");
    if (system_.same_file(path, extended_file_)) bytes += added_text_;
    const std::vector<RcLine> all = parse_bazelrc(to_text(bytes));
    if (starts_with(bytes, kByteOrderMark) && !all.empty() && all[0].number == 1) result_.marked.push_back(path);
    read_.push_back(path);
    for (const RcLine& line : all) {
      if (is_one_of(line.words[0], {"import", "try-import", "try-import-if-bazel-version"})) {
        follow(line, depth);
      } else if (const std::string command = before(line.words[0], ":");
                 command == "build" || command == "common" || command == "always") {
        Flags& section = sections_[{after(line.words[0], ":"), command == "build"}];
        for (size_t i = 1; i < line.words.size(); ++i)
          section.push_back({line.words[i], Setting{}.in_file(path, line.number)});
      }
    }
  }

  [[nodiscard]] bool has_read(const std::string& path) const { return system_.has_same_file(read_, path); }

  void apply_section(const std::string& config, int depth) {
    for (const bool is_build : {false, true}) apply(Flags(sections_[{config, is_build}]), depth);
  }

  void apply(const Flags& flags, int depth) {
    constexpr size_t kMostOptions = 100000;
    for (size_t i = 0; i < flags.size(); ++i) {
      if (++applied_ > kMostOptions || depth > 32)
        throw UserError("the configurations" + flags[i].setting.text() + " refer to each other without end");
      Flag flag = flags[i];
      const bool takes_next = is_one_of(
          flag.text, {"--config", "--action_env", "--repo_env", "--cxxopt", "--copt", "--linkopt", "--define"});
      if (takes_next && i + 1 < flags.size()) flag.text += "=" + flags[++i].text;
      result_.options.push_back(flag);
      if (flag.text == "--enable_platform_specific_config") apply_section("linux", depth + 1);
      if (!starts_with(flag.text, "--config=")) continue;
      add_once(result_.configs, after(flag.text, "="));
      if (flag.text != "--config=") apply_section(after(flag.text, "="), depth + 1);
    }
  }

  [[nodiscard]] const BazelOptions& result() const { return result_; }

 private:
  void follow(const RcLine& line, int depth) {
    const std::string name = replace_all(line.words.back(), "%workspace%/", "");
    const std::string path = starts_with(name, "/") || workspace_ == "." ? name : path_join(workspace_, name);
    if (!system_.is_file(path)) {
      if (line.words[0] == "import") result_.unread.push_back(path);
      return;
    }
    std::optional<bool> applies = true;
    if (line.words[0] == "try-import-if-bazel-version")
      applies = satisfies(bazel_release(system_, workspace_), bazel_condition(line.words[1]));
    if (!applies) result_.undecided.push_back(path);
    if (applies.value_or(false)) read(path, depth + 1);
  }

  const System& system_;
  std::string workspace_;
  std::string extended_file_;
  std::string added_text_;
  Strings read_;
  std::map<std::pair<std::string, bool>, Flags> sections_;  // by configuration; `common` comes before `build`
  size_t applied_ = 0;
  BazelOptions result_;
};

}  // namespace

std::vector<RcLine> parse_bazelrc(std::string_view text) {
  std::vector<RcLine> all;
  std::string joined;
  int number = 0;
  int start = 1;
  for (const std::string& line : fields(std::string(text) + "\n", "\n")) {
    ++number;

    joined += line;
    if (ends_with(line, "\\")) {
      joined.pop_back();
      continue;
    }
    if (Strings words = rc_words(joined); !words.empty()) all.push_back({std::move(words), start});
    joined.clear();
    start = number + 1;
  }
  return all;
}

BazelOptions read_bazel_options(const System& system, const std::string& workspace, const Strings& files,
                                const Strings& extra, const Strings& added) {
  RcReader reader(system, workspace);
  if (!added.empty()) reader.add_lines(files.back(), added);
  for (const std::string& file : files) {
    if (system.is_file(file) && !reader.has_read(file)) reader.read(file, 0);
  }
  reader.apply_section("", 0);
  Flags given;
  for (const std::string& word : extra) given.push_back({word, Setting{}.in_file("Bazel's command line")});
  reader.apply(given, 0);
  return reader.result();
}

}  // namespace csc
