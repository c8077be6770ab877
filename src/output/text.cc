#include "output/text.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/registry.h"
#include "model/answer.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kRed = "1;31";
constexpr const char* kYellow = "1;33";
constexpr const char* kGreen = "32";
constexpr const char* kBold = "1";
constexpr const char* kDim = "2";

std::string paint(const std::string& text, const char* colour, const TextStyle& style) {
  if (!style.colour || text.empty()) return text;
  return concat({"\033[", colour, "m", text, "\033[0m"});
}

// The spaces from the end of `text` to the next column.
std::string padding(const std::string& text, size_t width) {
  return std::string(width - std::min(width, text.size()) + 2, ' ');
}

std::string with_origin_text(const std::string& text, const std::string& origin, const TextStyle& style) {
  if (origin.empty()) return printable(text);
  return printable(text) + "  " + paint("(" + printable(origin) + ")", kDim, style);
}

const char* status_colour(Status status) {
  if (status == Status::kPass) return kGreen;
  if (status == Status::kFail) return kRed;
  if (status == Status::kUnknown) return kYellow;
  return kDim;
}

const char* severity_colour(Severity severity) {
  if (severity == Severity::kError) return kRed;
  if (severity == Severity::kWarning) return kYellow;
  return kBold;
}

// Abseil alone is some eighty libraries.
std::string added_flags_text(Strings flags, const TextStyle& style) {
  std::string more;
  for (const Component& component : catalog()) {
    const auto is_of_family = [&](const std::string& flag) { return family_of_library(flag) == &component; };
    const size_t count = count_where(flags, is_of_family);
    if (style.verbose || count == 0) continue;
    remove_where(flags, is_of_family);
    more += ", and " + std::to_string(count) + " " + component.title + " libraries";
  }
  return paint("added to the build's flags: " + printable(shell_join(flags)) + more, kDim, style) + "\n";
}

std::string finding_text(const Finding& finding, const TextStyle& style) {
  const std::string tag = severity_name(finding.severity) + "[" + code_name(finding.code) + "]";
  std::string text = paint(tag, severity_colour(finding.severity), style) + ": " +
                     paint(printable(finding.summary), kBold, style) + "\n";
  std::vector<Evidence> rows = finding.evidence;
  const size_t first_fix = rows.size();
  for (const TriedFix& fix : finding.remedies.tried) {
    rows.push_back({"or", fix.summary, "tried: the check passes"});
    for (const std::string& line : fix.paste) rows.push_back({"", "  " + line});
  }
  for (const Advice& fix : finding.fixes) rows.push_back({"or", fix.text, "not tried"});
  if (rows.size() > first_fix) rows[first_fix].label = "fix";
  if (!finding.replay.empty()) rows.push_back({"replay", "sh " + shell_quote(finding.replay)});
  size_t width = 0;
  for (const Evidence& row : rows) width = std::max(width, row.label.size());
  for (const Evidence& row : rows) {
    text += "  " + row.label + padding(row.label, width) + with_origin_text(row.text, row.origin, style) + "\n";
  }
  return text;
}

bool is_made_of_headers(const ComponentReport& row) {
  const Component* component = find_component(row.name);
  return row.kind == RowKind::kComponent && component != nullptr && component->header_only;
}

// What follows the status on a row's line.
Strings row_details(const ComponentReport& row, const TextStyle& style) {
  Strings details;
  const Place& file = row.library.empty() && is_made_of_headers(row) ? row.header : row.library;
  if (!file.empty()) details.push_back(with_origin_text(file.path, file.origin_text(), style));
  if (compare(row.version, row.library_version) != 0) details.push_back("the library is " + row.library_version.text());
  Strings built_for;
  if (row.built_for_cuda.known()) built_for.push_back("CUDA " + row.built_for_cuda.text());
  if (row.built_for_cudnn.known()) built_for.push_back("cuDNN " + row.built_for_cudnn.text());
  if (row.kind != RowKind::kComponent && !built_for.empty()) details.push_back("built for " + in_words(built_for));
  if (!row.reason.empty()) details.push_back(printable(row.reason));
  return details;
}

