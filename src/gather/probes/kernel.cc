#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gather/probes/gpu.h"
#include "gather/probes/nvcc_flags.h"
#include "gather/probes/runner.h"
#include "gather/toolchain/commands.h"
#include "model/build.h"
#include "model/command.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/probe_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// <cmath> is where a toolkit's declarations clash with a newer glibc's, and <functional> where it misreads a newer
// GCC's.
constexpr const char* kKernelSource = R"(#include <cuda_runtime.h>
#include <cmath>
#include <functional>
__global__ void csc_fill(float* out) { out[threadIdx.x] = sqrtf(out[0]); }
int main(int argc, char**) {
  cudaDeviceProp properties;
  if (argc > 9 && cudaGetDeviceProperties(&properties, 0) == cudaSuccess) csc_fill<<<1, 1>>>(0);
  return 0;
}
)";

using KernelOptions = std::vector<KernelOption>;

// Some releases of Clang exit with 0 from a dry run whatever they find.
std::string dry_run_refusal(const StepResult& result) {
  if (result.outcome.ok()) return line_with(result.outcome.output, {": error: "});
  const std::string fatal = line_with(result.outcome.output, {"fatal   :", ": error: "});
  return fatal.empty() ? failure_line(result.outcome) : fatal;
}

// What nvcc plans to put into the object file: "--image3=kind=elf,sm=80,", or "--image=profile=sm_80," in old releases.
std::vector<GpuArch> planned_archs(const std::string& plan) {
  std::vector<GpuArch> archs;
  for (const std::string& word : split(plan, " \"\n")) {
    if (!starts_with(word, "--image")) continue;
    std::string name = before(after(word, ",sm="), ",");
    if (name.empty()) name = after(before(after(word, "profile="), ","), "_");
    const bool is_ptx = contains_any(word, {"=kind=ptx,", "=profile=compute_"});
    if (!name.empty()) add_arch(archs, {name, !is_ptx, is_ptx});
  }
  sort_by(archs, [](const GpuArch& arch) { return arch_number(arch.name); });
  return archs;
}

std::vector<GpuArch> archs_in_all(const KernelOptions& options) {
  std::vector<GpuArch> archs;
  for (const KernelOption& option : options) {
    for (const GpuArch& arch : archs_in(option)) add_arch(archs, arch);
  }
  return archs;
}

KernelOptions without_archs(KernelOptions options) {
  remove_where(options, [](const KernelOption& option) { return option.names_archs(); });
  return options;
}

class KernelProbe {
 public:
  KernelProbe(const System& system, KernelFacts& facts, const Request& request, Runner& runner, Progress progress)
      : system_(system),
        facts_(facts),
        request_(request),
        runner_(runner),
        progress_(std::move(progress)),
        is_clang_(!facts.clang.empty()) {}

  void run() {
    choose_added_flags();
    choose_options();
    facts_.dry_run = dry_run(as_given_);
    if (!dry_run_refusal(facts_.dry_run).empty()) drop_rejected_archs();
    note_archs();
    facts_.command = command(as_given_);

    if (request_.build.kernels.judges_only_flags && !facts_.dry_run.failed()) return;
    compile();
    if (facts_.compile.failed()) try_unforced();
    // Code for link-time optimisation is linked with other flags than it is compiled with, which we do not know.
    const bool needs_other_flags = any(
        options_, [](const KernelOption& option) { return option.names_archs() && contains(option.value, "lto_"); });
    if (facts_.compile.passed() && request_.build.kernels.links && !needs_other_flags) link();
  }

 private:
  void choose_added_flags() {
    if (is_clang_ && !facts_.toolkit.origin.is_flag()) {
      // conda keeps the headers under targets/, and the tools at the top.
      const std::string base = dir_name(dir_name(facts_.own_header));
      const bool is_plain = system_.is_file(path_join(facts_.toolkit.path, "include/cuda_runtime_api.h"));
      facts_.added_flags = {"--cuda-path=" + (is_plain ? facts_.toolkit.path : base)};
      if (!is_plain) facts_.added_flags.push_back("-B" + path_join(facts_.toolkit.path, "bin"));
    }
    if (!facts_.header.empty() && !system_.same_file(facts_.header.path, facts_.own_header) &&
        !facts_.header.origin.is_flag()) {
      facts_.added_flags.push_back("-I" + dir_name(facts_.header.path));
    }
  }

