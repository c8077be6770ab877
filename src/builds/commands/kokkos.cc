#include "builds/commands/kokkos.h"

#include <string>

#include "builds/commands/compiler_call.h"
#include "model/command.h"
#include "platform/process_pool.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

bool is_nvcc_wrapper(const std::string& program) { return base_name(program) == "nvcc_wrapper"; }

}  // namespace

bool is_kokkos_script(const std::string& program) {
  return is_nvcc_wrapper(program) || base_name(program) == "kokkos_launch_compiler";
}

Strings KokkosCalls::real_call(const Strings& words, const std::string& dir) {
  const std::string script = contains(words[0], "/") ? path_from(dir, words[0]) : words[0];
  if (is_nvcc_wrapper(script)) return wrappers_call({script}, {words.begin() + 1, words.end()});

  // The launcher takes Kokkos's compiler, the project's, and a command. It swaps the two in a command that uses Kokkos.
  if (words.size() < 4) return {};
  Strings command(words.begin() + 3, words.end());
  const bool uses_kokkos = any(command, [](const std::string& word) { return ends_with(word, "KOKKOS_DEPENDENCE"); });
  if (!uses_kokkos || command[0] != words[2]) return command;
  if (is_nvcc_wrapper(words[1]))
    return wrappers_call({script, words[1], words[2], command[0]}, {command.begin() + 1, command.end()});
  command[0] = words[1];
  return command;
}

Strings KokkosCalls::wrappers_call(Strings start, const Strings& arguments) {
  start.emplace_back("--nvcc-wrapper-show");
  const CompilerCall call = read_compiler_call(arguments);
  if (call.phase != CompilerCall::Phase::kCompile || call.sources.size() != 1) {
    append(start, arguments);
    return answer_to(start);
  }
  // The scripts are slow, so the files of a target share one question.
  const std::string& source = call.sources[0];
  const std::string any_source = "any_source" + source.substr(source.rfind('.'));
  append(start, call.compile_flags);
  append(start, {"-c", any_source});
  Strings words = answer_to(start);
  for (std::string& word : words) {
    if (word == any_source) word = source;
  }
  if (!words.empty() && !call.output.empty()) append(words, {"-o", call.output});
  return words;
}

const Strings& KokkosCalls::answer_to(const Strings& question) {
  constexpr int kSeconds = 20;
  const auto [entry, is_new] = answers_.try_emplace(question);
  if (!is_new) return entry->second;
  const Outcome outcome = run_commands(system_, {{question}}, kSeconds)[0];
  // The other lines are warnings. The wrapper, too, runs its command by splitting it at the spaces.
  for (const std::string& line : outcome.ok() ? lines(outcome.output) : Strings{}) {
    const Strings words = split(line, " ");
    if (!words.empty() && is_compiler_name(words[0])) entry->second = words;
  }
  return entry->second;
}

}  // namespace csc
