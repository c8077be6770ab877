#include <string>

#include "diagnose/causes/causes.h"
#include "diagnose/load/diagnose_process.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/finding.h"

namespace csc {

Finding host_file_note(const std::string& path, const std::string& sysroot) {
  Finding finding{
      Code::kLibraryNotFound, Severity::kNote, {}, path + " is a file of this machine, and not of the sysroot"};
  finding.evidence = {{"sysroot", sysroot, "the file is judged as if it were copied there"}};
  return finding;
}

Finding diagnose_other_machine(const Target& target, const std::string& its_machine, const std::string& systems_machine,
                               const std::string& sysroot) {
  const std::string system = sysroot.empty() ? "this machine" : "the sysroot";
  Finding finding = error_finding(
      Code::kWrongArchitecture, target.title + " is for " + its_machine + ", but " + system + " is " + systems_machine);
  finding.components = {target.name};
  finding.evidence = {{"file", target.path}};
  finding.fixes = {"use a build for " + systems_machine,
                   "to check it for another machine, pass --sysroot with that machine's root"};
  return finding;
}

}  // namespace csc
