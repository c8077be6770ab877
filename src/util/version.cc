#include "util/version.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Whether a version keeps to a bound, given how it compares with the bound's own.
bool keeps_to(const Bound& bound, int order) {
  if (order < 0) return is_one_of(bound.relation, {"<", "<=", "!="});
  if (order > 0) return is_one_of(bound.relation, {">", ">=", "!="});
  return is_one_of(bound.relation, {"<=", ">=", "=="});
}

}  // namespace

Version Version::first(size_t count) const {
  Version shorter = *this;
  shorter.parts.resize(std::min(count, parts.size()));
  return shorter;
}

std::string Version::text() const {
  Strings numbers;
  for (const int part : parts) numbers.push_back(std::to_string(part));
  return join(numbers, ".");
}

Version leading_version(std::string_view text) {
  Version version;
  for (const std::string& field : fields(text.substr(0, text.find_first_not_of("0123456789.")), ".")) {
    const auto number = to_number(field);
    if (!number) break;
    version.parts.push_back(*number);
  }
  return version;
}

int compare(const Version& a, const Version& b) {
  for (size_t i = 0; i < std::min(a.parts.size(), b.parts.size()); ++i) {
    if (a.parts[i] != b.parts[i]) return a.parts[i] < b.parts[i] ? -1 : 1;
  }
  return 0;
}

Version refined(const Version& version, const Version& other) {
  const bool says_more = other.parts.size() > version.parts.size() && compare(other, version) == 0;
  return says_more ? other : version;
}

Range parse_range(std::string_view text) {
  Range range;
  for (const std::string& field : fields(text, ",")) {
    const std::string bound = trim(field);
    const std::string relation = bound.substr(0, bound.find_first_not_of("<>=!"));
    std::string number = trim(bound.substr(relation.size()));
    if (ends_with(number, ".*")) number.resize(number.size() - 2);
    const Version version = leading_version(number);
    const bool is_number = version.parts.size() == fields(number, ".").size() &&
                           number.find_first_not_of("0123456789.") == std::string::npos;
    if (!is_number || !is_one_of(relation, {">=", ">", "<=", "<", "==", "!="})) {
      throw UserError("'" + bound + "' is not one of >= > <= < == != and a version, as in >=7.6,<9");
    }
    range.push_back({relation, version});
  }
  return range;
}

std::string range_text(const Range& range) {
  Strings bounds;
  for (const Bound& bound : range) bounds.push_back(bound.relation + bound.version.text());
  return join(bounds, ",");
}

std::optional<bool> satisfies(const Version& version, const Range& range) {
  bool undecided = false;
  for (const Bound& bound : range) {
    const int order = compare(version, bound.version);
    if (order == 0 && version.parts.size() < bound.version.parts.size()) {
      const std::vector<int>& parts = bound.version.parts;
      const bool rest_is_zero = std::all_of(parts.begin() + static_cast<long>(version.parts.size()), parts.end(),
                                            [](int part) { return part == 0; });
      // Every 12.6.x is at least 12.6.0; any other question about x is open.
      if (!rest_is_zero || (bound.relation != ">=" && bound.relation != "<")) {
        undecided = true;
        continue;
      }
    }
    if (!keeps_to(bound, order)) return false;
  }
  if (undecided) return std::nullopt;
  return true;
}

// If any version is in a range, one is that lies at or just above one of its bounds.
bool can_both_hold(Range range, const Range& other) {
  append(range, other);
  std::vector<Version> candidates = {{{0}}};
  for (const Bound& bound : range) {
    append(candidates, {bound.version, bound.version});
    ++candidates.back().parts.back();
  }
  return any(candidates, [&](Version version) {
    version.parts.resize(4);
    return satisfies(version, range).value_or(false);
  });
}

}  // namespace csc
