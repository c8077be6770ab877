#include "gather/probes/extension.h"

#include <algorithm>
#include <climits>
#include <optional>
#include <string>
#include <vector>

#include "components/registry.h"
#include "gather/installations/metadata.h"
#include "gather/probes/gpu.h"
#include "gather/probes/nvcc_flags.h"
#include "gather/probes/runner.h"
#include "gather/toolchain/commands.h"
#include "gather/toolchain/toolchain.h"
#include "model/binary.h"
#include "model/build.h"
#include "model/command.h"
#include "model/facts/extension.h"
#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/facts/toolchain.h"
#include "model/kernel_flags.h"
#include "model/library_name.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "model/tool_output.h"
#include "model/torch.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kBindingSource = R"(#include <torch/extension.h>
at::Tensor csc_same(at::Tensor tensor) { return tensor; }
PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("same", &csc_same); }
)";

constexpr const char* kTensorKernelSource = R"(#include <torch/extension.h>
__global__ void csc_fill(float* out) { out[threadIdx.x] = 1; }
void csc_launch(at::Tensor tensor) { csc_fill<<<1, 1>>>(tensor.data_ptr<float>()); }
)";

constexpr const char* kCudaContextSource = "#include <ATen/cuda/CUDAContext.h>\n";

Flags flags_by_torch(const Strings& words) {
  Flags flags;
  for (const std::string& word : words) flags.push_back({word, Setting::fixed("torch's own flags")});
  return flags;
}

Flags torch_include_flags(const Request& request) {
  Strings dirs = request.torch->include_dirs;
  const Place& nvcc = request.build.kernels.compiler;
  if (!nvcc.empty()) dirs.push_back(path_join(cuda_home_of(nvcc.path), "include"));
  append(dirs, request.torch->later_include_dirs);
  Strings words;
  for (const std::string& dir : dirs) {
    if (dir != "/usr/include") words.push_back("-I" + dir);
  }
  return flags_by_torch(words);
}

// setup.py's arguments and what torch puts after them. Only a standard among those keeps torch from adding its own.
Flags with_closing_flags(const TorchPackage& torch, Flags arguments) {
  Strings words = {"-DTORCH_API_INCLUDE_EXTENSION_H", "-DTORCH_EXTENSION_NAME=csc_probe"};
  if (torch.rules.passes_abi && torch.abi == StringAbi::kOld) words.emplace_back("-D_GLIBCXX_USE_CXX11_ABI=0");
  if (torch.rules.passes_abi && torch.abi == StringAbi::kNew) words.emplace_back("-D_GLIBCXX_USE_CXX11_ABI=1");
  const bool has_standard = any(arguments, [](const Flag& flag) { return starts_with(flag.text, "-std="); });
  if (!has_standard && !torch.rules.standard.empty()) words.push_back("-std=" + torch.rules.standard);
  append(arguments, flags_by_torch(words));
  return arguments;
}

Step cxx_step(const System& system, const Request& request, const std::string& activity, const Strings& arguments) {
  Step step{activity, compiler_command(system, request, Language::kCxx)};
  append(step.command.argv, arguments);
  return step;
}

Step preprocessing(const System& system, const Request& request, const Runner& runner, const std::string& name,
                   const char* source) {
  // The list of headers is a small part of the preprocessor's whole output.
  Step step = cxx_step(system, request, "reading torch's headers",
                       {"-M", "-MF", runner.path(name + ".d"), runner.path(name + ".cpp")});
  step.sources = {{name + ".cpp", source}};
  step.products = {name + ".d"};
  return step;
}

std::string toolkit_library_dir(const System& system, const std::string& home) {
  if (!system.exists(home + "/lib64") && system.exists(home + "/lib")) return home + "/lib";
  return home + "/lib64";
}

Step runtime_link(const System& system, const Request& request, const Runner& runner, const std::string& library_dir) {
  Step step = cxx_step(system, request, "linking an extension", {"-shared", runner.path("empty.cpp")});
  append(step.command.argv, link_flags(request, runner.work_dir()));
  // Python links with its own library directory too, where conda may have the runtime.
  const std::string python_dir = dir_name(dir_name(request.torch->python_include_dir)) + "/lib";
  append(step.command.argv,
         {"-L" + library_dir, "-L" + python_dir, "-Wl,--no-as-needed", "-lcudart", "-o", runner.path("empty.so")});
  step.sources = {{"empty.cpp", "int csc_probe;\n"}};
  step.products = {"empty.so"};
  return step;
}

