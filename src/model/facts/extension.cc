#include "model/facts/extension.h"

#include <string>

#include "model/facts/step.h"
#include "util/text.h"

namespace csc {

std::string header_not_found(const StepResult& step) {
  const std::string complaint = after(line_with(step.outcome.output, {"fatal error: "}), "fatal error: ");
  if (contains(complaint, ": No such file")) return before(complaint, ": No such file");
  if (contains(complaint, "' file not found")) return before(after(complaint, "'"), "'");
  return "";
}

}  // namespace csc
