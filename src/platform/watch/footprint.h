#pragma once

// All that a command, and whatever it started, had to do with files.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace csc {

struct Footprint {
  // The state of each path just before it was first looked at, whether or not anything was there. Paths are absolute.
  // That of a directory whose entries were read is also here with "/" at its end.
  std::map<std::string, std::string> seen;
  std::set<std::string> written;
};

// Text that changes with whatever a program could learn from this path: that it is absent, the text of a symlink, a
// file's contents and permissions, and, if the path ends in "/", a directory's entries.
//
// Contents are known by device, inode, size, mtime and ctime. Packages keep old mtimes, and hashing a library of 500 MB
// would take longer than the probe.
std::string file_state(const std::string& path);

// The same, but unknowable for a file that a process has open for writing. Only the first write to a page of a mapping
// sets the time stamps, so a mapping that exists now could change the file unseen. One that is made later has its first
// write still to come, which is why `file_state` is enough to compare with.
std::string state_to_remember(const std::string& path);

constexpr std::string_view kAbsentState = "absent";
constexpr std::string_view kDirectoryState = "directory";  // how that of a directory starts
// For a device, a pipe or a socket. Also for a file that has changed in the last two seconds, since it could change
// again within the same tick of the clock.
constexpr std::string_view kUnknowableState = "unknowable";

std::string pack_footprint(const Footprint& footprint);
std::optional<Footprint> unpack_footprint(std::string_view bytes);

}  // namespace csc