  void choose_options() {
    const KernelBuild& kernels = request_.build.kernels;
    options_ = kernel_options(facts_.flags);
    as_given_ = kernel_options(given_kernel_flags(system_, kernels, is_clang_));
    // An options file is passed by its name, unless we must leave out some of what it holds.
    Flags in_files = facts_.flags;
    remove_where(in_files, [&](const Flag& flag) { return !has(facts_.option_files, flag.setting.file); });
    if (flag_words(without_outputs(in_files)) != flag_words(in_files)) as_given_ = options_;

    const auto is_native = [](const GpuArch& arch) { return arch.name == "native"; };
    if (any(kernels.archs, is_native) || any(archs_in_all(options_), is_native)) look_for_gpus();
    for (const GpuArch& entry : kernels.archs) {
      for (const GpuArch& arch : expanded(entry)) {
        append(options_, options_for(arch));
        append(as_given_, options_for(arch));
      }
    }
    facts_.requested = archs_in_all(options_);
  }

  void look_for_gpus() {
    const DriverFacts driver =
        ask_driver(system_, {facts_.host.path}, facts_.header.path, request_.policy.probe_seconds, progress_);
    for (const Gpu& gpu : driver.gpus) add_once(gpus_, std::to_string(gpu.capability));
    facts_.lacks_gpu = gpus_.empty() && driver.silence.empty();
  }

  // CMake spells "all" and "native" out for a compiler that does not know them.
  [[nodiscard]] std::vector<GpuArch> expanded(const GpuArch& entry) const {
    if (arch_number(entry.name) != 0) return {entry};
    const bool is_native = entry.name == "native";
    if (is_native && facts_.lacks_gpu) return {};
    if (!is_clang_ && compare(facts_.version, {{11, is_native ? 6 : 5}}) >= 0) return {entry};
    std::vector<GpuArch> archs;
    for (const std::string& name : is_native ? gpus_ : facts_.known_archs)
      archs.push_back({name, true, false, entry.origin});
    return archs;
  }

  [[nodiscard]] KernelOptions options_for(const GpuArch& arch) const {
    Flags flags;
    for (const std::string& word : arch_flags({arch}, is_clang_)) flags.push_back({word, {}});
    KernelOptions options = kernel_options(flags);
    for (KernelOption& option : options) option.origin = arch.origin;
    return options;
  }

  [[nodiscard]] Command command(const KernelOptions& options) const {
    Command result = tool_command({facts_.compiler.path});
    const Flags flags = flags_of_options(options);
    if (is_clang_) {
      append(result.argv, probe_flags(without_outputs(flags)));
      // Clang's default is older than a new toolkit knows, and CMake too tries others.
      const bool has_archs = any(options, [](const KernelOption& option) { return option.names_archs(); });
      if (!has_archs && facts_.version.at(0) >= 10) append(result.argv, arch_flags({{"75"}}, true));
    } else {
      const Place& host = request_.build.kernels.host;
      if (!host.empty()) append(result.argv, {"-ccbin", host.path});
      give_to_nvcc(system_, without_outputs(flags), result);
    }
    append(result.argv, facts_.added_flags);
    if (!request_.build.sysroot.empty()) append(result.argv, for_host("--sysroot=" + request_.build.sysroot));
    result.argv.emplace_back("-w");
    return result;
  }

  [[nodiscard]] Strings for_host(const std::string& flag) const {
    return is_clang_ ? Strings{flag} : Strings{"-Xcompiler", flag};
  }

  [[nodiscard]] Step compile_step(const KernelOptions& options) const {
    Step step{"compiling a kernel with " + facts_.title(), command(options), {{"kernel.cu", kKernelSource}}};
    append(step.command.argv, {"-c", runner_.path("kernel.cu"), "-o", runner_.path("kernel.o")});
    return step;
  }

  // The compiler judges its flags and starts none of its tools.
  StepResult dry_run(const KernelOptions& options) {
    StepResult result{compile_step(options)};
    // With several threads, nvcc's dry run looks for the output of tools that it has not started.
    const bool has_threads = any(options, [](const KernelOption& option) {
      return option.name == "--threads" ||
             (starts_with(option.name, "-t") && (option.name.size() == 2 || to_number(option.name.substr(2))));
    });
    if (has_threads && !is_clang_) result.step.command.argv.emplace_back("--threads=1");
    result.step.command.argv.emplace_back(is_clang_ ? "-###" : "--dryrun");
    runner_.run({&result});
    return result;
  }

  // The compiler stops at the first that it refuses, so they are given back to it one by one.
  void drop_rejected_archs() {
    const std::string other_refusal = dry_run_refusal(dry_run(without_archs(options_)));
    const auto refusal_of = [&](const KernelOptions& options) {
      const std::string line = dry_run_refusal(dry_run(options));
      return line == other_refusal ? "" : line;
    };
    std::map<size_t, std::string> refusals;
    std::vector<size_t> left_out = order_of_trials();
    for (const size_t index : order_of_trials()) {
      remove_where(left_out, [&](size_t other) { return other == index; });
      const std::string line = refusal_of(options_without(left_out));
      if (line.empty()) continue;
      left_out.push_back(index);
      refusals[index] = line;
    }
    if (refusals.empty()) return;

    for (const auto& [index, line] : refusals) {
      facts_.rejected.push_back({options_[index].origin, archs_in(options_[index]), line});
      for (const GpuArch& arch : facts_.rejected.back().archs) {
        KernelOptions alone = without_archs(options_);
        append(alone, options_for({arch.name}));
        // Another flag may rule out every -gencode, as -dlto does. The complaint then names no architecture.
        if (!has(facts_.unknown_archs, arch.name) && contains(refusal_of(alone), "_" + arch.name))
          facts_.unknown_archs.push_back(arch.name);
      }
    }
    facts_.with_all_archs = facts_.dry_run;
    facts_.with_all_archs.step = compile_step(as_given_);
    as_given_ = options_ = options_without(left_out);
    facts_.dry_run = dry_run(options_);
  }

