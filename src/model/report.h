#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/facts/plan.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

enum class Status { kPass, kFail, kUnknown, kSkipped };

// What a line of the report is about.
enum class RowKind { kComponent, kDriver, kSources, kProject, kFile, kDirectory, kPackage, kLog, kGpu };

enum class ReportKind { kCheck, kLoad, kExplain };

enum class Verdict { kOk, kWarning, kError };

struct ComponentReport {
  std::string name;
  RowKind kind = RowKind::kComponent;
  Status status = Status::kSkipped;
  std::string reason;  // what was not checked, and why
  Version version;
  Version header_version;
  Version library_version;
  Version built_for_cuda;
  Version built_for_cudnn;
  Place header;
  Place library;
  Place protoc;
  Version protoc_version;
  StringAbi string_abi = StringAbi::kUnknown;
  std::string soname;
  Usage usage;       // all that a user of it needs
  Strings run_path;  // the directories of its shared libraries
  bool optional = false;
  Place plugin = {};         // of protoc, that writes code for it
  bool is_left_out = false;  // it is not installed, and nobody named it
};

struct LibraryReport {
  std::string name;
  std::string path;
  std::string needed_by;
  FoundBy found_by = FoundBy::kNothing;
  bool dlopen = false;
  Need need = Need::kRequired;
  std::string rule;  // `found_by`, with whose RPATH it was
  std::string damage;
  std::vector<Evidence> searched;  // for one that was not found: each directory, and the rule that led there
  Version version = {};            // as far as its file's name shows
};

// The first call of one of NVIDIA's functions that a scan came across.
struct CallReport {
  std::string name;
  std::string component;
  std::string file;
  int line = 0;
};

// The drivers are branches such as 580, or 0 where we know of none.
struct GpuCodeReport {
  std::string path;
  Strings machine_code;
  Strings ptx;
  Strings link_time_ir;
  Version isa;
  Version static_runtime;
  int least_driver = 0;
  int least_driver_for_ptx = 0;
  std::string unreadable;
};

struct TreeLine {
  int depth = 0;
  LibraryReport library;
};

struct Report {
  std::string compiler;  // empty unless one was run
  std::string machine;
  std::vector<ComponentReport> components;
  std::vector<LibraryReport> libraries;  // what would load
  Strings added_flags;
  Findings findings;
  std::vector<TreeLine> tree = {};
  Strings absent_headers = {};  // where a skipped component would be noticed, were it installed
  std::vector<CallReport> calls = {};
  std::vector<GpuCodeReport> gpu_code = {};
  int least_driver = 0;
  ReportKind kind = ReportKind::kCheck;
  Variables build = {};      // its flags, standard and string ABI
  Variables variables = {};  // of the environment: only those that were consulted
  Strings unasked = {};      // the components that are checked only on request, and that the build has all the same

  [[nodiscard]] size_t count(Severity severity) const;
  [[nodiscard]] Verdict verdict() const;
};

// As JSON has them.
std::string row_kind_name(RowKind kind);
std::string command_name(ReportKind kind);
std::string verdict_name(Verdict verdict);

std::string status_name(Status status);

}  // namespace csc