std::string calls_and_loads_text(const Report& report, const TextStyle& style) {
  std::string text;
  for (const CallReport& call : report.calls) {
    text += "calls " + call.name + " at " + printable(call.file) + ":" + std::to_string(call.line) + "\n";
  }
  for (const LibraryReport& library : report.libraries) {
    const std::string place = library.path.empty() ? "not found" : library.path;
    text += "loads " + printable(library.name) + ": " + with_origin_text(place, found_by_name(library.found_by), style);
    text += "\n";
  }
  return text;
}

std::string gpu_code_text(const Report& report) {
  std::string text;
  for (const GpuCodeReport& file : report.gpu_code) {
    Strings parts;
    if (!file.machine_code.empty()) parts.push_back(join(file.machine_code, " "));
    if (!file.ptx.empty()) parts.push_back("PTX " + file.isa.text() + " for " + join(file.ptx, " "));
    if (file.least_driver_for_ptx != 0)
      parts.back() += ", which takes driver " + std::to_string(file.least_driver_for_ptx);
    if (!file.link_time_ir.empty()) parts.push_back(join(file.link_time_ir, " "));
    if (file.static_runtime.known()) parts.push_back("the static runtime of CUDA " + file.static_runtime.text());
    if (!file.unreadable.empty()) parts.push_back("not all read: " + file.unreadable);
    if (!parts.empty()) text += "GPU code in " + printable(file.path) + ": " + join(parts, "; ") + "\n";
  }
  if (report.least_driver != 0) text += "needs driver " + std::to_string(report.least_driver) + " or later\n";
  return text;
}

// What follows a library's name in the tree.
std::string tree_place(const TreeLine& line, const TextStyle& style) {
  const LibraryReport& library = line.library;
  if (!library.path.empty()) return " => " + printable(library.path);
  if (line.depth == 0) return ", opened by a bare host";
  return " => " + paint("not found", library.need == Need::kRequired ? kRed : kYellow, style);
}

std::string tree_remarks(const LibraryReport& library) {
  Strings remarks;
  if (!library.rule.empty()) remarks.push_back(library.rule);
  if (library.dlopen) remarks.emplace_back("on first use");
  if (library.need == Need::kOptional) remarks.emplace_back("optional");
  if (!library.damage.empty()) remarks.push_back(library.damage);
  return join(remarks, "; ");
}

std::string tree_text(const Report& report, const TextStyle& style) {
  std::string text;
  for (const TreeLine& line : report.tree) {
    const std::string indent(static_cast<size_t>(line.depth) * 2, ' ');
    if (line.depth == 0) text += "\n";
    text += indent + printable(line.library.name) + tree_place(line, style);
    text += with_origin_text("", tree_remarks(line.library), style) + "\n";
    for (const Evidence& row : line.library.searched) {
      text += indent + "    not in " + with_origin_text(row.text, row.origin, style) + "\n";
    }
  }
  return text;
}

// How many rows the last line counts under this status.
size_t count_rows(const Report& report, Status status) {
  return count_where(report.components, [&](const ComponentReport& row) {
    if (row.status != status) return false;
    // Under `load`, the components are only the details of what was asked about.
    if (report.kind == ReportKind::kLoad)
      return row.kind != RowKind::kComponent && row.kind != RowKind::kDriver && row.kind != RowKind::kGpu;
    // The line says "components passed", which the driver and the sources are not.
    return row.kind == RowKind::kComponent || status != Status::kPass;
  });
}

