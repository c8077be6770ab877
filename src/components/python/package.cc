#include "components/python/package.h"

#include <cstddef>
#include <string>

#include "components/library_names.h"
#include "components/symbol_names.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "model/library_name.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

bool PythonPackage::has_library(const std::string& path) const { return has(libraries, link_name(path)); }

bool PythonPackage::has_symbol(const std::string& symbol) const { return has(symbol_families, symbol_family(symbol)); }

std::string PythonPackage::companion_for(const std::string& other, const Version& release) const {
  const Version fitting = companion_release == nullptr ? Version{} : companion_release(other, release);
  return fitting.known() ? other + "==" + fitting.text() + ".*" : other;
}

Target package_target(const std::string& package, const std::string& path, const Distribution* distribution) {
  const std::string title = distribution == nullptr ? package : distribution->title();
  Target target{package, title, path};
  target.package = package;
  if (distribution != nullptr) target.version = leading_version(distribution->version);
  return target;
}

CudnnWheel required_cudnn_wheel(const Inspector& files, const Distribution* distribution) {
  if (distribution == nullptr) return {};
  const std::string metadata = files.text(path_join(distribution->record_dir, "METADATA"));
  const std::string line = before(before(after(metadata, "Requires-Dist: nvidia-cudnn-cu"), "\n"), ";");
  return {leading_version(line).first(1), version_after(replace_all(line, "<=", "<"), "=").first(2)};
}

Version version_after(const std::string& text, const std::string& key) {
  constexpr size_t kLongestGap = 24;  // "_number = '", ": Optional[str] = '"
  for (size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
    const std::string rest = before(text.substr(at + key.size(), kLongestGap + 16), "\n");
    const size_t digit = rest.find_first_of("0123456789");
    if (digit <= kLongestGap) return leading_version(rest.substr(digit));
  }
  return {};
}

Strings toolkit_sonames(Strings links, const Version& cuda) {
  for (std::string& link : links) link = toolkit_soname(link, cuda);
  return links;
}

std::string cudnn_soname(const Version& cudnn) { return cudnn.known() ? "libcudnn.so." + cudnn.first(1).text() : ""; }

}  // namespace csc
