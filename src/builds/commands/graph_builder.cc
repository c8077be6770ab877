#include "builds/commands/graph_builder.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "builds/commands/compiler_call.h"
#include "builds/commands/kokkos.h"
#include "builds/commands/shell_line.h"
#include "components/registry.h"
#include "model/build_graph.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// It runs the command that follows its own arguments.
bool is_launcher(const Strings& words) {
  const std::string name = base_name(words[0]);
  if (is_one_of(name, {"sh", "bash"})) return words.size() > 1 && base_name(words[1]) == "libtool";
  if (name == "cmake") return has(words, "env") || has(words, "__run_co_compile") || has(words, "time");
  return contains(words[0], "=") || is_one_of(name, {"ccache", "sccache", "distcc", "icecc", "env", "time", "libtool"});
}

bool is_archiver(const std::string& program) {
  const Strings parts = split(base_name(program), "-");
  return has(parts, "ar");
}

// Its commands are not among those that we see. A recursive make that `make -n` follows is started through env.
bool starts_another_build(const Strings& words) {
  const std::string name = base_name(words[0]);
  if (name == "cmake") return has(words, "--build") || has(words, "--install");
  if (is_one_of(name, {"sh", "bash"})) return words.size() > 1 && ends_with(words[1], ".sh");
  // Each Ninja file of CMake's and Meson's has steps such as `ninja -t clean`, which build nothing.
  if (name == "ninja") return !has(words, "-t");
  return is_one_of(name, {"make", "gmake", "configure", "bazel", "cargo"}) || ends_with(name, ".sh");
}

SourceKind language_of(const CompilerCall& call, const std::string& compiler, const std::string& source) {
  if (call.forced_language != SourceKind::kNone) return call.forced_language;
  if (ends_with(source, ".cu")) return SourceKind::kCuda;
  if (source_kind(source) == SourceKind::kCuda) return SourceKind::kCxx;  // a compiler goes by the last suffix alone
  // g++ compiles a.c as C++.
  if (is_cxx_compiler(compiler) && source_kind(source) == SourceKind::kC) return SourceKind::kCxx;
  return source_kind(source);
}

}  // namespace

GraphBuilder::GraphBuilder(const System& system, const std::string& build_dir, Strings compilers)
    : system_(system), shell_(system), libtool_(system), kokkos_(system), compilers_(std::move(compilers)) {
  graph_.dir = build_dir;
}

void GraphBuilder::add_line(const std::string& line, const std::string& dir, const CommandOwner& owner) {
  for (const SimpleCommand& command : shell_.read(line, dir)) add_command(command, owner);
}

void GraphBuilder::mention(const std::string& path, const std::string& dir) {
  graph_.mentioned.insert(base_name(path));
  if (source_kind(path) == SourceKind::kHeader && !system_.exists(path_from(dir, path)))
    graph_.unmade_headers.insert(path_from(dir, path));
}

// From the compiler on; nothing if the command runs none.
Strings GraphBuilder::without_launcher(const Strings& words) const {
  const bool has_launcher = is_launcher(words);
  const bool makes_a_file = has(words, "-o") && base_name(words[0]) != "echo";
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->empty() && has(compilers_, *word) && makes_a_file) return {word, words.end()};
    const bool may_be_program = word == words.begin() || has_launcher;
    const bool is_compiler = is_compiler_name(*word) || is_kokkos_script(*word);
    if (may_be_program && !contains(*word, "=") && is_compiler) return {word, words.end()};
  }
  return {};
}

Strings GraphBuilder::with_response_files(const Strings& words, const std::string& dir) const {
  Strings result;
  for (size_t i = 0; i < words.size(); ++i) {
    const bool is_option = words[i] == "--options-file" && i + 1 < words.size();
    if (!is_option && !starts_with(words[i], "@")) {
      result.push_back(words[i]);
      continue;
    }
    const std::string file = path_from(dir, is_option ? words[++i] : words[i].substr(1));
    append(result, shell_split(system_.read_text(file).value_or(""), file));
  }
  return result;
}

void GraphBuilder::add_command(const SimpleCommand& command, const CommandOwner& owner) {
  Strings words = unwrap ? unwrap(command) : Strings{};
  if (words.empty()) words = without_launcher(command.words);
  if (!words.empty() && command.is_whole && is_kokkos_script(words[0])) {
    words = kokkos_.real_call(with_response_files(words, command.dir), command.dir);
    if (!words.empty()) return add_command({command.dir, words, command.written, true}, owner);
    ++graph_.unread_commands;
    return;
  }
  if (!words.empty() && command.is_whole && has(command.words, "--mode=link")) {
    mention(read_compiler_call(words).output, command.dir);
    words = libtool_.real_call(command, words);
    if (is_archiver(words[0])) return add_archive({command.dir, words, {}, true}, owner);
  }
  if (!words.empty()) {
    if (command.is_whole) return add_compiler_call(with_response_files(words, command.dir), command.dir, owner);
    ++graph_.unread_commands;
  }
  if (is_archiver(command.words[0])) return add_archive(command, owner);

  const std::string& protoc = protoc_component().generator->program;
  const bool writes_cxx = any(command.words, [](const std::string& word) { return starts_with(word, "--cpp_out"); });
  if (starts_with(base_name(command.words[0]), protoc) && writes_cxx && command.is_whole) {
    graph_.generations.push_back(
        {command.dir, command.words[0], {command.words.begin() + 1, command.words.end()}, owner.target});
  }
  if (is_one_of(base_name(command.words[0]), {"make", "gmake"})) ++graph_.make_calls;
  if (starts_another_build(command.words)) {
    const HiddenSteps step = owner.is_default ? HiddenSteps::kByDefault : HiddenSteps::kOnlyOnRequest;
    graph_.hidden_steps = std::max(graph_.hidden_steps, step);
  }
  for (const std::string& word : command.words) mention(word.substr(word.rfind('=') + 1), command.dir);
  for (const std::string& path : command.written) mention(path, command.dir);
}

