#include "gather/builds/real_commands.h"

#include <cstddef>
#include <string>
#include <vector>

#include "gather/builds/surveyed_build.h"
#include "gather/probes/nvcc_flags.h"
#include "gather/probes/runner.h"
#include "gather/toolchain/commands.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/probe_flags.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kGeneratedDir = "generated";

void add_headers_under(const System& system, const std::string& root, const std::string& dir, Strings& names) {
  for (const std::string& name : system.list_dir(path_join(root, dir))) {
    const std::string path = path_join(dir, name);
    if (system.is_dir(path_join(root, path))) add_headers_under(system, root, path, names);
    if (source_kind(name) == SourceKind::kHeader) names.push_back(path);
  }
}

}  // namespace

Strings without_gpu_archs(const Strings& flags) {
  std::vector<KernelOption> options = kernel_options(without_outputs(untraced_flags(flags)));
  remove_where(options, [](const KernelOption& option) { return option.names_archs(); });
  return flag_words(flags_of_options(options));
}

RealCommands::RealCommands(const System& system, const SurveyedBuild& build, Runner& runner)
    : system_(system), build_(build), runner_(runner) {
  for (const Generation& generation : build.graph.generations) generate(generation);
  add_headers_under(system, runner.work_dir(), kGeneratedDir, generated_);
}

void RealCommands::generate(const Generation& generation) {
  const std::string program =
      contains(generation.program, "/") ? path_from(generation.dir, generation.program) : generation.program;
  if (any(build_.graph.links, [&](const Link& link) { return link.output == program; })) return;

  // Only its own C++ generator runs, and no plugin.
  Strings argv = {program};
  const Strings& words = generation.arguments;
  for (size_t i = 0; i < words.size(); ++i) {
    const bool is_option = starts_with(words[i], "-");
    const std::string name = before(words[i], "=");
    std::string value = after(words[i], "=");
    const bool has_next = name == words[i] && i + 1 < words.size() &&
                          (ends_with(name, "_out") || is_one_of(name, {"-I", "--proto_path", "--plugin", "-o"}));
    if (has_next) value = words[++i];
    if (name == "--cpp_out") {
      const size_t path_start = value.rfind(':') + 1;  // after the generator's options
      const std::string dir = runner_.path(kGeneratedDir + path_from(generation.dir, value.substr(path_start)));
      if (!make_dirs(dir)) return;
      argv.push_back(concat({name, "=", value.substr(0, path_start), dir}));
    } else if (name == "-I" || name == "--proto_path") {
      argv.push_back("--proto_path=" + value);
    } else if (!is_option || starts_with_any(name, {"-I", "--experimental_"})) {
      argv.push_back(words[i]);
    }
  }
  StepResult result{{"running " + base_name(program), command_in(generation.dir, argv)}};
  runner_.run({&result});
}

bool RealCommands::accepts(const std::string& compiler, const Strings& flags) {
  Strings argv = flags;
  prepend(argv, {compiler});
  const auto [entry, is_new] = accepted_.try_emplace(argv);
  if (!is_new) return entry->second;
  append(argv, {"--dryrun", "-c", runner_.path("none.cu"), "-o", runner_.path("none.o")});
  StepResult result{{"asking nvcc about its flags", tool_command(argv), {{"none.cu", "\n"}}}};
  result.step.keeps_failure = true;
  runner_.run({&result});
  return entry->second = result.passed();
}

Strings RealCommands::kernel_flags(const CompileSetup& setup) {
  const std::vector<KernelOption> options = kernel_options(without_outputs(untraced_flags(setup.flags)));
  Strings flags = without_gpu_archs(setup.flags);
  if (!is_nvcc(setup.compiler)) {
    const KernelOption* arch = first(options, [](const KernelOption& option) { return option.names_archs(); });
    if (arch != nullptr) append(flags, flag_words(arch->flags));
    flags.emplace_back("--cuda-host-only");
    return flags;
  }

  Strings host;
  std::vector<Strings> archs;
  for (const KernelOption& option : options) {
    if (option.kind == KernelOption::Kind::kHost) host = flag_words(option.flags);
    if (option.kind == KernelOption::Kind::kGencode) archs.push_back(flag_words(option.flags));
    // The last -arch counts. "all" begins with the compiler's default.
    if (option.kind == KernelOption::Kind::kArch && !starts_with(option.value, "all"))
      prepend(archs, {flag_words(option.flags)});
  }
  const auto is_accepted = [&](Strings more) {
    prepend(more, host);
    return accepts(setup.compiler, more);
  };
  if (const Strings* arch = first(archs, is_accepted)) append(flags, *arch);
  if (is_accepted({"-fdevice-syntax-only"})) flags.emplace_back("-fdevice-syntax-only");
  return flags;
}

