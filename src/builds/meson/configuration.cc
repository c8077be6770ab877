#include "builds/meson/configuration.h"

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>

#include "builds/project.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kMesonOptionsFile = "meson-info/intro-buildoptions.json";

nlohmann::json read_meson_json(const System& system, const std::string& dir, const std::string& name) {
  const std::string path = expected_file(system, "--build-dir", dir, name, "run `meson setup` again");
  return nlohmann::json::parse(system.read_bytes(path).value_or(""));
}

void take_meson_options(const nlohmann::json& entries, MesonConfiguration& configuration) {
  for (const nlohmann::json& entry : entries) {
    const std::string name = entry.at("name");
    const nlohmann::json& value = entry.at("value");
    if (starts_with(name, "build.")) continue;  // for the tools that a cross build runs
    if (value.is_array()) configuration.options[name] = {value.get<Strings>(), true};
    if (value.is_string()) configuration.options[name] = {{value.get<std::string>()}, false};
  }
}

// The file has what was given to `meson setup` and `meson configure`, as "name = value" and "cross_file = ['path']".
Strings stored_meson_arguments(const System& system, const std::string& dir) {
  Strings arguments;
  for (const std::string& line : system.read_lines(path_join(dir, "meson-private/cmd_line.txt"))) {
    if (!contains(line, "=")) continue;
    const std::string name = trim(before(line, "="));
    const std::string value = trim(after(line, "="));
    if (!is_one_of(name, {"cross_file", "native_file"})) {
      arguments.push_back(concat({"-D", name, "=", value}));
      continue;
    }
    const Strings parts = fields(value, "'");
    for (size_t i = 1; i < parts.size(); i += 2) append(arguments, {"--" + replace_all(name, "_", "-"), parts[i]});
  }
  return arguments;
}

}  // namespace

bool is_meson_flag_option(const std::string& name) {
  return is_one_of(before(name, "_"), {"c", "cpp", "cuda"}) && is_one_of(after(name, "_"), {"args", "link_args"});
}

std::string meson_argument(const std::string& name, const MesonOption& option) {
  return concat({"-D", name, "=", is_meson_flag_option(name) ? shell_join(option.values) : join(option.values, ",")});
}

Setting MesonConfiguration::setting_of(const std::string& word) const {
  for (const auto& [name, option] : options) {
    if (is_meson_flag_option(name) && has(option.values, word)) return Setting::variable(name);
  }
  return {};
}

bool is_meson_dir(const System& system, const std::string& dir) {
  return system.is_file(path_join(dir, kMesonOptionsFile)) && system.is_file(path_join(dir, "build.ninja"));
}

MesonConfiguration read_meson_configuration(const System& system, const std::string& dir) {
  MesonConfiguration configuration;
  try {
    configuration.source_dir =
        read_meson_json(system, dir, "meson-info/meson-info.json").at("directories").at("source");
    take_meson_options(read_meson_json(system, dir, kMesonOptionsFile), configuration);
  } catch (const nlohmann::json::exception& error) {
    throw UserError(concat({path_join(dir, "meson-info"), " is not as Meson writes it: ",
                            shortened(after(error.what(), "] ")), "; run `meson setup --reconfigure`"}));
  }
  configuration.setup_arguments = stored_meson_arguments(system, dir);
  // These may have come from the environment of the first setup. The last value of an option counts.
  for (const auto& [name, option] : configuration.options) {
    if (is_meson_flag_option(name) || is_one_of(name, {"pkg_config_path", "cmake_prefix_path"}))
      configuration.setup_arguments.push_back(meson_argument(name, option));
  }
  return configuration;
}

}  // namespace csc
