#include "gather/builds/surveyed_build.h"

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "components/registry.h"
#include "gather/builds/anchored_paths.h"
#include "gather/probes/runner.h"
#include "gather/sources/source_index.h"
#include "gather/toolchain/commands.h"
#include "model/build_graph.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/step.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The flags that change where a compiler looks by itself.
Strings search_flags(const CompileSetup& setup, const Flags& flags) {
  Strings kept;
  const Strings words = flag_words(flags);
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_one_of(words[i], {"-ccbin", "--compiler-bindir", "--sysroot", "-target", "-isysroot"}) &&
        i + 1 < words.size()) {
      append(kept, {words[i], words[i + 1]});
      ++i;
    } else if (starts_with_any(words[i], {"-ccbin=", "--compiler-bindir=", "--sysroot=", "--target=", "-stdlib=",
                                          "--gcc-toolchain=", "--cuda-path=", "-nostdinc"})) {
      kept.push_back(words[i]);
    }
  }
  if (is_nvcc(setup.compiler)) {
    append(kept, {"-v", "-x", "c++", "-Xcompiler", "-v"});
  } else if (setup.has_cuda_compiler()) {
    append(kept, {"-v", "-x", "cuda", "--cuda-host-only", "-nocudalib"});
  } else {
    append(kept, {"-v", "-x", setup.language == SourceKind::kC ? "c" : "c++"});
  }
  return kept;
}

Strings listed_include_dirs(const System& system, const std::string& output) {
  Strings dirs;
  for (const std::string& line : lines(before(after(output, "<...> search starts here:"), "End of search list")))
    if (starts_with(line, " ")) dirs.push_back(system.tidy_path(trim(line)));
  return dirs;
}

HeaderSearch search_of(const System& system, const CompileSetup& setup, const Flags& flags, const Strings& own_dirs) {
  const Setting compiler = Setting::fixed(is_nvcc(setup.compiler) ? "nvcc's defaults" : "the compiler's default");
  HeaderSearch search;
  std::vector<Place> later;
  for (const Place& dir : include_dirs_in(flags)) {
    // A compiler ignores -I for a directory that it has by itself.
    if (has(own_dirs, normal_path(dir.path)) && !is_nvcc(setup.compiler)) continue;
    (starts_with(dir.origin.flag, "-I") ? search.dirs : later).push_back(dir);
  }
  for (size_t i = 0; i + 1 < flags.size(); ++i) {
    const std::string& value = flags[i + 1].text;
    if (flags[i].text == "-iquote") prepend(search.dirs, {{value, Origin::by_flag(value, flags[i].setting)}});
    if (is_one_of(flags[i].text, {"-include", "--pre-include"}))
      search.forced.push_back(value == "-Xclang" && i + 2 < flags.size() ? flags[i + 2].text : value);
  }
  search.own_dirs = search.dirs.size();
  // nvcc passes its toolkit's directory as -I, so that comes before any -isystem.
  for (const std::string& dir : own_dirs) {
    const bool is_toolkits = is_nvcc(setup.compiler) && !starts_with(dir, "/usr/include") &&
                             system.is_file(path_join(dir, cuda_component().header));
    (is_toolkits ? search.dirs : later).push_back({dir, Origin::by_toolchain(compiler)});
  }
  append(search.dirs, later);
  return search;
}

// Whether a flag of a compile command can change what the stack's headers declare, or which symbols they refer to.
bool matters_to_the_stack(const std::string& flag) {
  if (starts_with_any(flag, {"-D", "-U"})) {
    return contains_any(flag, {"_GLIBCXX", "_LIBCPP", "NDEBUG", "GLOG_", "GFLAGS_", "PROTOBUF_", "ABSL_", "GRPC_",
                               "THRUST_", "CUB_", "CCCL_", "CUDA_API_"}) &&
           !ends_with(flag, "_EXPORTS");
  }
  return starts_with_any(flag, {"-std", "--std", "-fabi", "-fsanitize", "-fno-rtti", "-fno-exceptions", "-m32",
                                "--sysroot", "--target", "-ccbin", "-nostdinc"});
}

