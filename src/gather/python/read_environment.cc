#include "gather/python/read_environment.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "components/python/environment.h"
#include "gather/python/distributions.h"
#include "model/binary.h"
#include "model/inspector.h"
#include "platform/backend.h"
#include "platform/elf/elf_file.h"
#include "platform/file_reader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::string find_interpreter(const System& system, const std::string& given) {
  Strings candidates = {given, path_join(given, "bin/python"), path_join(given, "bin/python3")};
  // An environment is often called "env", like a program on PATH.
  const bool is_environment = !contains(given, "python") && system.is_file(candidates[1]);
  if (!contains(given, "/") && !is_environment) prepend(candidates, {system.find_program(given)});
  for (const std::string& path : candidates) {
    if (system.is_file(path)) return system.absolute_path(path);
  }
  for (const std::string& path : candidates) {
    if (system.status(path).presence != Presence::kUnreadable) continue;
    throw UserError("the interpreter '" + path + "' " + system.why_unreadable(path));
  }
  if (system.is_symlink(given)) throw UserError("the interpreter '" + given + "' is a symlink that leads nowhere");
  throw UserError("found no Python interpreter at '" + given + "'");
}

ElfInfo read_interpreter(const System& system, const std::string& given, const std::string& file) {
  try {
    if (FileReader(system, file).read(0, std::min<uint64_t>(system.status(file).size, 2)) == "#!") {
      throw UserError("'" + given + "' is a script, which we do not run; pass --python \"$(" + shell_quote(given) +
                      " -c 'import sys; print(sys.executable)')\"");
    }
    return read_elf(system, file);
  } catch (const MalformedFile& error) {
    throw UserError("'" + given + "' is no Python interpreter: " + error.what());
  }
}

Variables read_venv_settings(const System& system, const std::string& prefix) {
  Variables settings;
  for (const std::string& line : system.read_lines(path_join(prefix, "pyvenv.cfg"))) {
    settings[lower(trim(before(line, "=")))] = trim(after(line, "="));
  }
  return settings;
}

// "python3.12" or "python3.13t", by the first clue that has a minor; else the only such directory under a prefix.
std::string library_dir_name(const System& system, const Strings& clues, const Strings& prefixes) {
  for (const std::string& clue : clues) {
    const Version version = leading_version(after(clue, "python")).first(2);
    if (version.parts.size() < 2) continue;
    std::string name = "python" + version.text();
    const bool free_threaded = any(prefixes, [&](const std::string& prefix) {
      return system.is_dir(prefix + "/lib/" + name + "t") && !system.is_dir(prefix + "/lib/" + name);
    });
    if (free_threaded || contains(clue, name + "t")) return name + "t";
    return name;
  }
  for (const std::string& prefix : prefixes) {
    const Strings names = system.list_dir(path_join(prefix, "lib"), "python3.");
    if (names.size() == 1) return names[0];
  }
  return "";
}

// A .pth file adds the directories that it names. Its other lines are code.
void add_site(const System& system, Strings& sites, const std::string& dir) {
  if (!system.is_dir(dir) || system.has_same_file(sites, dir)) return;
  sites.push_back(dir);
  for (const std::string& name : system.list_dir(dir)) {
    if (!ends_with(name, ".pth")) continue;
    for (const std::string& line : system.read_lines(path_join(dir, name))) {
      const std::string named = starts_with(line, "/") ? system.moved_inside(line) : path_join(dir, line);
      const std::string more = system.tidy_path(named);
      if (system.is_dir(more) && !system.has_same_file(sites, more)) sites.push_back(more);
    }
  }
}

// Debian keeps packages in dist-packages, Fedora under lib64, and both keep pip's apart under local/.
void add_sites_under(const System& system, Strings& sites, const std::string& prefix, const std::string& python) {
  for (const char* lib : {"local/lib", "local/lib64", "lib", "lib64"}) {
    for (const char* kind : {"site-packages", "dist-packages"}) {
      add_site(system, sites, join({prefix, lib, python, kind}, "/"));
    }
  }
  add_site(system, sites, prefix + "/lib/python3/dist-packages");
}

// Where an interpreter's files are.
struct PythonLayout {
  std::string venv;  // empty if it is not that of a virtual environment
  std::string base;  // the installation that it belongs to, or that the virtual environment was made from
  bool sees_base_packages = true;
  std::string library_dir;  // "python3.12"
};

