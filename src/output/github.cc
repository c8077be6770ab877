#include "output/github.h"

#include <string>

#include "model/answer.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/answer_text.h"
#include "output/text.h"
#include "util/text.h"

namespace csc {
namespace {

std::string annotation_message(const std::string& text) {
  return replace_all(replace_all(text, "%", "%25"), "\n", "%0A");
}

std::string annotation_property(const std::string& text) {
  return replace_all(replace_all(annotation_message(printable(text)), ":", "%3A"), ",", "%2C");
}

// Where the evidence names a line of a source file, as in "src/a.cu:12", GitHub shows the annotation beside it.
std::string source_properties(const Finding& finding) {
  for (const Evidence& row : finding.evidence) {
    const Strings parts = fields(before(row.text, " "), ":,");
    if (parts.size() > 1 && contains(parts[0], ".") && to_number(parts[1]))
      return ",file=" + annotation_property(parts[0]) + ",line=" + parts[1];
  }
  return "";
}

std::string annotation(const Finding& finding) {
  const std::string level = finding.severity == Severity::kNote ? "notice" : severity_name(finding.severity);
  return concat({"::", level, " title=cuda-stack-check ", code_name(finding.code), source_properties(finding),
                 "::", annotation_message(trim(after(finding_text(finding, {}), ": "))), "\n"});
}

// The runner would obey a file's name that looks like one of its commands.
std::string as_plain_log_text(const std::string& text) {
  if (!contains_any(text, {"::", "##["})) return text;
  std::string token = "cuda-stack-check-text";
  while (contains(text, token)) token += "x";
  return concat({"::stop-commands::", token, "\n", text, "::", token, "::\n"});
}

}  // namespace

std::string report_github(const Report& report) {
  std::string text = as_plain_log_text(components_text(report, {}) + tree_text(report, {}));
  for (const Finding& finding : report.findings) text += annotation(finding);
  const std::string counts = counts_text(report);
  return counts.empty() ? text : text + as_plain_log_text(printable(counts) + "\n");
}

std::string answer_github(const Answer& answer) { return as_plain_log_text(answer_text(answer, 0)); }

}  // namespace csc