// A compiler that does not know torch's standard is a finding, and no broken compiler.
Toolchain toolchain_without_standard(const System& system, Request request) {
  remove_where(request.build.cxxflags,
               [](const Flag& flag) { return starts_with(flag.text, "-std=") && !flag.setting.can_be_changed(); });
  return query_toolchain(system, request);
}

void find_arch_source(const System& system, const Request& request, ExtensionFacts& facts, const Progress& progress) {
  const KernelBuild& kernels = request.build.kernels;
  facts.arch_list = {system.variable(kTorchArchList), Origin::named_in(Setting::variable(kTorchArchList))};
  if (!kernels.archs.empty()) facts.arch_list = {torch_arch_list(kernels.archs), kernels.archs[0].origin};
  if (any(kernels.flags, [](const Flag& flag) { return contains(flag.text, "arch"); })) {
    facts.arch_source = ArchSource::kFlags;
    return;
  }
  const bool is_native = facts.arch_list.path == "native" && request.torch->package.rules.takes_native;
  if (!facts.arch_list.empty() && !is_native) return;
  const DriverFacts driver =
      ask_driver(system, request.build.compiler, facts.nvcc.own_header, request.policy.probe_seconds, progress);
  facts.gpus = driver.gpus;
  facts.arch_source = driver.silence.empty() ? ArchSource::kGpus : ArchSource::kUnknown;
}

// conda keeps a toolkit's headers under targets/, where nvcc finds them and the C++ compiler does not.
Strings dirs_that_complete(const System& system, const Request& request, const ExtensionFacts& facts) {
  Strings dirs;
  if (!facts.nvcc.own_header.empty()) dirs.push_back(dir_name(facts.nvcc.own_header));
  append(dirs, request.torch->wheel_include_dirs);
  const std::string searched = path_join(cuda_home_of(request.build.kernels.compiler.path), "include");
  Strings completing;
  for (const char* header : {"cuda_runtime_api.h", "cublas_v2.h", "cusparse.h", "cusolverDn.h"}) {
    const auto has_header = [&](const std::string& dir) { return system.is_file(path_join(dir, header)); };
    if (has_header(searched)) continue;
    if (const std::string* dir = first(dirs, has_header)) add_once(completing, *dir);
  }
  return completing;
}

void note_cuda_headers(const System& system, const Request& request, const Runner& runner, ExtensionFacts& facts) {
  facts.completing_dirs = dirs_that_complete(system, request, facts);
  if (!facts.cuda_headers.passed()) return;
  for (const std::string& header : parse_depfile(system.read_text(runner.path("context.d")).value_or(""))) {
    if (base_name(header) != cuda_component().header || !facts.runtime_header.empty()) continue;
    facts.runtime_header = header;
    facts.runtime_header_version = claimed_version(system, cuda_component(), header);
  }
}

void note_runtime(const System& system, const std::string& library_dir, const Runner& runner, ExtensionFacts& facts) {
  for (const std::string& dir : {library_dir, dir_name(dir_name(facts.nvcc.own_header)) + "/lib"}) {
    const Strings names = system.list_dir(dir, "libcudart.so");
    if (facts.own_runtime.empty() && !names.empty()) facts.own_runtime = path_join(dir, names[0]);
  }
  const std::optional<ElfInfo> extension = try_read_elf(system, runner.path("empty.so"));
  if (!facts.link.passed() || !extension) return;
  for (const std::string& name : extension->needed) {
    if (link_name(name) == "cudart") facts.linked_runtime = name;
  }
}

// One architecture shows whether the headers compile, and the plain kernel is built for all.
Step tensor_kernel_step(const System& system, const Request& request, const ExtensionFacts& facts,
                        const Runner& runner) {
  const KernelBuild& kernels = request.build.kernels;
  Step step{"compiling torch's headers with " + facts.nvcc.title(), tool_command({facts.nvcc.compiler.path})};
  if (!kernels.host.empty()) append(step.command.argv, {"-ccbin", kernels.host.path});
  give_to_nvcc(system, without_outputs(given_kernel_flags(system, kernels, false)), step.command);
  const GpuArch* arch = first(kernels.archs, [&](const GpuArch& listed) {
    return has(facts.nvcc.known_archs, std::to_string(arch_number(listed.name)));
  });
  if (arch != nullptr) append(step.command.argv, arch_flags({{arch->name, false, true}}, false));
  append(step.command.argv,
         {"-w", "-Xcompiler", "-fsyntax-only", "-c", runner.path("tensor.cu"), "-o", runner.path("tensor.o")});
  step.sources = {{"tensor.cu", kTensorKernelSource}};
  return step;
}

}  // namespace