PythonLayout read_python_layout(const System& system, const PythonEnvironment& python, const std::string& given) {
  // Python looks for pyvenv.cfg beside the path that it was started by, and one directory up.
  std::string prefix = dir_name(python.executable);
  if (!system.is_file(prefix + "/pyvenv.cfg")) prefix = dir_name(prefix);
  const Variables settings = read_venv_settings(system, prefix);
  const std::string real = system.real_path(python.executable);

  PythonLayout layout;
  if (system.is_file(prefix + "/pyvenv.cfg")) {
    layout.venv = prefix;
    layout.sees_base_packages = lower(value_of(settings, "include-system-site-packages")) == "true";
  }
  const std::string home = value_of(settings, "home");
  const std::string base_bin = home.empty() ? dir_name(real) : system.real_path(system.in_root(home));
  layout.base = dir_name(base_bin);

  Strings clues = {base_name(real), "python" + value_of(settings, "version"),
                   "python" + value_of(settings, "version_info")};
  append(clues, python.elf.needed);
  const bool is_python =
      !layout.venv.empty() || contains(base_name(real), "python") || contains(base_name(given), "python");
  if (is_python) layout.library_dir = library_dir_name(system, clues, {prefix, layout.base});
  if (layout.library_dir.empty()) {
    throw UserError("'" + given + "' is no Python interpreter: nothing tells its version");
  }
  return layout;
}

// In the order of sys.path.
Strings find_sites(const System& system, const PythonLayout& layout) {
  const bool heeds_variables = system.has_own_variables();
  Strings sites;
  if (heeds_variables) {
    for (const std::string& dir : split(system.variable("PYTHONPATH"), ":")) {
      if (system.is_dir(system.moved_inside(dir))) add_once(sites, system.absolute_path(system.moved_inside(dir)));
    }
  }
  if (!layout.venv.empty()) add_sites_under(system, sites, layout.venv, layout.library_dir);
  if (!layout.sees_base_packages) return sites;

  std::string user_base = system.variable("PYTHONUSERBASE");
  if (user_base.empty()) user_base = system.variable("HOME") + "/.local";
  if (heeds_variables && system.variable("PYTHONNOUSERSITE").empty()) {
    add_site(system, sites, join({system.moved_inside(user_base), "lib", layout.library_dir, "site-packages"}, "/"));
  }
  std::string base;
  if (heeds_variables) base = system.moved_inside(before(system.variable("PYTHONHOME"), ":"));
  if (base.empty()) base = layout.base;
  add_sites_under(system, sites, base, layout.library_dir);
  return sites;
}

// A virtual environment that was made from another may name that one as its home, so the interpreter's own
// installation is tried too. Before 3.8 the directory's name ends in "m".
std::string find_include_dir(const System& system, const PythonLayout& layout, const std::string& executable) {
  const Strings prefixes = {before(system.variable("PYTHONHOME"), ":"), layout.base,
                            dir_name(dir_name(system.real_path(executable)))};
  for (const std::string& prefix : prefixes) {
    for (const char* suffix : {"", "m"}) {
      std::string dir = concat({prefix, "/include/", layout.library_dir, suffix});
      if (!prefix.empty() && system.is_file(dir + "/Python.h")) return dir;
    }
  }
  return layout.base + "/include/" + layout.library_dir;
}

}  // namespace

PythonEnvironment read_python_environment(const System& system, const Inspector& files, const std::string& given) {
  PythonEnvironment python{files};
  python.executable = find_interpreter(system, given);
  python.elf = read_interpreter(system, given, system.real_path(python.executable));
  const PythonLayout layout = read_python_layout(system, python, given);
  python.sites = find_sites(system, layout);
  python.include_dir = find_include_dir(system, layout, python.executable);
  python.distributions = read_distributions(system, python.sites);
  python.version = leading_version(after(layout.library_dir, "python"));
  return python;
}

std::string interpreter_around(const System& system, const std::string& path) {
  Strings candidates;
  if (system.exists(path + "/pyvenv.cfg") || system.exists(path + "/conda-meta")) candidates = {path + "/bin/python"};
  for (std::string dir = path; candidates.empty() && dir != dir_name(dir); dir = dir_name(dir)) {
    if (!is_one_of(base_name(dir), {"site-packages", "dist-packages"})) continue;
    const std::string prefix = dir_name(dir_name(dir_name(dir)));
    const std::string name = base_name(dir_name(dir));
    // Debian's interpreter in /usr also reads /usr/local.
    candidates = {concat({prefix, "/bin/", name}), prefix + "/bin/python3", prefix + "/bin/python"};
    if (base_name(prefix) == "local") candidates.push_back(concat({dir_name(prefix), "/bin/", name}));
  }
  const std::string* found = first(candidates, [&](const std::string& file) {
    return system.is_file(file) && try_read_elf(system, system.real_path(file)).has_value();
  });
  return found == nullptr ? "" : *found;
}

}  // namespace csc
