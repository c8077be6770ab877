#include "builds/project.h"

#include <string>

#include "builds/job.h"
#include "builds/profile.h"
#include "model/remedy.h"
#include "model/request.h"
#include "platform/backend.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

std::string expected_file(const System& system, const std::string& option, const std::string& dir,
                          const std::string& name, const std::string& advice) {
  std::string path = dir == "." ? name : path_join(dir, name);
  if (const std::string why = system.why_unusable_dir(dir); !why.empty()) {
    throw UserError(option + " expects " + path + ", but '" + dir + "' " + why);
  }
  if (!system.is_file(path)) throw UserError(option + " expects " + path + ", which is not there; " + advice);
  if (system.status(path).size > kLargestSetting) throw UserError(path + " is larger than 16 MiB");
  if (system.presence(path) != Presence::kPresent) throw UserError(path + " cannot be read");
  return path;
}

namespace {

// Adds what the options say beside the project's own files.
Job with_profiles_and_sources(const System& system, Job job, const ProjectRequest& project, const Request& base) {
  for (const std::string& name : project.profiles) {
    const Profile profile = find_profile(system, name);
    for (Request& request : job.builds) apply_profile(profile, request);
    if (profile.caveat) job.rows.push_back(*profile.caveat);
  }
  if (project.sources.empty()) return job;

  if (project.reader != nullptr && project.reader->has_targets)
    throw UserError(
        concat({"--", project.reader->option, " finds the sources by itself; give --source in a run of its own"}));
  if (job.builds.empty()) job.builds.push_back(base);
  Sources& sources = job.builds[0].sources;
  append(sources.paths, project.sources);
  sources.name = "the sources";
  if (sources.paths.size() == 1) {
    const std::string& path = project.sources[0];
    sources.name = base_name(system.absolute_path(path)) + (system.is_dir(path) ? "/" : "");
  }
  return job;
}

}  // namespace

Job make_job(const System& system, const ProjectRequest& project, const Request& base) {
  Job job{base, {base}, {}, {}};
  if (project.reader != nullptr) job = project.reader->read(system, project, base);
  if (job.with_fix) {
    job.with_fix = [read = job.with_fix, project, base](const System& changed, const TriedFix& fix,
                                                        const std::string& scratch) {
      return with_profiles_and_sources(changed, read(changed, fix, scratch), project, base);
    };
  }
  return with_profiles_and_sources(system, job, project, base);
}

}  // namespace csc
