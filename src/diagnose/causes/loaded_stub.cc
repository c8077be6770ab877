#include <string>

#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/finding.h"

namespace csc {

Finding loaded_stub(const LoadedStub& stub) {
  std::string headline = "a link-time stub would load as " + stub.name;
  if (stub.witness == Witness::kProbe) headline = "at run time " + headline;
  if (stub.witness == Witness::kRunLog) headline = "a link-time stub loaded as " + stub.name;

  Finding finding = error_finding(Code::kStubLibrary, headline);
  finding.fixes = {stub.removal};
  if (stub.removal.empty()) finding.fixes = {"take the stubs directory off LD_LIBRARY_PATH and the RPATH"};
  return finding;
}

}  // namespace csc
