#include "diagnose/finding.h"

namespace csc {

const Strings& finding_codes() {
  static const Strings codes = {"component-not-found",
                                "version-out-of-range",
                                "symbol-missing",
                                "header-library-mismatch",
                                "cuda-major-mismatch",
                                "protoc-mismatch",
                                "cxx-abi-mismatch",
                                "cxx-standard-too-old",
                                "not-position-independent",
                                "build-flag-missing",
                                "wrong-architecture",
                                "system-library-too-old",
                                "duplicate-library",
                                "library-not-found",
                                "library-unreadable",
                                "soname-mismatch",
                                "host-compiler-unsupported",
                                "mixed-releases",
                                "stub-library",
                                "gpu-arch-unsupported",
                                "driver-too-old",
                                "source-incompatible",
                                "probe-failed"};
  return codes;
}

std::string severity_name(Severity severity) {
  if (severity == Severity::kError) return "error";
  return severity == Severity::kWarning ? "warning" : "note";
}

}  // namespace csc
