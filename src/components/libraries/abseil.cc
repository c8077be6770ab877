// Abseil, which protobuf needs from release 22 on, and gRPC too.

#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "model/component.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Component abseil_entry() {
  Component c = google_library("abseil", "absl");
  c.title = "Abseil";
  c.role = Role::kDependency;

  c.header = "absl/base/config.h";
  c.other_headers = {"absl/"};
  c.own_entries = {"absl"};
  c.clues = {{"absl/base/policy_checks.h", "\n#if __cplusplus < 201402L", 14},
             {"absl/base/options.h", "\n#define ABSL_OPTION_USE_STD_STRING_VIEW 1", 17},
             {"absl/base/options.h", "\n#define ABSL_OPTION_USE_STD_ORDERING 1", 20},
             {"absl/base/options.h", "\n#define ABSL_OPTION_USE_STD_SOURCE_LOCATION 1", 20},
             {"absl/base/policy_checks.h", "\n#if __cplusplus < 201703L", 17}};
  c.version_macros = {"ABSL_LTS_RELEASE_VERSION"};
  c.version_parts = 1;
  // Its SONAMEs, such as .so.2401.0.0, are not comparable with that macro.
  c.release_in_names = [](const Version& /*file*/, const Version& /*soname*/) { return Version{}; };

  c.libraries = {"absl_base"};
  c.family_prefix = "absl_";
  c.pkg_config = "absl_base";
  c.code_namespaces = {"absl"};
  c.symbol_marks = {"4absl"};
  c.owns_cxx_name = [](const std::string& function) { return contains(function, "absl::"); };
  c.log_marks = {"absl"};
  c.versioned_namespace = {"ABSL_OPTION_INLINE_NAMESPACE_NAME", "N4absl", {"lts_", "debian"}, "lts_"};

  c.cmake_targets = {"absl::base"};
  c.package.conda = "libabseil";
  c.package.apt = {"libabsl-dev"};
  c.package.where_to_get = "libabsl-dev from apt, or libabseil from conda-forge";

  c.probe_preamble = "#include <absl/strings/str_cat.h>\n#include <absl/strings/numbers.h>\n";
  c.probe_body = R"(  int number = 0;
  const std::string text = absl::StrCat(4, "2");
  if (!absl::SimpleAtoi(text, &number) || number != 42) return fail("a number did not survive being written and read");
)";
  return c;
}

}  // namespace csc