Step RealCommands::step_for(const Compilation& compilation) {
  const CompileSetup& setup = build_.graph.setups[compilation.setup];
  const bool is_kernel = setup.has_cuda_compiler();
  Strings argv = {setup.compiler};
  // What protoc has just written comes before what an earlier build may have left. Beside the source, it needs no flag.
  Strings dirs = {dir_name(compilation.source)};
  for (const Place& dir : include_dirs_in(build_.setups[compilation.setup].flags))
    add_once(dirs, normal_path(dir.path));
  for (const std::string& dir : dirs) {
    const std::string fresh = runner_.path(kGeneratedDir + dir);
    if (!generated_.empty() && system_.is_dir(fresh)) argv.push_back("-I" + fresh);
  }
  append(argv, is_kernel ? kernel_flags(setup) : probe_flags(untraced_flags(setup.flags)));

  if (setup.language == SourceKind::kCuda) {
    append(argv, {"-x", is_nvcc(setup.compiler) ? "cu" : "cuda"});
  } else if (setup.language != source_kind(compilation.source)) {
    append(argv, {"-x", setup.language == SourceKind::kC ? "c" : "c++"});
  }
  argv.push_back(compilation.source);
  Step step{"compiling " + base_name(compilation.source), command_in(setup.dir, argv)};
  // A build makes the directories that its commands run in.
  if (!system_.is_dir(setup.dir)) step.command = tool_command(argv);
  step.inputs = generated_;
  step.keeps_failure = true;
  return step;
}

Step RealCommands::compile(const Compilation& compilation, const std::string& object) {
  Step step = step_for(compilation);
  // Neither changes which symbols the object needs, and we could not read those of a compiler's intermediate code.
  if (!is_nvcc(build_.graph.setups[compilation.setup].compiler)) append(step.command.argv, {"-g0", "-fno-lto"});
  const bool compiles = any(step.command.argv, [](const std::string& word) {
    return is_one_of(word, {"-dc", "--device-c", "-dw", "--device-w"});
  });
  if (!compiles) step.command.argv.emplace_back("-c");
  append(step.command.argv, {"-o", runner_.path(object)});
  step.products = {object};
  return step;
}

Step RealCommands::parse(const Compilation& compilation, const std::string& scratch) {
  const CompileSetup& setup = build_.graph.setups[compilation.setup];
  const bool makes_ptx = setup.language == SourceKind::kCuda && !any(setup.flags, [](const std::string& flag) {
                           return contains_any(flag, {"dlto", "lto_", "dlink-time-opt"});
                         });
  if (is_nvcc(setup.compiler) && !makes_ptx) return compile(compilation, scratch);
  Step step = step_for(compilation);
  Strings& argv = step.command.argv;
  for (std::string& word : argv) {
    if (is_one_of(word, {"-dc", "--device-c"})) word = "-rdc=true";
    if (is_one_of(word, {"-dw", "--device-w"})) word = "-rdc=false";
  }
  append(argv, {is_nvcc(setup.compiler) ? "-ptx" : "-fsyntax-only", "-o", runner_.path(scratch)});
  return step;
}

Step RealCommands::list_headers(const Compilation& compilation) {
  Step step = step_for(compilation);
  remove_where(step.command.argv, [](const std::string& word) {
    return is_one_of(word, {"-dc", "--device-c", "-fdevice-syntax-only"});
  });
  step.command.argv.emplace_back("-M");
  if (!is_nvcc(build_.graph.setups[compilation.setup].compiler)) step.command.argv.emplace_back("-MG");
  return step;
}

}  // namespace csc
