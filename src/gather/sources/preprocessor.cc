#include "gather/sources/preprocessor.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "gather/probes/runner.h"
#include "gather/sources/source_file.h"
#include "gather/sources/tree.h"
#include "gather/sources/unit.h"
#include "gather/toolchain/commands.h"
#include "model/command.h"
#include "model/facts/step.h"
#include "model/probe_flags.h"
#include "model/request.h"
#include "model/source_kind.h"
#include "model/tool_output.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

// The directory is deep enough for names that start with "../".
Preprocessor::Preprocessor(const System& system, const Request& request, const SourceTree& tree, Strings added_flags,
                           Runner& runner)
    : system_(system),
      request_(request),
      tree_(tree),
      added_flags_(std::move(added_flags)),
      runner_(runner),
      stand_ins_(runner.path("missing/1/2/3/4")) {
  make_dirs(stand_ins_);
  for (const std::string& name : tree.unfound) add_stand_in(name);
}

bool Preprocessor::add_stand_in(const std::string& name) {
  const Strings steps = split(name, "/");
  const std::string path = path_join(stand_ins_, name);
  if (steps.empty() || name[0] == '/' || std::count(steps.begin(), steps.end(), "..") > 4 || system_.exists(path))
    return false;
  if (!make_dirs(dir_name(path)) || !write_file(path, "\n")) return false;
  stood_for_[system_.status(path).identity] = name;
  return true;
}

Strings Preprocessor::late_dirs(bool with_stand_ins) const {
  Strings dirs = tree_.guessed_dirs;
  if (with_stand_ins) dirs.push_back(stand_ins_);
  return dirs;
}

Strings Preprocessor::kernel_flags() const {
  Strings flags = c_flags(added_flags_);
  for (const std::string& dir : late_dirs(true)) append(flags, {"-isystem", dir});
  return flags;
}

Command Preprocessor::command(const std::string& path, bool with_stand_ins) const {
  const bool is_c = source_kind(path) == SourceKind::kC || request_.build.c_only;
  const Language language = is_c ? Language::kC : Language::kCxx;
  Command command = compiler_command(system_, request_, language);
  append(command.argv, is_c ? c_flags(added_flags_) : added_flags_);
  for (const std::string& dir : late_dirs(with_stand_ins)) append(command.argv, {"-idirafter", dir});
  if (needs_nvcc(path)) {
    append(command.argv,
           {"-D__CUDACC__", "-D__NVCC__", "-D__NV_NO_HOST_COMPILER_CHECK", "-include", runner_.path("as_nvcc.h")});
  }
  append(command.argv, {"-x", is_c ? "c" : "c++"});
  command.argv.push_back(starts_with(path, "-") ? "./" + path : path);  // or it would be an option
  return command;
}

Step Preprocessor::step_for(const SourceFile& file, size_t number) {
  constexpr const char* kAsNvcc = R"(#if __has_include(<cuda.h>)
#include <cuda.h>
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif
#if __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#endif
)";
  Step step{"scanning " + file.path, command(file.path)};
  if (!system_.exists(runner_.path("as_nvcc.h"))) step.sources["as_nvcc.h"] = kAsNvcc;
  append(step.command.argv, {"-E", "-dD", "-dI"});
  step.command.output_file = runner_.path(std::to_string(number) + ".i");
  return step;
}

std::vector<Unit> Preprocessor::read(const std::vector<const SourceFile*>& files) {
  constexpr size_t kMostOutputs = 32;  // each can be 10 MB
  constexpr int kMostRetries = 20;
  std::vector<Unit> units;
  for (size_t start = 0; start < files.size(); start += kMostOutputs) {
    std::vector<StepResult> results(std::min(kMostOutputs, files.size() - start));
    std::vector<StepResult*> pending;
    for (size_t i = 0; i < results.size(); ++i) {
      results[i].step = step_for(*files[start + i], i);
      pending.push_back(&results[i]);
    }
    // The text does not show what other libraries' headers lack, nor a name that a macro gives.
    for (int attempt = 0; attempt < kMostRetries && !pending.empty(); ++attempt) {
      runner_.run(pending);
      Strings supplied;
      remove_where(pending, [&](const StepResult* result) {
        const std::string name = missing_header(result->outcome.output);
        if (add_stand_in(name)) supplied.push_back(name);
        return !has(supplied, name);
      });
    }
    for (size_t i = 0; i < results.size(); ++i) {
      Unit& unit = units.emplace_back();
      unit.file = files[start + i];
      if (results[i].failed()) unit.error = failure_line(results[i].outcome);
      read_unit(system_, unit, system_.read_text(results[i].step.command.output_file).value_or(""), tree_, stood_for_);
    }
  }
  return units;
}

}  // namespace csc
