#include "components/gpu_archs.h"

#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>

#include "model/kernel_flags.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Range toolkits_for_arch(const std::string& name) {
  const int number = arch_number(name);
  const std::initializer_list<std::pair<int, const char*>> known = {
      {20, "<9"},          {30, "<11"},     {35, "<12"},    {50, "<13"},     {70, ">=9,<13"}, {75, ">=10"},
      {80, ">=11"},        {86, ">=11.1"},  {87, ">=11.4"}, {88, ">=13"},    {89, ">=11.8"},  {100, ">=12.8"},
      {101, ">=12.8,<13"}, {103, ">=12.9"}, {110, ">=13"},  {120, ">=12.8"}, {121, ">=12.9"}};
  const char* range = nullptr;
  for (const auto& [from, releases] : known) {
    if (from <= number) range = releases;
  }
  if (range == nullptr || number > std::prev(known.end())->first) return {};
  Range releases = parse_range(range);
  if (ends_with(name, "a")) append(releases, parse_range(">=12"));
  if (ends_with(name, "f")) append(releases, parse_range(">=12.9"));
  return releases;
}

}  // namespace csc