size_t GraphBuilder::setup_for(CompileSetup setup) {
  const std::string key = join(
      {setup.dir, setup.compiler, std::to_string(static_cast<int>(setup.language)), join(setup.flags, "\n")}, "\n");
  const auto [entry, is_new] = setups_.try_emplace(key, graph_.setups.size());
  if (is_new) graph_.setups.push_back(std::move(setup));
  return entry->second;
}

Strings GraphBuilder::without_own_files(const Strings& flags, const std::string& dir) const {
  const auto is_own = [&](const std::string& path) {
    return is_under(path_from(dir, path), graph_.dir) || !system_.exists(path_from(dir, path));
  };
  Strings kept;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string word = flags[i] == "-L" && i + 1 < flags.size() ? "-L" + flags[++i] : flags[i];
    if (starts_with(word, "-L") && is_own(word.substr(2))) continue;
    if (!is_link_input(flags, i) || (ends_with(word, ".a") && !is_own(word))) kept.push_back(word);
  }
  return kept;
}

void GraphBuilder::add_compiler_call(const Strings& words, const std::string& dir, const CommandOwner& owner) {
  const std::string compiler = contains(words[0], "/") ? path_from(dir, words[0]) : words[0];
  const CompilerCall call = read_compiler_call({words.begin() + 1, words.end()});
  const bool links = call.phase == CompilerCall::Phase::kLink;
  if (call.phase == CompilerCall::Phase::kDeviceLink) {
    device_links_[path_from(dir, call.output)] = {dir, compiler, without_own_files(call.link_flags, dir)};
    return mention(call.output, dir);
  }
  if (call.phase == CompilerCall::Phase::kOther || (call.sources.empty() && !links)) return mention(call.output, dir);

  Link link;
  for (const std::string& source : call.sources) {
    Compilation compilation;
    compilation.setup = setup_for({dir, compiler, language_of(call, compiler, source), call.compile_flags});
    compilation.source = path_from(dir, source);
    const std::string name = base_name(source);
    const std::string usual_object = name.substr(0, name.rfind('.')) + ".o";
    if (!links) compilation.object = path_from(dir, call.output.empty() ? usual_object : call.output);
    compilation.target = owner.target;
    compilation.is_default = owner.is_default;
    link.compilations.push_back(graph_.compilations.size());
    graph_.compilations.push_back(compilation);
  }
  if (!links || (call.output.empty() && call.sources.empty())) return;

  if (has(call.link_flags, "-shared") || has(call.link_flags, "--shared")) link.kind = Link::Kind::kShared;
  link.dir = dir;
  link.linker = compiler;
  link.flags = call.link_flags;
  // nvcc puts the line together anew.
  if (!is_nvcc(compiler)) link.early_libraries = call.early_libraries;
  link.output = path_from(dir, call.output.empty() ? "a.out" : call.output);
  link.target = owner.target;
  link.is_default = owner.is_default;
  graph_.links.push_back(link);
}

void GraphBuilder::add_archive(const SimpleCommand& command, const CommandOwner& owner) {
  const Strings words = with_response_files(command.words, command.dir);
  const std::string* name = first(words, [](const std::string& word) { return ends_with(word, ".a"); });
  if (name == nullptr) return;
  // A large archive is filled in several steps.
  const std::string output = path_from(command.dir, *name);
  if (graph_.links.empty() || graph_.links.back().output != output) graph_.links.emplace_back();
  Link& archive = graph_.links.back();
  archive.kind = Link::Kind::kArchive;
  archive.dir = command.dir;
  archive.output = output;
  archive.target = owner.target;
  archive.is_default = owner.is_default;
  for (const std::string& word : words) {
    if (ends_with(word, ".o") || ends_with(word, ".lo")) archive.flags.push_back(word);
  }
}

BuildGraph GraphBuilder::finish() {
  // ExternalProject's steps leave only such stamps behind that we could know.
  const bool has_external_project = any(graph_.mentioned, [&](const std::string& name) {
    return ends_with(name, "-mkdir") && graph_.mentioned.count(before(name, "-mkdir") + "-complete") != 0;
  });
  if (has_external_project) graph_.hidden_steps = HiddenSteps::kByDefault;
  join_links(system_, device_links_, graph_);
  for (Link& link : graph_.links) {
    if (link.target.empty()) link.target = base_name(link.output);
    for (const size_t index : link.compilations) {
      if (graph_.compilations[index].target.empty()) graph_.compilations[index].target = link.target;
    }
  }
  for (Compilation& compilation : graph_.compilations) {
    if (compilation.target.empty()) compilation.target = base_name(compilation.object);
  }
  return std::move(graph_);
}

}  // namespace csc