std::string summary_text(const Report& report) {
  if (report.kind == ReportKind::kExplain) {
    if (report.findings.empty()) return "";
    return counted(report.findings.size(), "cause") + " recognised\n";
  }
  const bool is_load = report.kind == ReportKind::kLoad;
  const size_t passed = count_rows(report, Status::kPass);
  const size_t unknown = count_rows(report, Status::kUnknown);
  const size_t skipped = count_rows(report, Status::kSkipped);
  Strings parts;
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    if (report.count(severity) != 0) parts.push_back(counted(report.count(severity), severity_name(severity)));
  }
  parts.push_back(is_load ? std::to_string(passed) : counted(passed, "component"));
  parts.back() += " passed";
  if (unknown != 0) parts.push_back(std::to_string(unknown) + " not fully checked");
  if (skipped != 0) parts.push_back(std::to_string(skipped) + " skipped");

  const std::string counts = join(parts, ", ");
  if (is_load) return counts + " (the loader for " + report.machine + ")\n";
  if (report.compiler.empty()) return counts + "\n";
  std::string text = counts + " (" + report.compiler + " for " + report.machine + ")\n";
  if (skipped == report.components.size()) {
    text +=
        "There was nothing to check. `cuda-stack-check check cuda` shows where we look for a component,\n"
        "how to name one that is elsewhere, and what to install.\n";
  }
  return text;
}

// The cells as they are shown, below the columns' names if the answer shows those.
std::vector<Strings> answer_cells(const Answer& answer) {
  std::vector<Strings> rows;
  if (answer.shows_columns && !answer.rows.empty()) {
    Strings& names = rows.emplace_back();
    for (const std::string& column : answer.columns) names.push_back(replace_all(column, "_", " "));
  }
  append(rows, answer.rows);
  for (Strings& row : rows) {
    for (std::string& cell : row) cell = cell.empty() ? "-" : printable(cell);
  }
  return rows;
}

}  // namespace

std::string components_text(const Report& report, const TextStyle& style) {
  std::vector<ComponentReport> rows;
  Strings left_out;
  for (const ComponentReport& row : report.components) {
    if (row.is_left_out) {
      left_out.push_back(row.name);
    } else {
      rows.push_back(row);
    }
  }

  size_t name_width = 0;
  size_t version_width = 0;
  size_t status_width = 0;
  for (const ComponentReport& row : rows) {
    name_width = std::max(name_width, row.name.size());
    version_width = std::max(version_width, row.version.text().size());
    status_width = std::max(status_width, status_name(row.status).size());
  }
  std::string text;
  for (const ComponentReport& row : rows) {
    const std::string status = status_name(row.status);
    const std::string version = row.version.known() ? row.version.text() : "-";
    const Strings details = row_details(row, style);
    text += printable(row.name) + padding(row.name, name_width) + version + padding(version, version_width) +
            paint(status, status_colour(row.status), style);
    if (!details.empty()) text += padding(status, status_width) + join(details, "; ");
    text += "\n";
    if (!style.verbose) continue;
    for (const Place* place : {&row.header, &row.protoc, &row.plugin}) {
      if (!place->empty()) text += "  " + with_origin_text(place->path, place->origin.text(), style) + "\n";
    }
  }
  if (!left_out.empty()) text += paint("not installed: " + join(left_out, ", "), kDim, style) + "\n";
  if (!report.added_flags.empty()) text += added_flags_text(report.added_flags, style);
  if (style.verbose) text += calls_and_loads_text(report, style) + gpu_code_text(report);
  return text;
}

std::string findings_text(const Report& report, const TextStyle& style) {
  Strings blocks;
  for (const Finding& finding : report.findings) blocks.push_back(finding_text(finding, style));
  return join(blocks, "\n");
}

std::string report_text(const Report& report, const TextStyle& style) {
  std::string text = components_text(report, style) + tree_text(report, style);
  if (!report.findings.empty()) text += "\n" + findings_text(report, style) + "\n";
  return text + summary_text(report);
}

std::string answer_text(const Answer& answer) {
  constexpr size_t kWidestColumn = 48;  // a longer cell pushes only its own row to the right
  const std::vector<Strings> rows = answer_cells(answer);
  std::vector<size_t> widths(answer.columns.size());
  for (const Strings& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (row[i].size() <= kWidestColumn) widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  if (!answer.title.empty()) text += printable(answer.title) + "\n";
  for (const Strings& row : rows) {
    if (!answer.title.empty()) text += "  ";
    for (size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      text += i + 1 == row.size() ? "\n" : padding(row[i], widths[i]);
    }
  }
  if (!answer.closing.empty()) text += printable(answer.closing) + "\n";
  return text;
}

}  // namespace csc
