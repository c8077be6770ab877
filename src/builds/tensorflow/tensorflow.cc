#include <cstddef>
#include <string>
#include <vector>

#include "builds/job.h"
#include "builds/profile.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "builds/tensorflow/bazelrc.h"
#include "builds/tensorflow/hermetic.h"
#include "builds/tensorflow/variables.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "model/build.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/macros.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kTensorFlowConfig = ".tf_configure.bazelrc";

Version tensorflow_release(const System& system, const std::string& dir) {
  const Macros macros = parse_macros(system.read_text(path_join(dir, "tensorflow/core/public/version.h")).value_or(""));
  Version version =
      leading_version(expand_macro(macros, "TF_MAJOR_VERSION") + "." + expand_macro(macros, "TF_MINOR_VERSION"));
  for (const char* file : {"tensorflow/tf_version.bzl", "tensorflow/tensorflow.bzl"}) {
    if (version.known()) break;
    for (const std::string& line : system.read_lines(path_join(dir, file))) {
      if (starts_with_any(line, {"TF_VERSION = ", "VERSION = "})) version = leading_version(after(line, "\""));
    }
  }
  return version.first(2);
}

bool is_hermetic_build(const RepositoryVariables& variables, const Version& release) {
  return !variables.first_of({"HERMETIC_CUDA_VERSION", "LOCAL_CUDA_PATH"}).empty() || compare(release, {{2, 17}}) > 0;
}

// How a line must start so that, at the end of .tf_configure.bazelrc, its variable beats the present value. Old
// releases of Bazel lack --repo_env.
std::string start_of_winning_line(const BazelOptions& bazel, const Strings& arguments, bool hermetic) {
  std::string command = "build";
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (starts_with(arguments[i], "--config=")) command = "build:" + after(arguments[i], "=");
    if (i > 0 && arguments[i - 1] == "--config") command = "build:" + arguments[i];
  }
  const bool has_repo_env = any(bazel.options, [](const Flag& flag) { return starts_with(flag.text, "--repo_env="); });
  return command + (hermetic || has_repo_env ? " --repo_env" : " --action_env");
}

class TensorFlowReader {
 public:
  TensorFlowReader(const System& system, const BazelOptions& bazel, const RepositoryVariables& variables,
                   const Version& release, Job& job)
      : system_(system), bazel_(bazel), variables_(variables), release_(release), job_(job), request_(job.base) {}

  void run() {
    read_compiler();
    const bool wants_cuda = any(bazel_.configs,
                                [](const std::string& name) {
                                  return is_one_of(name, {"cuda", "cuda_clang", "cuda_nvcc", "using_cuda"});
                                }) ||
                            is_on("TF_NEED_CUDA");
    if (wants_cuda) read_cuda();
    if (!wants_cuda) job_.rows.push_back(project_row("its CUDA", Status::kSkipped, "off; --config=cuda turns it on"));
    read_system_libraries();
    job_.rows.insert(job_.rows.begin(), apply_own_profile());
    if (!request_.requirements.empty()) job_.builds = {request_};
  }

 private:
  // Returns the report's line about TensorFlow itself.
  ComponentReport apply_own_profile() {
    ComponentReport row = project_row("TensorFlow", Status::kUnknown, "");
    row.version = release_;
    const Profile* profile =
        first(built_in_profiles(), [&](const Profile& known) { return known.name == "tensorflow-" + release_.text(); });
    if (profile != nullptr) {
      apply_profile(*profile, request_, true);
      row.status = Status::kPass;
    } else if (release_.known()) {
      row.reason = "we have no profile of this release";
    } else {
      row.reason = "its release, and so what that needs, is not known without the checkout";
    }
    return row;
  }

  [[nodiscard]] Place variable(const Strings& names) const { return variables_.first_of(names); }

  [[nodiscard]] bool is_on(const std::string& name) const { return variables_.is_on(name); }

  [[nodiscard]] bool uses_clang() const { return is_on("TF_CUDA_CLANG") || has(bazel_.configs, "cuda_clang"); }

