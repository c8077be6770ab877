#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "model/component.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// From 0.6 the SONAME counts the releases, and the file has the real version.
Version glog_release_in_names(const Version& file, const Version& soname) {
  if (file.parts.size() == 3 && file.at(0) == 0 && file.at(1) != 0) return file;
  if (soname.at(0) == 1 || soname.at(0) == 2) return {{0, soname.at(0) + 5}};
  return {};
}

}  // namespace

Component glog_entry() {
  Component c = google_library("glog", "Glog");
  c.header = "glog/logging.h";
  c.own_entries = {"glog", "gflags"};
  c.clues = {{c.header, "GLOG_USE_GLOG_EXPORT", 14, "0.7", "GLOG_USE_GLOG_EXPORT"},
             {c.header, "IsGoogleLoggingInitialized", 0, "0.6"},
             {c.header, "EnableLogCleaner", 0, "0.5"},
             {c.header, "GOOGLE_GLOG_COMPILE_ASSERT", 0, "0.3"},
             {c.header, "GOOGLE_GLOG_DLL_DECL", 0, "0.4"},
             {c.header, "#if 1\n#include <gflags/gflags.h>", 0, "", "", "gflags"}};
  c.release_in_names = glog_release_in_names;

  c.libraries = {"glog", "glogd"};
  c.library_clues = {{{"libgflags", "FlagRegisterer"}, "gflags", "GLOG_USE_GFLAGS"}};
  c.pkg_config = "libglog";
  c.code_namespaces = {"google"};
  c.symbol_marks = {"6google", "3fLB", "3fLI", "3fLS"};
  c.owns_cxx_name = [](const std::string& function) {
    return contains_any(function,
                        {"google::Log", "google::base::", "google::Init", "google::Check", "google::Install",
                         "google::MakeCheck", "google::kLog", "google::ErrnoLog", "google::RawLog", "google::SetLog",
                         "google::FlushLog", "google::ShutdownGoogleLogging", "google::IsGoogleLogging",
                         "google::logging::", "google::SetVLOG", "fLI::FLAGS_", "fLB::FLAGS_", "fLS::FLAGS_log"});
  };
  c.log_marks = {"google"};
  c.unique_mark = "_ZN6google17InitGoogleLoggingEPKc";

  c.cmake_targets = {"glog::glog"};
  c.package.conda = "glog";
  c.package.apt = {"libgoogle-glog-dev"};
  c.package.releases = {published("", ">=0.3,<1")};
  c.package.where_to_get = "libgoogle-glog-dev from apt, or glog from conda-forge";

  // Headers of another release link, and then call a sink through the wrong slot or overrun a LogMessage.
  c.probe_preamble = R"(#include <string>
struct CscSink : google::LogSink {
  std::string text;
#if CSC_HEADER_MINOR >= 6
  void send(google::LogSeverity, const char*, const char*, int, const google::LogMessageTime&, const char* message,
            size_t length) { text.assign(message, length); }
#else
  void send(google::LogSeverity, const char*, const char*, int, const struct ::tm*, const char* message,
            size_t length) { text.assign(message, length); }
#endif
};
)";
  c.probe_body = R"(  CscSink sink;
  std::string text;
  FLAGS_logtostderr = true;
  FLAGS_minloglevel = 0;
  CHECK_EQ(sink.text.size(), text.size());
  google::LogMessage(__FILE__, __LINE__, google::GLOG_INFO, &text).stream() << "hello";
  google::LogMessage(__FILE__, __LINE__, google::GLOG_INFO, &sink, false).stream() << "hello";
  if (text != "hello" || sink.text != "hello") return fail("a message did not reach its sink");
)";
  return c;
}

}  // namespace csc
