#include "output/markdown.h"

#include <string>
#include <vector>

#include "model/answer.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/answer_text.h"
#include "output/finding_rows.h"
#include "output/text.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// Paths and quoted messages stay text: they become no emphasis, link, tag, formula or table cell.
std::string markdown_escaped(const std::string& text) {
  std::string result;
  for (const char c : printable(text)) {
    if (contains("\\`*_[]<>|&~#$", std::string(1, c))) result += '\\';
    result += c;
  }
  return result;
}

std::string code_block(const Strings& rows, const std::string& indent) {
  std::string fence = "```";
  while (contains(join(rows, "\n"), fence)) fence += "`";
  std::string text = indent + fence + "\n";
  for (const std::string& row : rows) text += indent + printable(row) + "\n";
  return text + indent + fence + "\n";
}

// The first row holds the headings.
std::string markdown_table(const std::vector<Strings>& rows) {
  std::string text;
  for (const Strings& row : rows) {
    const bool is_first = text.empty();
    for (const std::string& cell : row) text += "| " + markdown_escaped(cell) + " ";
    text += "|\n";
    if (is_first) text += "|" + join(Strings(row.size(), "---|"), "") + "\n";
  }
  return text;
}

std::string finding_markdown(const Finding& finding) {
  std::string text = concat({"### ", severity_name(finding.severity), " `", code_name(finding.code), "`\n\n**",
                             markdown_escaped(trim(finding.summary)), "**\n"});
  const std::vector<FindingRow> rows = finding_rows(finding);
  if (!rows.empty()) text += "\n";
  for (const FindingRow& row : rows) {
    text += "- *" + markdown_escaped(row.label.empty() ? "and" : row.label) + ":* " + markdown_escaped(row.text);
    if (!row.origin.empty()) text += " (" + markdown_escaped(row.origin) + ")";
    text += "\n";
    if (!row.paste.empty()) text += code_block(row.paste, "  ");
  }
  return text;
}

std::string components_markdown(const Report& report) {
  std::vector<Strings> rows = {{"name", "version", "status", "details"}};
  for (const ComponentReport& row : report.components) {
    if (!row.is_left_out) rows.push_back({row.name, row.version.text(), status_name(row.status), row_details(row, {})});
  }
  return rows.size() == 1 ? "" : markdown_table(rows);
}

// What a maintainer who reads a bug report will ask for next.
std::string circumstances_markdown(const Report& report) {
  Strings rows = {"cuda-stack-check " CSC_VERSION};
  for (const auto& [name, value] : report.variables) rows.push_back(name + "=" + shell_quote(value));
  for (const std::string& line : split(details_text(report, {}) + tree_text(report, {}), "\n")) rows.push_back(line);
  return "<details><summary>Environment and details</summary>\n\n" + code_block(rows, "") + "\n</details>\n";
}

}  // namespace

std::string report_markdown(const Report& report) {
  const std::string counts = counts_text(report);
  Strings blocks = {"## cuda-stack-check " + command_name(report.kind) + (counts.empty() ? "" : ": ") +
                    markdown_escaped(counts) + "\n"};
  if (const std::string table = components_markdown(report); !table.empty()) blocks.push_back(table);
  for (const Finding& finding : report.findings) blocks.push_back(finding_markdown(finding));
  blocks.push_back(circumstances_markdown(report));
  return join(blocks, "\n");
}

std::string answer_markdown(const Answer& answer) {
  Strings blocks = {"## cuda-stack-check " + answer.command + "\n"};
  if (!answer.title.empty()) blocks.push_back("**" + markdown_escaped(answer.title) + "**\n");
  std::vector<Strings> rows = answer_cells(answer);
  if (!rows.empty()) {
    if (answer.headings.empty()) rows.insert(rows.begin(), Strings(answer.columns.size()));
    blocks.push_back(markdown_table(rows));
  }
  if (!answer.closing.empty()) blocks.push_back(markdown_escaped(answer.closing) + "\n");
  return join(blocks, "\n");
}

}  // namespace csc
