// Its header has no version macro. It calls each function under a name with its release, which an older library lacks.

#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "components/libraries/toolkit_parts.h"
#include "model/component.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Component nvjitlink_entry() {
  Component c = toolkit_part("nvJitLink", "nvJitLink", "libnvjitlink-dev");
  c.version_macros = {};
  c.version_parts = 2;
  c.release_in_headers = [](const std::string& text) {
    return leading_version(replace_all(before(after(text, "__nvJitLinkCreate_"), "("), "_", "."));
  };

  c.static_needs = {"nvptxcompiler_static"};
  c.symbol_marks = {"__nvJitLink"};
  c.package.numbering.follows_cuda = true;
  c.package.first_wheel_cuda = 12;
  c.package.wheel_has_cuda_version = true;
  c.package.releases = {published(">=12", "")};

  c.probe_body = "  keep((void*)nvJitLinkCreate);\n";
  c.needs_no_driver = true;
  return c;
}

}  // namespace csc
