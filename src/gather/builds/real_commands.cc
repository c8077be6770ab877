#include "gather/builds/real_commands.h"

#include <cstddef>
#include <optional>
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
  StepResult result{{"running " + base_name(program), command_in(system_, generation.dir, argv)}};
  runner_.run({&result});
}

bool RealCommands::accepts(const CompileSetup& setup, const Strings& flags) {
  Strings argv = {setup.compiler};
  for (const KernelOption& option : kernel_options(untraced_flags(setup.flags))) {
    if (option.kind == KernelOption::Kind::kHost) append(argv, flag_words(option.flags));
  }
  append(argv, flags);
  const auto [entry, is_new] = accepted_.try_emplace(argv);
  if (!is_new) return entry->second;
  append(argv, {"--dryrun", "-c", runner_.path("none.cu"), "-o", runner_.path("none.o")});
  StepResult result{{"asking nvcc about its flags", tool_command(argv), {{"none.cu", "\n"}}}};
  result.step.keeps_failure = true;
  runner_.run({&result});
  return entry->second = result.passed();
}

std::optional<Strings> RealCommands::arch_flags_for(const CompileSetup& setup, const GpuCodeChoice& choice) {
  const std::vector<KernelOption> options =
      kernel_options(untraced_flags(choice.arch.empty() ? setup.flags : Strings{"-arch=sm_" + choice.arch}));
  std::vector<KernelOption> archs;
  bool has_arch_option = false;
  // The last -arch counts. "all" begins with the compiler's default.
  for (auto option = options.rbegin(); option != options.rend(); ++option) {
    const bool is_arch_option = option->kind == KernelOption::Kind::kArch;
    const bool counts = is_arch_option ? !has_arch_option && !starts_with(option->value, "all")
                                       : option->kind == KernelOption::Kind::kGencode;
    if (counts) archs.push_back(*option);
    has_arch_option = has_arch_option || is_arch_option;
  }
  if (archs.empty()) return Strings{};
  sort_by(archs, [&](const KernelOption& option) {
    const int number = arch_number(after(option.value, "_"));
    return choice.takes_newest ? -number : number;
  });
  const KernelOption* arch =
      first(archs, [&](const KernelOption& option) { return accepts(setup, flag_words(option.flags)); });
  if (arch == nullptr) return std::nullopt;
  return flag_words(arch->flags);
}

Strings RealCommands::kernel_flags(const CompileSetup& setup, const GpuCodeChoice& choice) {
  Strings flags = without_gpu_archs(setup.flags);
  if (!is_nvcc(setup.compiler)) {
    const std::vector<KernelOption> options = kernel_options(untraced_flags(setup.flags));
    const KernelOption* arch = first(options, [](const KernelOption& option) { return option.names_archs(); });
    if (arch != nullptr) append(flags, flag_words(arch->flags));
    flags.emplace_back("--cuda-host-only");
    return flags;
  }
  append(flags, arch_flags_for(setup, choice).value_or(Strings{}));
  if (!choice.is_assembled && accepts(setup, {"-fdevice-syntax-only"})) flags.emplace_back("-fdevice-syntax-only");
  return flags;
}

Step RealCommands::step_for(const Compilation& compilation, const GpuCodeChoice& choice) {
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
  append(argv, is_kernel ? kernel_flags(setup, choice) : probe_flags(untraced_flags(setup.flags)));

  if (setup.language == SourceKind::kCuda) {
    append(argv, {"-x", is_nvcc(setup.compiler) ? "cu" : "cuda"});
  } else if (setup.language != source_kind(compilation.source)) {
    append(argv, {"-x", setup.language == SourceKind::kC ? "c" : "c++"});
  }
  argv.push_back(compilation.source);
  Step step{"compiling " + base_name(compilation.source), command_in(system_, setup.dir, argv)};
  step.inputs = generated_;
  step.keeps_failure = true;
  return step;
}

Step RealCommands::compile(const Compilation& compilation, const std::string& object, const GpuCodeChoice& choice) {
  Step step = step_for(compilation, choice);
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

Step RealCommands::parse(const Compilation& compilation, const std::string& scratch, const GpuCodeChoice& choice) {
  const CompileSetup& setup = build_.graph.setups[compilation.setup];
  const bool makes_ptx = setup.language == SourceKind::kCuda && !any(setup.flags, [](const std::string& flag) {
                           return contains_any(flag, {"dlto", "lto_", "dlink-time-opt"});
                         });
  if (is_nvcc(setup.compiler) && (!makes_ptx || choice.is_assembled)) return compile(compilation, scratch, choice);
  Step step = step_for(compilation, choice);
  Strings& argv = step.command.argv;
  for (std::string& word : argv) {
    if (is_one_of(word, {"-dc", "--device-c"})) word = "-rdc=true";
    if (is_one_of(word, {"-dw", "--device-w"})) word = "-rdc=false";
  }
  append(argv, {is_nvcc(setup.compiler) ? "-ptx" : "-fsyntax-only", "-o", runner_.path(scratch)});
  return step;
}

Step RealCommands::list_headers(const Compilation& compilation) {
  Step step = step_for(compilation, {});
  remove_where(step.command.argv, [](const std::string& word) {
    return is_one_of(word, {"-dc", "--device-c", "-fdevice-syntax-only"});
  });
  step.command.argv.emplace_back("-M");
  if (!is_nvcc(build_.graph.setups[compilation.setup].compiler)) step.command.argv.emplace_back("-MG");
  return step;
}

}  // namespace csc
