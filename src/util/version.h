#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace csc {

// Dotted numbers, as many as are known; none means that the version is unknown.
struct Version {
  std::vector<int> parts;

  [[nodiscard]] bool known() const { return !parts.empty(); }
  [[nodiscard]] int at(size_t index) const { return index < parts.size() ? parts[index] : 0; }
  [[nodiscard]] Version first(size_t count) const;
  [[nodiscard]] std::string text() const;
};

// The version that `text` starts with: "12.6.4rc1" gives 12.6.4.
Version leading_version(std::string_view text);

// Negative, zero or positive, over the parts that both have: 12 is the same as 12.6.
int compare(const Version& a, const Version& b);

// `other` if it agrees with `version` and has more parts; else `version`.
Version refined(const Version& version, const Version& other);

struct Bound {
  std::string relation;
  Version version;
};
using Range = std::vector<Bound>;

// ">=7.6,<9". Throws UserError.
Range parse_range(std::string_view text);
std::string range_text(const Range& range);

// A bound compares as many parts as it has. No answer where the version is not known precisely enough.
std::optional<bool> satisfies(const Version& version, const Range& range);
// Whether some version is in both.
bool can_both_hold(Range range, const Range& other);

}  // namespace csc
