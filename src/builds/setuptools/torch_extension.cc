// The build that setuptools and torch's BuildExtension make of this environment's variables.
//
// torch reads none of CMake's variables, so the request keeps only what our options say. Each of those stands in for
// the variable that torch has for it.

#include <string>

#include "builds/job.h"
#include "builds/project.h"
#include "builds/setuptools/torch_package.h"
#include "builds/spelling.h"
#include "components/python/environment.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/installations/system_inspector.h"
#include "gather/python/read_environment.h"
#include "gather/toolchain/flag_files.h"
#include "model/build.h"
#include "model/code.h"
#include "model/facts/gpu.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/torch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool is_our_option(const Setting& setting) { return setting.kind == Setting::Kind::kOption; }

Place first_set_variable(const System& system, const Strings& names) {
  for (const std::string& name : names) {
    const std::string value = system.variable(name);
    if (!value.empty()) return {value, Origin::named_in(Setting::variable(name))};
  }
  return {};
}

// torch follows no symlink on the way, and looks no further if its first guess has no nvcc.
Place nvcc_for_torch(const System& system, const Request& base) {
  const Place& named = base.build.kernels.compiler;
  if (is_our_option(named.origin.setting)) {
    const std::string path = system.find_program(named.path);
    if (!ends_with(path, "/bin/nvcc")) throw UserError("with --python, --cudacxx names the bin/nvcc of a toolkit");
    return {path, named.origin};
  }
  Place home = base.hints_for(cuda_component()).root;
  if (!is_our_option(home.origin.setting)) home = first_set_variable(system, {"CUDA_HOME", "CUDA_PATH"});
  if (const std::string on_path = system.find_program(kNvccProgram); home.empty() && !on_path.empty())
    home = {dir_name(dir_name(on_path)), Origin::named_in(Setting::variable("PATH"))};
  if (home.empty() && system.exists("/usr/local/cuda"))
    home = {"/usr/local/cuda", Origin::by_search(Setting::fixed("torch's default"))};
  if (home.empty()) return {};
  return {path_join(system.absolute_path(home.path), "bin/nvcc"), home.origin};
}

KernelBuild kernels_for_torch(const System& system, const Request& base) {
  const KernelBuild& given = base.build.kernels;
  KernelBuild kernels;
  kernels.compiler = nvcc_for_torch(system, base);
  kernels.host = given.host;
  if (!is_our_option(given.host.origin.setting)) kernels.host = first_set_variable(system, {"CC"});
  kernels.archs = given.archs;
  remove_where(kernels.archs, [](const GpuArch& arch) { return !is_our_option(arch.origin.setting); });
  kernels.flags = given.flags;
  remove_where(kernels.flags, [](const Flag& flag) { return !is_our_option(flag.setting); });
  kernels.links = false;  // the C++ compiler does
  return kernels;
}

// With ninja, torch gives C++ files the flags of the C compiler. So did setuptools itself before 72.2.
Flags cxx_flags_for_torch(const System& system, const PythonEnvironment& python, const Request& base, bool has_ninja) {
  const Distribution* setuptools =
      first(python.distributions, [](const Distribution& distribution) { return distribution.name == "setuptools"; });
  const bool has_old_setuptools = setuptools != nullptr && compare(leading_version(setuptools->version), {{72, 2}}) < 0;
  Flags flags;
  for (const char* name : {has_ninja || has_old_setuptools ? "CFLAGS" : "CXXFLAGS", "CPPFLAGS"})
    append(flags, parse_flags(system, system.variable(name), Setting::variable(name)));
  for (const Flag& flag : base.build.cxxflags) {
    if (is_our_option(flag.setting)) flags.push_back(flag);
  }
  return flags;
}

void add_include_dirs(const System& system, const PythonEnvironment& python, TorchBuild& build) {
  const TorchPackage& torch = build.package;
  Strings roots = {path_join(torch.dir, "include")};
  if (torch.rules.is_from_conda) prepend(roots, {dir_name(python.include_dir)});
  for (const std::string& root : roots) append(build.include_dirs, {root, path_join(root, "torch/csrc/api/include")});

  const Place more = first_set_variable(system, {"CUDA_INC_PATH"});
  if (torch.rules.reads_include_variable && !more.empty()) build.later_include_dirs.push_back(more.path);
  const Place cudnn = first_set_variable(system, {"CUDNN_HOME", "CUDNN_PATH"});
  if (!cudnn.empty()) build.later_include_dirs.push_back(path_join(cudnn.path, "include"));
  build.python_include_dir = python.include_dir;
  build.later_include_dirs.push_back(python.include_dir);

  for (const std::string& dir : python.wheel_library_dirs())
    build.wheel_include_dirs.push_back(dir_name(dir) + "/include");
}

