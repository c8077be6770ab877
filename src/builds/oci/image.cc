#include "builds/oci/image.h"

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

std::optional<Image> image_in_bundle(const System& system, const std::string& bundle) {
  constexpr uint64_t kLargestConfig = uint64_t{4} << 20U;
  const std::string file = path_join(bundle, "config.json");
  if (system.status(file).size > kLargestConfig) return std::nullopt;
  const std::string text = system.read_text(file).value_or("");
  // Many a directory has some other config.json.
  if (!contains(text, "\"ociVersion\"")) return std::nullopt;
  try {
    const nlohmann::json config = nlohmann::json::parse(text);
    Image image{path_from(bundle, config.at("root").at("path").get<std::string>()), {}};
    for (const std::string& entry : config.value("process", nlohmann::json::object()).value("env", Strings{}))
      image.variables[before(entry, "=")] = after(entry, "=");
    return image;
  } catch (const nlohmann::json::exception& error) {
    throw UserError("cannot read the image's " + file + ": " + shortened(after(error.what(), "] ")));
  }
}

}  // namespace

std::optional<Image> read_oci_bundle(const System& system, const std::string& dir) {
  const std::string path = normal_path(system.absolute_path(dir));
  if (std::optional<Image> image = image_in_bundle(system, path)) {
    if (const std::string why = system.why_unusable_dir(image->root); !why.empty())
      throw UserError("the image's root '" + image->root + "' " + why);
    return image;
  }
  std::optional<Image> image = image_in_bundle(system, dir_name(path));
  if (image && system.same_file(image->root, path)) return image;
  return std::nullopt;
}

}  // namespace csc
