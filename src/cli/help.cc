#include "cli/help.h"

#include <cstddef>
#include <string>

#include "cli/public_options.h"
#include "output/wrapping.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr size_t kHelpWidth = 80;

std::string help_row(const std::string& name, const std::string& meaning) {
  constexpr size_t kNameWidth = 21;
  const std::string start = "  " + name + padding(name, kNameWidth);
  return wrapped(start + meaning, start.size(), kHelpWidth);
}

}  // namespace

std::string help_text() {
  std::string text = wrapped(kProgramSummary, 0, kHelpWidth) + "\nusage:\n";
  for (const PublicCommand& command : public_commands()) {
    text += concat({"  cuda-stack-check ", command.name, " ", command.operands, " [OPTION...]\n"});
    text += wrapped("      " + command.meaning + ".", 6, kHelpWidth);
  }
  text += "\n" + wrapped(kRequirementSummary, 0, kHelpWidth);
  text += wrapped("Components: " + join(public_component_names(), " "), 2, kHelpWidth);
  for (const OptionGroup& group : option_groups()) {
    text += "\n" + group.title + ":\n";
    for (const PublicOption& option : group.options) text += help_row(option_usage(option), option_description(option));
  }
  text += "\nExamples:\n  " + join(example_commands(), "\n  ") + "\n\n";
  return text + wrapped(kExitStatusSummary, 0, kHelpWidth);
}

}  // namespace csc
