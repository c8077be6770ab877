#pragma once

#include <string>
#include <vector>

#include "util/text.h"

namespace csc {

// Every finding code. Their names are public: users pass them to --allow, and scripts read them in reports.
enum class Code {
  kComponentNotFound,
  kVersionOutOfRange,
  kSymbolMissing,
  kHeaderLibraryMismatch,
  kCudaMajorMismatch,
  kProtocMismatch,
  kCxxAbiMismatch,
  kCxxStandardTooOld,
  kBuildFlagMissing,
  kNotPositionIndependent,
  kWrongArchitecture,
  kSystemLibraryTooOld,
  kDuplicateLibrary,
  kLibraryNotFound,
  kLibraryUnreadable,
  kLibraryRefused,
  kSonameMismatch,
  kMixedReleases,
  kStubLibrary,
  kHostCompilerUnsupported,
  kGpuArchUnsupported,
  kDriverTooOld,
  kDriverNotWorking,
  kSourceIncompatible,
  kProbeFailed,
};

// The text that `explain CODE` and docs/findings.md show.
struct CodeDescription {
  Code code;
  const char* name;
  const char* meaning;
  const char* check_error;  // when it is one under `check`; empty if never
  const char* check_warning;
  const char* load_error;
  const char* load_warning;
  const char* remedy;
};

const std::vector<CodeDescription>& described_codes();
std::string code_name(Code code);
Strings code_names();
// By its name; null for any other text.
const CodeDescription* find_code(const std::string& name);

}  // namespace csc
