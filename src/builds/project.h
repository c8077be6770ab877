#pragma once

// Turns what a project's own files say into the builds to check.

#include <cstdint>
#include <string>

#include "builds/job.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct ProjectRequest;

// An option that names the directory of a project, and what reads such a project.
struct BuildReader {
  const char* option;
  // `base` is what the other options and the environment say. Throws UserError.
  Job (*read)(const System& system, const ProjectRequest& project, const Request& base);
  bool takes_arguments = false;  // for its build tool, after "--"
  bool has_targets = false;      // and knows their sources
};

BuildReader caffe_reader();
BuildReader tensorflow_reader();
BuildReader build_dir_reader();
BuildReader make_reader();
BuildReader torch_extension_reader();

struct ProjectRequest {
  const BuildReader* reader = nullptr;
  std::string dir;
  Strings arguments;
  std::string target;  // all if empty
  std::string configuration;
  Strings profiles;
  Strings sources;

  [[nodiscard]] bool empty() const { return reader == nullptr && profiles.empty() && sources.empty(); }
};

constexpr uint64_t kLargestSetting = uint64_t{16} << 20U;

// `base` is what the options and the environment say. Throws UserError.
Job make_job(const System& system, const ProjectRequest& project, const Request& base);

// The file that makes `dir` what `option` says. Throws UserError.
std::string expected_file(const System& system, const std::string& option, const std::string& dir,
                          const std::string& name, const std::string& advice);

}  // namespace csc
