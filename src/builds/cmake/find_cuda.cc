#include "builds/cmake/find_cuda.h"

#include <cstddef>
#include <map>
#include <string>

#include "builds/commands/shell_line.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The list that the arguments of a set() make. A value in quotes is split too, as it is where the script uses it.
Strings cmake_list(const std::string& arguments) {
  if (starts_with(arguments, "[==[")) return split(before(after(arguments, "[==["), "]==]"), ";");
  std::string list;
  bool is_quoted = false;
  for (size_t i = 0; i < arguments.size() && (is_quoted || arguments[i] != ')'); ++i) {
    const char c = arguments[i];
    const bool starts_argument = i == 0 || arguments[i - 1] == ' ';
    if (c == '\\' && i + 1 < arguments.size()) {
      list += arguments[++i];
    } else if (c == '"' && (is_quoted || starts_argument)) {
      is_quoted = !is_quoted;
    } else {
      list += c == ' ' && !is_quoted ? ';' : c;
    }
  }
  return split(list, ";");
}

}  // namespace

Strings command_of_find_cuda(const System& system, const SimpleCommand& command) {
  const Strings& words = command.words;
  const auto definition = [&](const std::string& name) {
    const std::string* word = first(words, [&](const std::string& text) { return starts_with(text, name + ":"); });
    return word == nullptr ? "" : after(*word, "=");
  };
  const std::string object = definition("generated_file");
  if (object.empty() || !has(words, "-P")) return {};

  std::map<std::string, Strings> values;
  for (const std::string& line : lines(system.read_text(path_from(command.dir, words.back())).value_or(""))) {
    if (starts_with(line, "set(")) values.try_emplace(before(after(line, "("), " "), cmake_list(after(line, " ")));
  }
  if (values["CUDA_NVCC_EXECUTABLE"].empty()) return {};

  std::string configuration = upper(definition("build_configuration"));
  if (configuration.empty()) configuration = "DEBUG";
  Strings flags = values["CUDA_NVCC_FLAGS"];
  append(flags, values["CUDA_NVCC_FLAGS_" + configuration]);
  Strings host_flags = values["CMAKE_HOST_FLAGS"];
  append(host_flags, values["CMAKE_HOST_FLAGS_" + configuration]);

  Strings result = values["CUDA_NVCC_EXECUTABLE"];
  for (const char* name : {"source_file", "cuda_language_flag", "format_flag"}) append(result, values[name]);
  append(result, {"-o", object});
  const Strings& host = values["CUDA_HOST_COMPILER"];
  if (!host.empty() && !has(flags, "-ccbin") && !has(flags, "--compiler-bindir")) append(result, {"-ccbin", host[0]});
  append(result, values["nvcc_flags"]);
  for (const std::string& name : values["CUDA_NVCC_COMPILE_DEFINITIONS"]) add_once(result, "-D" + name);
  if (!host_flags.empty()) append(result, {"-Xcompiler", ",\"" + join(host_flags, "\",\"") + "\""});
  append(result, flags);
  result.emplace_back("-DNVCC");
  for (const std::string& dir : values["CUDA_NVCC_INCLUDE_DIRS"]) add_once(result, "-I" + dir);
  return result;
}

}  // namespace csc