  void read_compiler() {
    const bool clang_is_host = uses_clang() || is_on("TF_NVCC_CLANG");
    if (clang_is_host) {
      host_ = variable({"CLANG_CUDA_COMPILER_PATH", "CLANG_COMPILER_PATH"});
    } else {
      host_ = variable({"GCC_HOST_COMPILER_PATH", "CLANG_COMPILER_PATH", "CC"});
    }
    if (host_.empty())
      host_ = {clang_is_host ? "clang" : "gcc",
               Origin::by_toolchain(Setting::fixed("TensorFlow's default, from PATH"))};
    request_.build.compiler = {host_.path};
    request_.build.compiler_setting = host_.origin.setting;
    request_.build.cxxflags.clear();
    const Setting by_bazel = Setting::fixed("Bazel");
    request_.build.ldflags = {{"-Wl,--no-as-needed", by_bazel}, {"-lstdc++", by_bazel}, {"-lm", by_bazel}};
    // TensorFlow's toolchain defines it in its usual mode, -c opt.
    if (!has(bazel_.configs, "dbg")) request_.build.cxxflags = {{"-DNDEBUG", by_bazel}};
    for (const Flag& option : bazel_.options) {
      const Flag flag{after(option.text, "="),
                      Setting::option(before(option.text, "=")).in_file(option.setting.file, option.setting.line)};
      if (starts_with_any(option.text, {"--copt=", "--cxxopt="}) &&
          !starts_with_any(flag.text, {"-nvcc_options", "--cuda-", "-Xcuda"}))
        request_.build.cxxflags.push_back(flag);
      if (starts_with(option.text, "--linkopt=")) request_.build.ldflags.push_back(flag);
    }
  }

  void require(const Component& component, const std::string& version_variable = "") {
    const Place version = variable({version_variable});
    if (version.empty()) {
      add_requirement(request_, component.name, false);
      return;
    }
    const Version release = leading_version(version.path).first(component.version_parts);
    if (!release.known())
      throw UserError(version.origin.setting.text() + " is '" + version.path + "', which is not a version");
    add_requirement(request_, component.name + "==" + release.text(), false).required_by =
        version.origin.setting.text();
  }

  void read_system_libraries() {
    for (const Component& component : catalog()) {
      if (component.tensorflow.use != TensorFlowUse::kIfSystemLibrary) continue;
      if (contains(variable({"TF_SYSTEM_LIBS"}).path, component.name)) {
        require(component);
      } else {
        job_.rows.push_back(project_row("its " + component.title, Status::kSkipped,
                                        "TensorFlow builds its own, unless TF_SYSTEM_LIBS names it"));
      }
    }
  }

  // Whether a build with CUDA takes the component from this machine.
  [[nodiscard]] bool uses(const TensorFlowNames& names, bool hermetic) const {
    switch (names.use) {
      case TensorFlowUse::kAlways:
        return true;
      case TensorFlowUse::kIfReleaseKnown:
        return release_.known();
      case TensorFlowUse::kUnlessHermetic:
        return !hermetic || !variable({names.local_variable}).empty();
      case TensorFlowUse::kIfNamed:
        return !variable({hermetic ? names.local_variable : names.version_variable}).empty() &&
               !has(bazel_.configs, names.config);
      case TensorFlowUse::kIfSwitchedOn:
        return is_on(names.switch_variable) || has(bazel_.configs, names.config);
      case TensorFlowUse::kIfSystemLibrary:
      case TensorFlowUse::kNever:
        break;
    }
    return false;
  }

  void set_root(const std::string& name, const Place& root) {
    // --root beats the file, but TensorFlow reads none of our other hints.
    Hints& hints = request_.search.hints[name];
    if (hints.root.origin.setting.kind == Setting::Kind::kOption) return;
    hints = {};
    hints.root = root;
  }

  // Returns whether the build takes CUDA from this machine.
  bool read_locations(bool hermetic) {
    request_.search.prefixes.clear();
    for (const Component& component : catalog()) {
      const TensorFlowNames& names = component.tensorflow;
      set_root(component.name, variable({hermetic ? names.local_variable : names.root_variable}));
    }
    if (hermetic) return !variable({cuda_component().tensorflow.local_variable}).empty();
    const Place paths = variable({"TF_CUDA_PATHS"});
    for (const std::string& pattern : split(paths.path, ",")) {
      for (const std::string& dir : system_.matching_paths(trim(pattern)))
        request_.search.prefixes.push_back({dir, paths.origin});
    }
    request_.search.only_prefixes = !request_.search.prefixes.empty();

    return true;
  }

