#include "output/text.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/registry.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/report.h"
#include "model/setting.h"
#include "output/finding_rows.h"
#include "output/wrapping.h"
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

std::string finding_row_text(const FindingRow& row, size_t label_width, const TextStyle& style) {
  const std::string start = "  " + row.label + padding(row.label, label_width);
  std::string text =
      wrapped(start + with_origin_text(row.text, row.origin, style), start.size(), row.has_command ? 0 : style.width);
  for (const std::string& line : row.paste) text += std::string(start.size() + 2, ' ') + printable(line) + "\n";
  return text;
}

bool is_made_of_headers(const ComponentReport& row) {
  const Component* component = find_component(row.name);
  return row.kind == RowKind::kComponent && component != nullptr && component->header_only;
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

bool had_nothing_to_check(const Report& report) {
  return report.kind == ReportKind::kCheck && !report.compiler.empty() &&
         count_rows(report, Status::kSkipped) == report.components.size();
}

}  // namespace

std::string row_details(const ComponentReport& row, const TextStyle& style) {
  Strings details;
  const Place& file = row.library.empty() && is_made_of_headers(row) ? row.header : row.library;
  if (!file.empty()) details.push_back(with_origin_text(file.path, file.origin_text(), style));
  if (compare(row.version, row.library_version) != 0) details.push_back("the library is " + row.library_version.text());
  Strings built_for;
  if (row.built_for_cuda.known()) built_for.push_back("CUDA " + row.built_for_cuda.text());
  if (row.built_for_cudnn.known()) built_for.push_back("cuDNN " + row.built_for_cudnn.text());
  if (row.kind != RowKind::kComponent && !built_for.empty()) details.push_back("built for " + in_words(built_for));
  if (!row.reason.empty()) details.push_back(printable(row.reason));
  return join(details, "; ");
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

std::string counts_text(const Report& report) {
  if (report.kind == ReportKind::kExplain)
    return report.findings.empty() ? "" : counted(report.findings.size(), "cause") + " recognised";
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

  std::string counts = join(parts, ", ");
  if (is_load) return counts + " (predicted for " + report.machine + ")";
  if (!report.compiler.empty()) counts += " (" + report.compiler + " for " + report.machine + ")";
  return counts;
}

std::string details_text(const Report& report, const TextStyle& style) {
  std::string text;
  if (!report.added_flags.empty())
    text = paint("added to the build's flags: " + printable(shell_join(report.added_flags)), kDim, style) + "\n";
  return text + calls_and_loads_text(report, style) + gpu_code_text(report);
}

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
    const std::string details = row_details(row, style);
    std::string line = printable(row.name) + padding(row.name, name_width) + version + padding(version, version_width) +
                       paint(status, status_colour(row.status), style);
    if (!details.empty()) line += padding(status, status_width);
    text += wrapped(line + details, columns_of(line), style.width);
    if (!style.verbose) continue;
    for (const Place* place : {&row.header, &row.protoc, &row.plugin}) {
      if (!place->empty()) text += "  " + with_origin_text(place->path, place->origin.text(), style) + "\n";
    }
  }
  if (!left_out.empty()) text += wrapped(paint("not installed: " + join(left_out, ", "), kDim, style), 2, style.width);
  if (style.verbose) text += details_text(report, style);
  return text;
}

std::string finding_text(const Finding& finding, const TextStyle& style) {
  const std::string tag = severity_name(finding.severity) + "[" + code_name(finding.code) + "]";
  const std::string headline =
      paint(tag, severity_colour(finding.severity), style) + ": " + paint(printable(finding.summary), kBold, style);
  std::string text = wrapped(headline, 4, style.width);
  const std::vector<FindingRow> rows = finding_rows(finding);
  size_t label_width = 0;
  for (const FindingRow& row : rows) label_width = std::max(label_width, row.label.size());
  for (const FindingRow& row : rows) text += finding_row_text(row, label_width, style);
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
  if (const std::string counts = counts_text(report); !counts.empty()) text += wrapped(counts, 2, style.width);
  if (had_nothing_to_check(report)) {
    text += wrapped(
        "There was nothing to check. `cuda-stack-check check cuda` shows where we look for a component, how to name "
        "one "
        "that is elsewhere, and what to install.",
        0, style.width);
  }
  return text;
}

}  // namespace csc
