#pragma once

// What `list`, `diff` and `explain` of a code or a symbol print: a table with a few lines around it.

#include <string>
#include <vector>

#include "util/text.h"

namespace csc {

struct Answer {
  std::string command;
  std::string title;
  std::string list_name;  // the rows' name in JSON
  Strings columns;        // likewise
  std::vector<Strings> rows = {};
  std::string closing = {};
  Strings headings = {};                   // the columns' names for people; none are shown if empty
  std::vector<Strings> shorter_rows = {};  // for people, if those of JSON would be too wide
  bool ends_in_path = false;               // text has each row's last cell on a line of its own
};

}  // namespace csc
