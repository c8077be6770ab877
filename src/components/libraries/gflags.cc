#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "model/component.h"
#include "util/text.h"

namespace csc {

Component gflags_entry() {
  Component c = google_library("gflags", "GFlags");
  c.header = "gflags/gflags.h";

  c.libraries = {"gflags", "gflags_nothreads", "gflags_debug", "gflags_nothreads_debug"};
  c.code_namespaces = {"gflags"};
  c.symbol_marks = {"6gflags", "FlagRegisterer", "CommandLine", "UsageMessage", "ProgramUsage"};
  // It shares the namespace google with glog.
  c.owns_cxx_name = [](const std::string& function) {
    const bool is_about_flags =
        contains(function, "google::") && contains_any(function, {"Flag", "CommandLine", "Usage"});
    return is_about_flags || contains(function, "gflags::");
  };
  c.log_marks = {"google", "gflags"};
  c.unique_mark = "_ZN6google21ParseCommandLineFlagsEPiPPPcb";
  c.namespaces = {"google", "gflags"};
  c.namespace_option = "GFLAGS_NAMESPACE";

  c.cmake_targets = {"gflags::gflags", "gflags"};
  c.package.conda = "gflags";
  c.package.apt = {"libgflags-dev"};
  c.package.releases = {published("", ">=2.2,<3")};
  c.package.where_to_get = "libgflags-dev from apt, or gflags from conda-forge";

  c.probe_preamble = R"(#ifndef GFLAGS_NAMESPACE
#define GFLAGS_NAMESPACE google
#endif
DEFINE_string(csc_name, "world", "who to greet");
)";
  c.probe_body = R"(  char program[] = "probe", option[] = "--csc_name=you";
  char *words[] = {program, option, 0}, **argv = words;
  int argc = 2;
  std::string value;
  GFLAGS_NAMESPACE::SetUsageMessage("greets");
  GFLAGS_NAMESPACE::ParseCommandLineFlags(&argc, &argv, true);
  GFLAGS_NAMESPACE::GetCommandLineOption("csc_name", &value);
  if (FLAGS_csc_name != "you" || value != "you") return fail("a flag did not get its value");
)";
  return c;
}

}  // namespace csc
