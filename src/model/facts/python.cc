#include "model/facts/python.h"

#include <string>
#include <vector>

#include "util/lists.h"
#include "util/version.h"

namespace csc {

Version Distribution::release() const {
  Version numbers = leading_version(version);
  if (numbers.known() && numbers.parts.size() < 4) numbers.parts.resize(4);
  return numbers;
}

const Pin* Distribution::pin_on(const std::string& other) const {
  const auto is_on_it = [&](const Pin& pin) { return pin.name == other; };
  return count_where(pins, is_on_it) == 1 ? first(pins, is_on_it) : nullptr;
}

const Distribution* PythonFacts::find(const std::string& name) const {
  return first(distributions, [&](const Distribution& distribution) { return distribution.name == name; });
}

std::vector<const Distribution*> PythonFacts::objectors(const std::string& name, const Range& wanted) const {
  std::vector<const Distribution*> found;
  for (const Distribution& distribution : distributions) {
    const Pin* pin = distribution.pin_on(name);
    if (pin != nullptr && !can_both_hold(pin->range, wanted)) found.push_back(&distribution);
  }
  return found;
}

}  // namespace csc