  // The last -arch goes first, since it overrules the earlier ones and a -code needs it.
  [[nodiscard]] std::vector<size_t> order_of_trials() const {
    std::vector<size_t> order;
    for (size_t i = 0; i < options_.size(); ++i) {
      if (options_[i].kind == KernelOption::Kind::kArch) {
        order.insert(order.begin(), i);
      } else if (options_[i].names_archs()) {
        order.push_back(i);
      }
    }
    return order;
  }

  [[nodiscard]] KernelOptions options_without(const std::vector<size_t>& left_out) const {
    KernelOptions kept;
    for (size_t i = 0; i < options_.size(); ++i) {
      if (!has(left_out, i)) kept.push_back(options_[i]);
    }
    return kept;
  }

  void note_archs() {
    const std::vector<GpuArch> named = archs_in_all(options_);
    if (named.empty()) return;
    facts_.archs = planned_archs(facts_.dry_run.outcome.output);
    for (GpuArch& arch : facts_.archs) {
      const GpuArch* same = first(named, [&](const GpuArch& other) { return other.name == arch.name; });
      arch.origin = (same == nullptr ? named.back() : *same).origin;
    }
    if (facts_.archs.empty()) facts_.archs = named;
  }

  void compile() {
    const Step plain = compile_step(as_given_);
    Step& step = facts_.compile.step = plain;
    step.products = {"kernel.o"};
    // nvcc's own list of dependencies lacks the headers that only the code which it generates includes.
    const bool may_take_other_headers = any(facts_.flags, [](const Flag& flag) {
      return contains_any(flag.text, {"-I", "-isystem", "-iquote", "--include"});
    });
    if (may_take_other_headers) append(step.command.argv, for_host("-H"));
    runner_.run({&facts_.compile});
    if (may_take_other_headers) note_headers_read(system_, facts_, facts_.compile.outcome.output);
    step.command = plain.command;
  }

  // The toolkit then says whether the host compiler is one that it supports.
  void try_unforced() {
    KernelOptions options = options_;
    remove_where(options,
                 [](const KernelOption& option) { return ends_with(option.name, "-allow-unsupported-compiler"); });
    if (options.size() == options_.size()) return;
    facts_.unforced.step = compile_step(options);
    facts_.unforced.step.products = {"kernel.o"};
    runner_.run({&facts_.unforced});
  }

  void link() {
    KernelOptions options = as_given_;
    remove_where(options, [](const KernelOption& option) {
      return is_one_of(option.name, {"-dc", "--device-c", "-dw", "--device-w"});
    });
    Step& step = facts_.link.step;
    step = {"linking a kernel", command(options), {}, {"kernel.o"}, {"kernel"}};
    append(step.command.argv, {runner_.path("kernel.o"), "-o", runner_.path("kernel")});
    if (is_clang_) {
      const std::string base = dir_name(dir_name(facts_.own_header));
      append(step.command.argv, {"-L" + base + "/lib64", "-L" + base + "/lib", "-lcudart_static", "-lstdc++", "-lm",
                                 "-ldl", "-lrt", "-pthread"});
    }
    runner_.run({&facts_.link});
  }

  const System& system_;
  KernelFacts& facts_;
  const Request& request_;
  Runner& runner_;
  Progress progress_;
  bool is_clang_;
  KernelOptions options_;   // with those of option files in the files' place
  KernelOptions as_given_;  // what the compiler gets
  Strings gpus_;            // their architectures, if "native" asks for them
};

}  // namespace

KernelFacts probe_kernels(const System& system, const Request& request, const Place& cuda_header,
                          const Progress& progress) {
  Runner runner(system, Caching::kOn, request.policy.probe_seconds, progress);
  KernelFacts facts = find_cuda_compiler(system, request, cuda_header, runner);
  facts.work_dir = runner.work_dir();
  const bool lacks_toolkit = !facts.clang.empty() && facts.toolkit.empty();
  if (!facts.compiler.empty() && !lacks_toolkit && !request.policy.locate_only)
    KernelProbe(system, facts, request, runner, progress).run();
  return facts;
}

}  // namespace csc
