#include "output/answer_text.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "model/answer.h"
#include "output/wrapping.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

std::vector<size_t> column_widths(const std::vector<Strings>& rows) {
  constexpr size_t kWidestColumn = 48;  // a longer cell pushes only its own row to the right
  std::vector<size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      if (columns_of(row[i]) <= kWidestColumn) widths[i] = std::max(widths[i], columns_of(row[i]));
    }
  }
  return widths;
}

std::string table_row_text(std::string line, const Strings& cells, const std::vector<size_t>& widths, size_t width) {
  for (size_t i = 0; i + 1 < cells.size(); ++i) line += cells[i] + padding(cells[i], widths[i]);
  return wrapped(line + cells.back(), columns_of(line), width);
}

}  // namespace

std::vector<Strings> answer_cells(const Answer& answer) {
  std::vector<Strings> rows;
  if (!answer.headings.empty() && !answer.rows.empty()) rows.push_back(answer.headings);
  append(rows, answer.shorter_rows.empty() ? answer.rows : answer.shorter_rows);
  for (Strings& row : rows) {
    for (std::string& cell : row) cell = cell.empty() ? "-" : printable(cell);
  }
  return rows;
}

std::string answer_text(const Answer& answer, size_t width) {
  std::vector<Strings> rows = answer_cells(answer);
  const std::vector<size_t> widths = column_widths(rows);
  std::string text;
  if (!answer.title.empty()) text += wrapped(printable(answer.title), 4, width);
  for (Strings& row : rows) {
    std::string below;
    if (answer.ends_in_path) {
      if (&row != rows.data()) below = "  " + row.back() + "\n";
      row.pop_back();
    }
    text += table_row_text(answer.title.empty() ? "" : "  ", row, widths, width) + below;
  }
  if (!answer.closing.empty()) text += wrapped(printable(answer.closing), 2, width);
  return text;
}

}  // namespace csc
