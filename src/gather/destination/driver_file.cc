#include "gather/destination/driver_file.h"

#include <string>

#include "model/facts/destination.h"
#include "model/library_name.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool is_driver_release(const Version& version) { return version.parts.size() >= 2 && version.at(0) >= 100; }

}  // namespace

DriverFile read_driver_file(const System& system, const std::string& path) {
  const std::string file = system.real_path(path);
  DriverFile driver{path, name_version(file)};
  try {
    // The note is JSON, with a member such as "driver":[535,570].
    const std::string note = after(read_section(system, file, ".note.cuda.fwd_compatibility"), "\"driver\"");
    for (const std::string& branch : split(before(after(note, "["), "]"), ", "))
      driver.compatible_branches.push_back(to_number(branch).value_or(0));
  } catch (const MalformedFile&) {
    return {path, {}};  // the loader's prediction names a damaged file
  }
  if (is_driver_release(driver.release)) return driver;
  // A copy has lost the release in its name. A package lists its own branch last, and any other library must be of the
  // kernel module's very release.
  driver.release = kernel_driver_release(system);
  if (!driver.compatible_branches.empty()) driver.release = {{driver.compatible_branches.back()}};
  return driver;
}

Version kernel_driver_release(const System& system) {
  if (!system.root().empty()) return {};
  return leading_version(system.read_text("/sys/module/nvidia/version").value_or(""));
}

}  // namespace csc