std::string stack_key(const CompileSetup& setup, const Flags& flags, const HeaderSearch& search,
                      const std::function<bool(const std::string&)>& holds_stack) {
  Strings parts = {setup.compiler, std::to_string(static_cast<int>(setup.language))};
  for (size_t i = 0; i < flags.size(); ++i) {
    const bool has_value =
        is_one_of(flags[i].text, {"-D", "-U", "-ccbin", "-std", "--std", "--sysroot"}) && i + 1 < flags.size();
    const std::string flag = has_value ? flags[i].text + flags[i + 1].text : flags[i].text;
    if (matters_to_the_stack(flag)) parts.push_back(flag);
  }
  for (const Place& dir : search.dirs) {
    if (holds_stack(dir.path)) parts.push_back(dir.path);
  }
  return join(parts, "\n");
}

}  // namespace

Command command_in(const System& system, const std::string& dir, const Strings& argv) {
  if (!system.is_dir(dir)) return tool_command(argv);
  Strings words = {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", dir};
  append(words, argv);
  return tool_command(words);
}

Flags traced_flags(const System& system, const SettingOf& setting_of, const Strings& words, const std::string& dir,
                   const std::string& target) {
  const Strings anchored = anchor_paths(system, words, dir);
  Flags flags;
  for (size_t i = 0; i < words.size(); ++i) {
    flags.push_back({anchored[i], setting_of(words[i], target)});
    if (i > 0 && is_one_of(words[i - 1], {"-isystem", "-I", "-L"})) flags[i - 1].setting = flags[i].setting;
  }
  return flags;
}

std::shared_ptr<const SurveyedBuild> survey_build(const System& system, BuildGraph graph, const SettingOf& setting_of,
                                                  const Policy& policy) {
  const auto build = std::make_shared<SurveyedBuild>(system);
  build->graph = std::move(graph);
  build->setting_of = setting_of;
  build->setups.resize(build->graph.setups.size());

  Runner runner(system, Caching::kOn, policy.probe_seconds, {});
  std::map<Strings, std::string> answers;
  const auto ask = [&](Strings argv) -> const std::string& {
    const auto [answer, is_new] = answers.try_emplace(argv);
    if (!is_new) return answer->second;
    append(argv, {"-E", runner.path("empty")});
    StepResult result{{"asking " + argv[0] + " for its search path", tool_command(argv), {{"empty", "\n"}}}};
    runner.run({&result});
    return answer->second = result.outcome.output;
  };
  std::map<std::string, bool> stack_dirs;
  const auto holds_stack = [&](const std::string& dir) {
    const auto [entry, is_new] = stack_dirs.try_emplace(dir);
    if (is_new)
      entry->second =
          any(catalog(), [&](const Component& component) { return system.is_file(path_join(dir, component.header)); });
    return entry->second;
  };

  std::map<std::string, size_t> stacks;
  std::set<size_t> surveyed;
  for (const Compilation& compilation : build->graph.compilations) {
    const CompileSetup& setup = build->graph.setups[compilation.setup];
    SurveyedSetup& result = build->setups[compilation.setup];
    if (surveyed.insert(compilation.setup).second) {
      result.flags = traced_flags(system, setting_of, setup.flags, setup.dir, compilation.target);
      Strings query = search_flags(setup, result.flags);
      prepend(query, {setup.compiler});
      const std::string& answer = ask(query);
      const HeaderSearch search = search_of(system, setup, result.flags, listed_include_dirs(system, answer));
      for (const Place& dir : search.dirs) {
        const bool is_toolkits =
            dir.origin.is_toolchain() && !starts_with(dir.path, "/usr/include") && holds_stack(dir.path);
        if (is_toolkits && setup.has_cuda_compiler()) result.toolkit_dirs.push_back(dir);
      }
      for (const std::string& word : nvcc_words(after(line_with(answer, {"#$ LIBRARIES="}), "=")))
        result.toolkit_library_dirs.push_back(system.tidy_path(after(replace_all(word, "\"", ""), "-L")));
      result.search = build->index.add_search(search);
      result.stack =
          stacks.try_emplace(stack_key(setup, result.flags, search, holds_stack), stacks.size()).first->second;
    }
    // What an earlier build's protoc left says nothing about the next one's.
    SourceUse& use = build->uses.emplace_back();
    const bool is_generated = ends_with(compilation.source, protoc_component().generator->source_suffix) &&
                              is_under(compilation.source, build->graph.dir) && !build->graph.generations.empty();
    if (!is_generated)
      use = build->index.add_source(compilation.source, result.search, setup.language == SourceKind::kCuda);
  }
  build->index.finish();
  return build;
}

}  // namespace csc