  [[nodiscard]] std::vector<GpuArch> capabilities(bool hermetic) const {
    Strings names = {"TF_CUDA_COMPUTE_CAPABILITIES"};
    if (hermetic) prepend(names, {"HERMETIC_CUDA_COMPUTE_CAPABILITIES"});
    const Place list = variable(names);
    std::vector<GpuArch> archs = parse_archs(list.path, list.origin);
    // Of a list of plain numbers, the newest also gets PTX.
    if (contains(list.path, ".") && !archs.empty()) archs.back().ptx = true;
    return archs;
  }

  void read_cuda() {
    const bool hermetic = is_hermetic_build(variables_, release_);
    if (hermetic) judge_hermetic_settings(system_, variables_, capabilities(hermetic), job_);
    if (!read_locations(hermetic)) return;
    for (const Component& component : catalog()) {
      const TensorFlowNames& names = component.tensorflow;
      // A hermetic build reads only an add-on's version.
      if (uses(names, hermetic)) require(component, !hermetic || component.is_addon ? names.version_variable : "");
    }
    require(nvcc_component());
    const bool by_clang = uses_clang() && !is_on("TF_NVCC_CLANG") && !has(bazel_.configs, "cuda_nvcc");
    KernelBuild& kernels = request_.build.kernels;
    kernels = {};
    kernels.links = false;
    if (by_clang) {
      kernels.compiler = host_;
    } else {
      kernels.host = host_;
    }
    kernels.archs = capabilities(hermetic);
  }

  const System& system_;
  const BazelOptions& bazel_;
  const RepositoryVariables& variables_;
  Version release_;
  Job& job_;
  Request request_;
  Place host_;
};

// `pasted` are the lines of a fix.
Job tensorflow_job(const System& system, const ProjectRequest& project, const Request& base, const Strings& pasted) {
  const std::string& dir = project.dir;
  const std::string file = expected_file(system, "--tensorflow", dir, kTensorFlowConfig, "run ./configure first");
  const BazelOptions bazel = read_bazel_options(
      system, dir, {dir == "." ? ".bazelrc" : path_join(dir, ".bazelrc"), file}, project.arguments, pasted);
  const RepositoryVariables variables(system, bazel);
  const Version release = tensorflow_release(system, dir);
  const bool hermetic = is_hermetic_build(variables, release);
  Job job{base, {}, {}, {}};
  job.base.build_system = tensorflow_build(start_of_winning_line(bazel, project.arguments, hermetic), hermetic);
  TensorFlowReader(system, bazel, variables, release, job).run();
  // Some of its findings come from the settings alone, so a trial must read those again.
  if (hermetic) {
    job.with_fix = [project, base](const System& changed, const TriedFix& fix, const std::string& /*scratch*/) {
      return tensorflow_job(changed, project, base, fix.paste);
    };
  }
  for (const std::string& path : bazel.marked) {
    job.findings.push_back(
        {Code::kBuildFlagMissing,
         Severity::kWarning,
         {"TensorFlow"},
         "Bazel ignores the first line of " + path + ", because the file starts with a byte order mark (BOM)",
         {{"line", path + ":1", "checked here as if Bazel read it"}},
         {"save the file as UTF-8 without that mark"}});
  }
  for (const std::string& path : bazel.unread)
    job.rows.push_back(project_row(path, Status::kUnknown, "imported, but not there"));
  for (const std::string& path : bazel.undecided)
    job.rows.push_back(
        project_row(path, Status::kUnknown, "only some releases of Bazel import it; name yours in .bazelversion"));
  return job;
}

Job read_tensorflow(const System& system, const ProjectRequest& project, const Request& base) {
  return tensorflow_job(system, project, base, {});
}

}  // namespace

BuildReader tensorflow_reader() {
  BuildReader reader{"tensorflow", read_tensorflow};
  reader.takes_arguments = true;
  return reader;
}

}  // namespace csc
