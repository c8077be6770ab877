#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "builds/commands/whole_build.h"
#include "builds/flag_paths.h"
#include "builds/job.h"
#include "builds/make/dry_run.h"
#include "builds/make/makefile.h"
#include "builds/make/makefile_config.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/builds/anchored_paths.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// A recipe hands the value to a shell. What that would expand is left out, since we run none.
Flags caffe_flags(const System& system, const MakefileConfig& config, const std::string& name, const std::string& dir) {
  Strings words = shell_split(config.final_value(name), name + " in " + config.path());
  remove_where(words, [](const std::string& word) { return word.empty() || contains(word, "`"); });
  const Strings anchored = anchor_paths(system, words, dir);
  Flags flags;
  for (size_t i = 0; i < words.size(); ++i) flags.push_back({anchored[i], config.origin_of(words[i])});
  return flags;
}

// make keeps the space before a comment, and quotes, and Caffe compares with a bare 1.
void find_dead_switches(const MakefileConfig& config, Findings& findings) {
  for (const std::string name : {"USE_CUDNN", "USE_NCCL", "CPU_ONLY", "DEBUG", "WITH_PYTHON_LAYER", "USE_OPENCV",
                                 "USE_LEVELDB", "USE_LMDB", "USE_HDF5", "USE_PKG_CONFIG"}) {
    const std::string value = config.setting(name);
    const Strings words = split(lower(value), " \t\r\"'");
    if (value == "1" || words.size() != 1 || !is_one_of(words[0], {"1", "on", "yes", "true"})) continue;
    findings.push_back({Code::kBuildFlagMissing,
                        Severity::kWarning,
                        {"Makefile.config"},
                        name + " is off, because make reads its value as '" + value + "' and Caffe wants exactly 1",
                        {{"setting", config.place_of(name).text()}},
                        {"write " + name + " := 1 with nothing after it, not even a space or a comment"}});
  }
}

bool has_split_cuda_dir(const MakefileConfig& config, Findings& findings) {
  const std::string value = config.setting("CUDA_DIR");
  if (value == trim(value) || config.setting("CPU_ONLY") == "1") return false;
  findings.push_back({Code::kComponentNotFound,
                      Severity::kError,
                      {"Makefile.config"},
                      "CUDA_DIR ends in a space, so Caffe would run '" + value + "/bin/nvcc'",
                      {{"setting", config.place_of("CUDA_DIR").text()}},
                      {"remove the space or the comment after the path"}});
  return true;
}

Finding absent_libraries(const std::vector<Place>& absent, const MakefileConfig& config) {
  Strings names;
  for (const Place& library : absent) add_once(names, library.path);
  Finding finding{Code::kLibraryNotFound,
                  Severity::kError,
                  {"Makefile.config"},
                  "Caffe links libraries that the linker would not find: " + join(names, " ")};
  finding.evidence = {{"searched", "the linker's own directories, and " + config.place_of("LIBRARY_DIRS").text()}};
  finding.fixes = {"install their development packages, or add their directories to LIBRARY_DIRS",
                   "switch off what you do not need, such as USE_OPENCV := 0, or choose another BLAS"};
  return finding;
}

void add_caffe_kernels(const System& system, Request& request, const MakefileConfig& config, const std::string& dir) {
  const Strings root = shell_split(config.final_value("CUDA_DIR"), "CUDA_DIR in " + config.path());
  const std::string nvcc = (root.empty() ? "" : root[0]) + "/bin/nvcc";
  request.build.kernels = {};
  request.build.kernels.compiler = {starts_with(nvcc, "/") ? nvcc : path_join(dir, nvcc),
                                    Origin::named_in(config.place_of("CUDA_DIR"))};
  request.build.kernels.links = false;
  Flags flags = caffe_flags(system, config, "NVCCFLAGS", dir);
  // The Makefile writes this flag from CUSTOM_CXX, which is the setting to change.
  const std::string host = join(request.build.compiler, " ");
  const auto names_host = [&](const Flag& flag) { return flag.text == "-ccbin=" + host; };
  if (any(flags, names_host)) request.build.kernels.host = {host, Origin::named_in(request.build.compiler_setting)};
  remove_where(flags, names_host);
  for (const Flag& flag : caffe_flags(system, config, "CUDA_ARCH", dir))
    flags.push_back({flag.text, config.place_of("CUDA_ARCH", flag.text)});
  add_kernel_flags(request.build.kernels, flags);
  add_requirement(request, nvcc_component().name, false);
}

