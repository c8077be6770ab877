#include "gather/sources/scan.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "components/registry.h"
#include "components/requirements.h"
#include "gather/installations/plan.h"
#include "gather/installations/search.h"
#include "gather/probes/runner.h"
#include "gather/sources/preprocessor.h"
#include "gather/sources/selection.h"
#include "gather/sources/source_file.h"
#include "gather/sources/tree.h"
#include "gather/sources/unit.h"
#include "gather/toolchain/toolchain.h"
#include "model/component.h"
#include "model/facts/gpu.h"
#include "model/facts/plan.h"
#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/facts/toolchain.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// What a build would be given for each component that is installed; the sources then show which it uses.
Plan plan_for_all(const System& system, Request request, const Toolchain& toolchain) {
  if (request.build.whole_command) return {};
  request.policy.locate_only = true;
  for (const Component& component : catalog()) {
    if (!component.is_dependency() && !component.only_on_request && request.requirement(component) == nullptr)
      request.requirements.push_back(if_installed(component));
  }
  return make_plan(system, request, toolchain);
}

Strings flags_of_plan(const Plan& plan, const Request& request, const Toolchain& toolchain) {
  Strings flags;
  for (const std::string& dir : plan.include_dirs) flags.push_back("-I" + dir);
  int standard = 0;
  for (const Planned& part : plan.parts) {
    for (const std::string& definition : part.added.definitions) add_once(flags, "-D" + definition);
    standard = std::max(standard, part.added.standard);
  }
  if (standard > toolchain.standard && standard_flag(request.build.cxxflags).flag.empty())
    flags.push_back("-std=gnu++" + std::to_string(standard));
  return flags;
}

}  // namespace

SourceScan::SourceScan(System system, Request& request, const Progress& progress)
    : system_(std::move(system)),
      request_(request),
      runner_(system_, Caching::kOff, request.policy.probe_seconds, progress),
      progress_(progress),
      index_(system_) {
  if (progress) progress("reading the sources");
  toolchain_ = query_toolchain(system_, request_);
  const Plan plan = plan_for_all(system_, request_, toolchain_);
  std::vector<Place> dirs = toolchain_.include_dirs;
  append(dirs, with_origin(plan.include_dirs, Origin::by_toolchain({})));
  tree_ = std::make_unique<SourceTree>(system_, request_, dirs);
  preprocessor_ =
      std::make_unique<Preprocessor>(system_, request_, *tree_, flags_of_plan(plan, request_, toolchain_), runner_);
  choose_by_names(plan.include_dirs);
  facts_.files = tree_->files().size();
  facts_.passed_over = tree_->passed_over;
  facts_.work_dir = runner_.work_dir();
  scan();
  require_included(request);
}

bool SourceScan::may_use(const Component& component) const {
  if (request_.build.whole_command && library_named_in(request_.build.ldflags, component).empty()) return false;
  return any(tree_->files(), [&](const SourceFile& file) {
    return any(file.includes, [&](const Include& include) { return offers_header(component, include.name); });
  });
}

void SourceScan::scan() {
  Selection selection(*tree_);
  // These will be compiled, so we must know whether all their headers are there.
  std::vector<const SourceFile*> files = selection.next();
  for (const SourceFile& file : tree_->files()) {
    if (is_named(file)) add_once(files, &file);
  }
  add_all_once(files, by_names_);
  for (; !files.empty(); files = selection.next()) {
    for (Unit& unit : preprocessor_->read(files)) {
      if (source_kind(unit.file->path) == SourceKind::kCuda)
        unit.includes.push_back({"cuda_runtime.h", &cuda_component(), unit.file->path, 1});
      const bool is_orphan = selection.is_orphan(*unit.file) && !has(tree_->named_files, unit.file->path);
      for (std::vector<Call>* list : {&unit.calls, &unit.includes}) {
        for (Call& call : *list) call.doubtful = call.doubtful || is_orphan;
      }
      for (const std::string& name : unit.settled) selection.settle(name);
      for (const Call& include : unit.includes) {
        if (!include.doubtful) selection.settle(*include.component);
      }
      add_all_once(facts_.missing_headers, unit.missing_headers);
      if (!unit.error.empty() && !is_orphan)
        facts_.unread.push_back(unit.file->path + " (" + shortened(after(unit.error, "error: ")) + ")");

      units_.push_back(std::move(unit));
    }
  }
  facts_.preprocessed = units_.size();
}

void SourceScan::require_included(Request& request) {
  std::set<std::string> names;
  for (const Unit& unit : units_) {
    for (const Call& call : unit.calls) {
      if (names.insert(call.name).second) facts_.calls.push_back(call);
    }
    for (const Call& include : unit.includes) {
      Call* known = first(facts_.includes, [&](const Call& earlier) { return earlier.component == include.component; });
      if (known == nullptr) facts_.includes.push_back(include);
      if (known != nullptr && known->doubtful) *known = include;
    }
  }
  // One library's headers bring another's, whose functions the code may then call.
  std::vector<Call> uses = facts_.includes;
  std::copy_if(facts_.calls.begin(), facts_.calls.end(), std::back_inserter(uses),
               [](const Call& call) { return call.declared; });
  const Call* of_nvidia = first(uses, [](const Call& use) { return use.component->nvidia && !use.doubtful; });
  if (of_nvidia != nullptr && request.build.whole_command) uses.push_back({"", &cuda_component(), "", 0});
  for (const Call& use : uses) {
    const bool is_linked = !library_named_in(request.build.ldflags, *use.component).empty();
    if (request.requirement(*use.component) != nullptr) continue;
    if (request.build.whole_command && !is_linked) continue;
    if (request.build.c_only && use.component->cxx) continue;
    request.requirements.push_back(use.doubtful ? if_installed(*use.component) : Requirement{use.component, {}});
  }
  const bool has_kernels =
      any(units_, [](const Unit& unit) { return source_kind(unit.file->path) == SourceKind::kCuda; });
  if (has_kernels && !request.build.whole_command && request.requirement(nvcc_component()) == nullptr)
    request.requirements.push_back(if_installed(nvcc_component()));
}

void SourceScan::compare_with(const Facts* stack, bool has_nvcc, bool can_compile) {
  if (stack != nullptr) {
    const ComponentFacts* protobuf = stack->with_generator();
    if (protobuf != nullptr && protobuf->header_version.known()) compile_generated(*protobuf);
    find_missing_functions(*stack);
  }
  choose_files(has_nvcc, can_compile);
}

const SourceFacts& SourceScan::finish(const KernelFacts* kernels) {
  compile_files(kernels);
  weigh_missing_functions();
  return facts_;
}

}  // namespace csc
