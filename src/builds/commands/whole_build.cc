#include "builds/commands/whole_build.h"

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "builds/commands/stack_requests.h"
#include "builds/job.h"
#include "builds/project.h"
#include "components/registry.h"
#include "gather/builds/surveyed_build.h"
#include "model/build_graph.h"
#include "model/component.h"
#include "model/flags.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

ComponentReport targets_row(const BuildGraph& graph, const std::string& target, size_t requests) {
  std::set<std::string> names;
  for (const Compilation& compilation : graph.compilations) names.insert(compilation.target);
  ComponentReport row =
      project_row(target.empty() ? "the targets" : target, Status::kPass, counted(names.size(), "target") + "; ");
  if (requests == 0) {
    row.status = Status::kSkipped;
    row.reason += "none goes into a program or shared library that links a component";
  } else {
    row.reason += counted(requests, "set") + " of flags";
  }
  if (graph.unread_commands != 0) {
    row.status = Status::kUnknown;
    row.reason +=
        "; " + counted(graph.unread_commands, "command") + " not read, as only a shell could tell their arguments";
  }
  return row;
}

// A library that none of the sources includes was not checked, and the report must not hide that.
std::vector<ComponentReport> unused_library_rows(const BuildGraph& graph, const std::vector<Request>& requests) {
  std::set<std::string> words;
  for (const Link& link : graph.links) words.insert(link.flags.begin(), link.flags.end());
  const Flags flags = untraced_flags({words.begin(), words.end()});
  std::vector<ComponentReport> rows;
  for (const Component& component : catalog()) {
    const bool is_checked =
        any(requests, [&](const Request& request) { return request.requirement(component) != nullptr; });
    if (is_checked || component.is_dependency() || component.only_on_request ||
        library_named_in(flags, component).empty())
      continue;
    ComponentReport& row = rows.emplace_back();
    row.name = component.name;
    row.reason = "linked, but no source includes it";
  }
  return rows;
}

}  // namespace

Job job_of_build(const System& system, DescribedBuild described, const ProjectRequest& asked, const Request& base) {
  Job job{base, {}, {}, {}};
  job.base.build_system = described.build_system;
  if (!asked.target.empty()) described.graph = only_target(described.graph, asked.target);
  const SettingOf setting_of = [variable_of = described.setting_of](const std::string& word,
                                                                    const std::string& target) {
    Setting setting = variable_of ? variable_of(word) : Setting{};
    if (setting.empty()) setting = Setting::flags_of(target);
    return setting;
  };
  job.whole = survey_build(system, std::move(described.graph), setting_of, base.policy);
  job.builds = stack_requests(system, *job.whole, job.base);
  job.rows = {targets_row(job.whole->graph, asked.target, job.builds.size())};

  append(job.rows, unused_library_rows(job.whole->graph, job.builds));

  // What was asked for and no target links is checked by itself.
  Request rest = job.base;
  remove_where(rest.requirements, [&](const Requirement& requirement) {
    return any(job.builds,
               [&](const Request& request) { return request.requirement(*requirement.component) != nullptr; });
  });
  if (!rest.requirements.empty()) job.builds.push_back(rest);
  return job;
}

}  // namespace csc