// The one request that the variables give, where no command of the Makefile tells more.
Request request_of_variables(const System& system, const MakefileConfig& config, const std::string& dir, Job& job) {
  Request request = job.base;
  request.build.whole_command = request.build.shared = true;
  request.search.hints.clear();
  request.search.prefixes.clear();
  // Caffe runs the one on PATH.
  if (request.build.protoc.origin.setting.is_variable("PROTOC")) request.build.protoc = {};
  request.build.compiler = shell_split(config.final_value("CXX"), "CXX");
  if (request.build.compiler.empty()) request.build.compiler = {"g++"};
  request.build.compiler_setting = config.place_of("CUSTOM_CXX");
  request.build.cxxflags = caffe_flags(system, config, "CXXFLAGS", dir);
  request.build.ldflags = caffe_flags(system, config, "LINKFLAGS", dir);
  remove_where(request.build.ldflags,
               [&](const Flag& flag) { return has(flag_words(request.build.cxxflags), flag.text); });
  append(request.build.ldflags, caffe_flags(system, config, "LDFLAGS", dir));
  require_linked(request);
  if (config.setting("CPU_ONLY") != "1") add_caffe_kernels(system, request, config, dir);
  if (const std::vector<Place> absent = take_absent_libraries(system, request); !absent.empty())
    job.findings.push_back(absent_libraries(absent, config));

  // Without their commands, the sources are scanned as with --source.
  const std::string sources = dir == "." ? "src/caffe" : path_join(dir, "src/caffe");
  if (system.is_dir(sources)) {
    request.sources = {{sources}, "src/caffe/", {"test"}};
  } else {
    job.rows.push_back(project_row("src/caffe/", Status::kUnknown, "not here, so Caffe's code was not checked"));
  }
  return request;
}

// Nothing if the Makefile shows no compiler's command.
std::optional<MakePlan> plan_of_caffe(const System& system, const std::string& dir, const Strings& arguments,
                                      int seconds) {
  try {
    MakePlan plan = plan_of_make(system, dir, arguments, seconds);
    if (!plan.graph.compilations.empty()) return plan;
  } catch (const UserError&) {
    return std::nullopt;  // its variables could be read, and still tell much
  }
  return std::nullopt;
}

// `arguments` go to make.
Job read_caffe_with(const System& system, const ProjectRequest& project, const Request& base,
                    const Strings& arguments) {
  const std::string& dir = project.dir;
  const auto config = std::make_shared<const MakefileConfig>(system, dir, base.policy.probe_seconds);
  Job job{base, {}, {}, {}};
  job.base.build_system = caffe_build();
  Findings findings;
  find_dead_switches(*config, findings);
  if (!has_split_cuda_dir(*config, findings)) {
    std::optional<MakePlan> plan;
    if (config->has_makefile()) plan = plan_of_caffe(system, dir, arguments, base.policy.probe_seconds);
    if (plan) {
      const auto setting_of = [config](const std::string& word) { return config->origin_of(word); };
      job = job_of_build(system, {plan->graph, caffe_build(), setting_of}, project, base);
      job.findings = doubts_about_plan(*plan);
    } else {
      const Request request = request_of_variables(system, *config, dir, job);
      job.builds = {request};
    }
  }
  prepend(job.findings, findings);
  const char* caveat = config->has_makefile() ? "" : "without Caffe's Makefile, BVLC's order of directories is assumed";
  prepend(job.rows, {project_row("Makefile.config", Status::kPass, caveat)});
  return job;
}

Job read_caffe(const System& system, const ProjectRequest& project, const Request& base) {
  Job job = read_caffe_with(system, project, base, {});
  // Caffe's Makefile takes the name of its configuration from this variable, so a copy can get the fix's lines.
  if (!job.whole) return job;
  job.with_fix = [project, base](const System& changed, const TriedFix& fix, const std::string& scratch) {
    Strings lines = fix.paste;
    lines.resize(lines.size() - fix.env.size());  // the rest are for the shell
    const std::string copy = path_join(scratch, "Makefile.config");
    const std::string text = changed.read_bytes(path_join(project.dir, "Makefile.config")).value_or("");
    if (!write_file(copy, concat({text, "\n", join(lines, "\n"), "\n"}))) throw UserError("cannot write to " + scratch);
    return read_caffe_with(changed, project, base, {"CONFIG_FILE=" + copy});
  };
  return job;
}

}  // namespace

BuildReader caffe_reader() { return {"caffe", read_caffe}; }

}  // namespace csc
