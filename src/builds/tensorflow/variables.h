#pragma once

#include <map>
#include <string>

#include "builds/tensorflow/bazelrc.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The variables that Bazel gives to repository rules: --repo_env beats --action_env, which beats the environment.
class RepositoryVariables {
 public:
  RepositoryVariables(System system, const BazelOptions& bazel);

  // The value of the first of them that is set.
  [[nodiscard]] Place first_of(const Strings& names) const;
  [[nodiscard]] bool is_on(const std::string& name) const { return first_of({name}).path == "1"; }

 private:
  [[nodiscard]] Place from_environment(const std::string& name) const;

  System system_;
  std::map<std::string, Place> configured_;
};

}  // namespace csc