// People set PYTORCH_NVCC to put a compiler cache in front of the same nvcc, which changes nothing for us.
std::string other_nvcc_command(const System& system, const Place& nvcc) {
  std::string command = system.variable("PYTORCH_NVCC");
  const Strings words = split(command, " ");
  if (words.empty() || system.same_file(system.find_program(words.back()), nvcc.path)) return "";
  return command;
}

Request extension_request(const System& system, const PythonEnvironment& python, const TorchPackage& torch,
                          const Request& base) {
  const bool has_ninja = !system.find_program("ninja").empty();
  Request request = base;
  request.build.kernels = kernels_for_torch(system, base);
  request.build.cxxflags = cxx_flags_for_torch(system, python, base, has_ninja);
  request.build.shared = true;
  add_requirement(request, nvcc_component().name, false);
  // Other components then come from the toolkit of that nvcc. A root that torch ignores may still hold a fix.
  Place& root = request.search.hints[cuda_component().name].root;
  if (!root.empty()) request.search.hints[nvcc_component().name].root = root;
  root = {};

  TorchBuild& build = request.torch.emplace();
  build.package = torch;
  add_include_dirs(system, python, build);
  build.bounds_compiler = !torch.is_built_from_source &&
                          !is_one_of(system.variable("TORCH_DONT_CHECK_COMPILER_ABI"), {"ON", "1", "YES", "TRUE", "Y"});
  if (has_ninja && torch.rules.reads_nvcc_variable)
    build.other_nvcc = other_nvcc_command(system, request.build.kernels.compiler);
  return request;
}

Finding no_torch(const PythonEnvironment& python) {
  Finding finding{
      Code::kComponentNotFound, Severity::kError, {kTorchRow}, "torch is not installed in this environment"};
  finding.evidence = {{"python", python.executable}, {"searched", join(python.sites, ", ")}};
  finding.fixes = {shell_quote(python.executable) + " -m pip install torch"};
  return finding;
}

Finding torch_without_cuda(const TorchPackage& torch) {
  Finding finding{Code::kComponentNotFound,
                  Severity::kError,
                  {kTorchRow},
                  torch.title() + " was built without CUDA, so no CUDA extension can be built for it"};
  finding.evidence = {{"proof", "it names no CUDA release", path_join(torch.dir, "version.py")},
                      {"effect", "torch says that CUDA_HOME is not set, even if it is"}};
  finding.fixes = {"install a build of torch for your CUDA in its place"};
  return finding;
}

Job read_torch_extension(const System& system, const ProjectRequest& project, const Request& base) {
  if (!base.build.sysroot.empty()) throw UserError("check --python is about this machine, and takes no --sysroot");
  const SystemInspector files(system);
  const PythonEnvironment python = read_python_environment(system, files, project.dir);
  Job job{base, {}, {}, {}};
  job.base.build_system = setuptools_build();

  ComponentReport row = project_row(kTorchRow, Status::kFail, "");
  row.kind = RowKind::kPackage;
  const std::string dir = python.package_dir("torch");
  if (dir.empty() || !system.exists(path_join(dir, "__init__.py"))) {
    job.findings = {no_torch(python)};
    // An editable install is found by code in a .pth file.
    if (any(python.distributions, [](const Distribution& distribution) { return distribution.name == "torch"; })) {
      job.findings = {};
      row.status = Status::kUnknown;
      row.reason = "it is installed in a way that only Python can follow; put its directory's parent on PYTHONPATH";
    }
  } else {
    const TorchPackage torch = read_torch_package(system, dir);
    row.version = torch.version;
    row.library = {dir, {}};
    if (torch.cuda.known() && !torch.is_for_rocm) {
      job.builds = {extension_request(system, python, torch, job.base)};
      return job;
    }
    if (torch.is_for_rocm || !torch.version.known()) {
      row.status = Status::kUnknown;
      row.reason = torch.is_for_rocm ? "it is for ROCm, which we do not check" : "we cannot read its version.py";
    } else {
      job.findings = {torch_without_cuda(torch)};
    }
  }
  job.rows = {row};
  // The components that were named beside --python are still checked.
  if (!base.requirements.empty()) job.builds = {base};
  return job;
}

}  // namespace

BuildReader torch_extension_reader() { return {"python", read_torch_extension}; }

}  // namespace csc
