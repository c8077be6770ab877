#include "builds/commands/libtool.h"

#include <cstddef>
#include <string>

#include "builds/commands/shell_line.h"
#include "model/flags.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The arguments of one link, with libtool's own options read.
struct LibtoolCall {
  std::string output;
  Strings words;  // for the compiler; .la files and -R flags are still among them
  bool is_static = false;
  Strings install_dirs;  // a library without one is only an archive; a program has them as its RPATH
};

bool is_la_file(const std::string& word) { return !starts_with(word, "-") && ends_with(word, ".la"); }

std::string la_with_suffix(const std::string& path, const char* suffix) {
  return path.substr(0, path.rfind('.')) + suffix;
}

// Returns whether it is an option of libtool's that has a value.
bool read_libtool_option(const std::string& name, const std::string& value, const std::string& dir, LibtoolCall& call) {
  if (name == "-o") {
    call.output = path_from(dir, value);
  } else if (name == "-rpath") {
    call.install_dirs.push_back(value);
  } else if (name == "-R") {
    call.words.push_back("-R" + value);
  } else if (name == "-Xcompiler" || name == "-XCClinker") {
    call.words.push_back(value);
  } else if (forwards_next(name)) {
    append(call.words, {name, value});
  } else {
    return is_one_of(name, {"-version-info", "-version-number", "-release", "-export-symbols", "-export-symbols-regex",
                            "-shrext", "-bindir", "-objectlist", "-precious-files-regex", "-weak", "-inst-prefix-dir",
                            "-dlopen", "-dlpreopen"});
  }
  return true;
}

LibtoolCall read_libtool_call(const Strings& words, const std::string& dir) {
  LibtoolCall call;
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (i + 1 < words.size() && read_libtool_option(word, words[i + 1], dir, call)) {
      ++i;
    } else if (is_one_of(word, {"-static", "-static-libtool-libs", "-all-static"})) {
      call.is_static = true;
    } else if (starts_with(word, "-Wc,")) {
      append(call.words, split(after(word, ","), ","));
    } else if (is_la_file(word)) {
      call.words.push_back(path_from(dir, word));
    } else if (starts_with(word, "-L") && word.size() > 2) {
      call.words.push_back("-L" + path_from(dir, word.substr(2)));
    } else if (!is_one_of(word, {"-allow-undefined", "-avoid-version", "-export-dynamic", "-module", "-no-fast-install",
                                 "-no-install", "-no-undefined", "-shared", "-thread-safe"})) {
      call.words.push_back(word);
    }
  }
  return call;
}

// From the first line `name=value` or `name='value'`.
std::string libtool_value(const std::string& text, const std::string& name) {
  return replace_all(before(after(text, "\n" + name + "="), "\n"), "'", "");
}

std::string as_compiler_flag(const std::string& word) {
  return starts_with(word, "-R") ? "-Wl,-rpath," + word.substr(2) : word;
}

}  // namespace

const LibtoolLinks::Script& LibtoolLinks::script_of(const SimpleCommand& command) {
  const std::string* name = first(command.words, [](const std::string& word) { return base_name(word) == "libtool"; });
  const std::string program = name == nullptr ? "libtool" : *name;
  const std::string path = contains(program, "/") ? path_from(command.dir, program) : system_.find_program(program);
  const auto [entry, is_new] = scripts_.try_emplace(path);
  if (is_new) {
    const std::string text = system_.read_text(path).value_or("");
    entry->second = {libtool_value(text, "build_libtool_libs") != "no",
                     libtool_value(text, "link_all_deplibs") != "no"};
  }
  return entry->second;
}

// One that we have seen no command for is installed, or is made out of sight.
const LibtoolLinks::Library& LibtoolLinks::library_at(const std::string& path) {
  const auto [entry, is_new] = libraries_.try_emplace(path);
  if (is_new) {
    const std::string shared = la_with_suffix(path, ".so");
    const std::string archive = la_with_suffix(path, ".a");
    entry->second = {!system_.exists(shared) && system_.exists(archive) ? archive : shared,
                     split(libtool_value(system_.read_text(path).value_or(""), "dependency_libs"), " ")};
  }
  return entry->second;
}

void LibtoolLinks::add_library(const std::string& path, bool with_all_dependencies, Strings& seen, Strings& words) {
  if (has(seen, path)) return;
  seen.push_back(path);
  const Library& library = library_at(path);
  words.push_back(library.file);
  const bool passes_on_libraries = with_all_dependencies || ends_with(library.file, ".a");
  for (const std::string& word : library.dependencies) {
    if (!passes_on_libraries && !starts_with_any(word, {"-L", "-R"})) continue;
    if (is_la_file(word)) {
      add_library(word, with_all_dependencies, seen, words);
    } else {
      words.push_back(as_compiler_flag(word));
    }
  }
}

Strings LibtoolLinks::real_call(const SimpleCommand& command, const Strings& call) {
  const Script& script = script_of(command);
  const LibtoolCall link = read_libtool_call(call, command.dir);
  std::string output = link.output;
  if (is_la_file(output)) {
    const bool is_shared = !link.install_dirs.empty() && !link.is_static && script.makes_shared_libraries &&
                           !has(command.words, "--tag=disable-shared");
    output = la_with_suffix(output, is_shared ? ".so" : ".a");
    Strings dependencies = link.words;
    remove_where(dependencies, [](const std::string& word) {
      return !is_la_file(word) && !starts_with_any(word, {"-L", "-l", "-R", "-pthread", "-fopenmp"});
    });
    libraries_[link.output] = {output, dependencies};
  }

  Strings words = ends_with(output, ".a") ? Strings{"ar", "cr", output} : Strings{call[0], "-o", output};
  if (is_la_file(link.output) && ends_with(output, ".so")) words.emplace_back("-shared");
  for (const std::string& word : link.words) {
    if (is_la_file(word)) {
      Strings seen;
      add_library(word, script.links_all_dependencies || link.is_static, seen, words);
    } else {
      words.push_back(as_compiler_flag(word));
    }
  }
  for (const std::string& dir : is_la_file(link.output) ? Strings{} : link.install_dirs)
    words.push_back("-Wl,-rpath," + dir);
  return words;
}

}  // namespace csc
