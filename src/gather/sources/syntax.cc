// Compiles a few of the project's files, which shows what a name alone cannot: removed overloads and fields.

#include <cstddef>
#include <string>
#include <vector>

#include "gather/installations/search.h"
#include "gather/probes/runner.h"
#include "gather/sources/budget.h"
#include "gather/sources/choice.h"
#include "gather/sources/compile_errors.h"
#include "gather/sources/scan.h"
#include "gather/sources/source_file.h"
#include "gather/sources/source_index.h"
#include "gather/sources/unit.h"
#include "model/command.h"
#include "model/facts/gpu.h"
#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/facts/step.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kNoNvcc = " without a working nvcc";

}  // namespace

bool SourceScan::is_named(const SourceFile& file) const { return has(tree_->named_files, file.path); }

void SourceScan::pass_over(const SourceFile& file, const std::string& reason) {
  if (is_named(file)) facts_.unread.push_back(file.path + " (not compiled" + reason + ")");
}

void SourceScan::choose_by_names(const Strings& added_dirs) {
  const std::vector<Place>& include_dirs = toolchain_.include_dirs;
  HeaderSearch search;
  for (const Place& dir : include_dirs) {
    if (!dir.origin.is_toolchain()) search.dirs.push_back(dir);
  }
  append(search.dirs, with_origin(added_dirs, Origin::by_search(Setting::fixed("added to the build's flags"))));
  append(search.dirs, with_origin(tree_->guessed_dirs, Origin::by_search(Setting::fixed("a guess"))));
  search.own_dirs = search.dirs.size();
  append(search.dirs, include_dirs);
  search_ = index_.add_search(search);

  std::vector<const SourceFile*> files;
  std::vector<SourceUse> uses;
  for (const SourceFile& file : tree_->files()) {
    if (source_kind(file.path) == SourceKind::kHeader && !is_named(file)) continue;
    files.push_back(&file);
    uses.push_back(index_.add_source(system_.absolute_path(file.path), search_, needs_nvcc(file.path)));
  }
  index_.finish();
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < files.size(); ++i) candidates.push_back({&uses[i], needs_nvcc(files[i]->path)});

  // Each is preprocessed first, which the budget does not count.
  constexpr size_t kMostFiles = 24;
  const bool takes_all = !request_.policy.budget_seconds;
  for (const size_t chosen : choose_sources(index_, candidates)) {
    if (by_names_.size() < kMostFiles || takes_all) by_names_.push_back(files[chosen]);
  }
  for (size_t i = 0; takes_all && i < files.size(); ++i) {
    if (!uses[i].components.empty()) add_once(by_names_, files[i]);
  }
}

void SourceScan::choose_files(bool has_nvcc, bool can_compile) {
  std::vector<const Unit*> units;
  for (const Unit& unit : units_) {
    if (is_named(*unit.file)) units.push_back(&unit);
  }
  add_all_once(units, suspects_);
  for (const SourceFile* file : by_names_)
    add_once(units, first(units_, [&](const Unit& unit) { return unit.file == file; }));
  for (const Unit* unit : units) {
    if (!can_compile) {
      pass_over(*unit->file, ", as the stack is broken");
    } else if (needs_nvcc(unit->file->path) && !has_nvcc) {
      pass_over(*unit->file, kNoNvcc);
    } else {
      chosen_.push_back(unit);
    }
  }
}

void SourceScan::compile_files(const KernelFacts* kernels) {
  Runner runner(system_, Caching::kOff, request_.policy.probe_seconds, progress_);
  std::vector<const Unit*> units;
  std::vector<StepResult> results;
  for (const Unit* unit : chosen_) {
    const std::string& path = unit->file->path;
    Step step{"compiling " + path, preprocessor_->command(path)};
    step.command.argv.emplace_back("-fsyntax-only");
    if (needs_nvcc(path)) {
      if (kernels == nullptr || !kernels->compile.passed()) {
        pass_over(*unit->file, kNoNvcc);
        continue;
      }
      step.command = kernels->command;
      append(step.command.argv, preprocessor_->kernel_flags());
      append(step.command.argv, {"-c", "-x", kernels->clang.empty() ? "cu" : "cuda", system_.absolute_path(path), "-o",
                                 runner.path(std::to_string(results.size()) + ".o")});
    }
    units.push_back(unit);
    results.push_back({step});
  }
  // The files that the user named come first, and are compiled whatever they cost.
  const size_t named = count_where(units, [&](const Unit* unit) { return is_named(*unit->file); });
  const size_t count = run_within_budget(runner, results, request_.policy, named);
  facts_.over_budget = results.size() - count;

  for (size_t i = 0; i < count; ++i) {
    CompiledFile& file = facts_.compiled.emplace_back();
    file.path = units[i]->file->path;
    file.complete = units[i]->missing_headers.empty();
    file.is_asked = i < named;
    file.step = results[i];
    read_compile_errors(system_, index_, search_, "", file);
    for (SyntaxError& error : file.errors) {
      const SourceFile* where = tree_->find(error.file);
      if (where != nullptr) error.file = where->path;
      error.doubtful = units[i]->is_doubtful(where, error.line);
    }
  }
}

void SourceScan::compile_generated(const ComponentFacts& protobuf) {
  for (const SourceFile& file : tree_->files()) {
    if (!file.protoc.known() || compare(file.protoc, protobuf.header_version) == 0) continue;
    GeneratedHeaders* group =
        first(facts_.generated, [&](const GeneratedHeaders& known) { return known.protoc.parts == file.protoc.parts; });
    if (group == nullptr) group = &facts_.generated.emplace_back(GeneratedHeaders{file.protoc, {}, {}});
    group->paths.push_back(file.path);
  }
  std::vector<StepResult*> steps;
  for (GeneratedHeaders& group : facts_.generated) {
    group.compile.step = {"compiling " + group.paths[0], preprocessor_->command(group.paths[0], false)};
    append(group.compile.step.command.argv, {"-fsyntax-only", "-Wfatal-errors"});
    steps.push_back(&group.compile);
  }
  runner_.run(steps);
}

}  // namespace csc