Request with_torch_flags(Request request) {
  const TorchPackage& torch = request.torch->package;
  const Flags includes = torch_include_flags(request);
  Flags cxxflags;
  Flags arguments;
  for (const Flag& flag : request.build.cxxflags) {
    if (flag.setting.kind == Setting::Kind::kOption) {
      arguments.push_back(flag);
    } else {
      cxxflags.push_back(flag);
    }
  }
  append(cxxflags, flags_by_torch({"-fPIC"}));
  append(cxxflags, includes);
  append(cxxflags, with_closing_flags(torch, arguments));
  request.build.cxxflags = cxxflags;

  Flags& nvcc_flags = request.build.kernels.flags;
  nvcc_flags = with_closing_flags(torch, nvcc_flags);
  prepend(nvcc_flags, flags_by_torch({"--compiler-options", "-fPIC"}));
  prepend(nvcc_flags, flags_by_torch(torch.rules.nvcc_flags));
  prepend(nvcc_flags, includes);
  return request;
}

ExtensionFacts survey_extension(const System& system, const Request& request, const Progress& progress) {
  const Request whole = with_torch_flags(request);
  Runner runner(system, Caching::kOn, request.policy.probe_seconds, progress);
  ExtensionFacts facts;
  facts.work_dir = runner.work_dir();
  facts.toolchain = toolchain_without_standard(system, whole);
  const Place& nvcc = request.build.kernels.compiler;
  if (!nvcc.empty() && !system.find_program(nvcc.path).empty())
    facts.nvcc = find_cuda_compiler(system, whole, {}, runner);
  find_arch_source(system, request, facts, progress);

  StepResult version{{"asking the C++ compiler for its version",
                      tool_command({request.build.compiler[0], "-dumpfullversion", "-dumpversion"})}};
  facts.headers.step = preprocessing(system, whole, runner, "extension", kBindingSource);
  std::vector<StepResult*> steps = {&version, &facts.headers};
  const std::string library_dir = toolkit_library_dir(system, cuda_home_of(nvcc.path));
  if (!facts.nvcc.compiler.empty()) {
    facts.cuda_headers.step = preprocessing(system, whole, runner, "context", kCudaContextSource);
    facts.link.step = runtime_link(system, whole, runner, library_dir);
    append(steps, {&facts.cuda_headers, &facts.link});
  }
  runner.run(steps);

  if (version.passed()) facts.version_for_torch = leading_version(trim(version.outcome.output));
  if (!facts.nvcc.compiler.empty()) {
    note_cuda_headers(system, request, runner, facts);
    note_runtime(system, library_dir, runner, facts);
  }
  return facts;
}

void compile_extension(const System& system, const Request& request, ExtensionFacts& facts, const Progress& progress) {
  const Request whole = with_torch_flags(request);
  // nvcc needs over a minute for these headers on a slow machine, where any other step needs seconds.
  constexpr int kTimesTheLimit = 5;
  const int seconds = std::min(request.policy.probe_seconds, INT_MAX / kTimesTheLimit) * kTimesTheLimit;
  Runner runner(system, Caching::kOn, seconds, progress);
  facts.compile_dir = runner.work_dir();
  facts.cxx_compile.step = cxx_step(system, whole, "compiling torch's headers with " + facts.toolchain.description,
                                    {"-fsyntax-only", runner.path("binding.cpp")});
  facts.cxx_compile.step.sources = {{"binding.cpp", kBindingSource}};
  std::vector<StepResult*> steps = {&facts.cxx_compile};
  if (request.torch->other_nvcc.empty()) {
    facts.nvcc_compile.step = tensor_kernel_step(system, whole, facts, runner);
    prepend(steps, {&facts.nvcc_compile});  // it takes longest
  }
  runner.run(steps);
}

}  // namespace csc
