#pragma once

// Paths as text. Nothing here looks at a file.

#include <string>

namespace csc {

// Unlike std::filesystem's operator/, it keeps `dir` in front of an absolute `name`, as a sysroot needs.
std::string path_join(const std::string& dir, const std::string& name);
// Like dirname(1) and basename(1), which ignore a slash at the end.
std::string dir_name(const std::string& path);
std::string base_name(const std::string& path);
// Without "." and ".." steps. Past a symlink, that may be another file; System::tidy_path knows.
std::string normal_path(const std::string& path);
// The normal path of what a process in `dir` means by `path`.
std::string path_from(const std::string& dir, const std::string& path);

// Whether `path` is `dir` or lies beneath it.
bool is_under(const std::string& path, const std::string& dir);

}  // namespace csc
