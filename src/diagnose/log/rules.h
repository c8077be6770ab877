#pragma once

// The rules about a log, and the evidence that they share.

#include <string>
#include <vector>

#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/log.h"
#include "model/finding.h"

namespace csc {

void explain_known_messages(const LogFacts& facts, Findings& findings);
void explain_compiler_errors(const LogFacts& facts, Findings& findings);
void explain_changed_apis(const LogFacts& facts, Findings& findings);
void explain_lost_parts(const LogFacts& facts, Findings& findings);
void explain_skipped_libraries(const LogFacts& facts, Findings& findings);
// It leaves out the libraries that `findings` say are for another architecture.
void explain_lost_files(const LogFacts& facts, Findings& findings);
void explain_lost_libraries(const LogFacts& facts, Findings& findings);
void explain_lost_symbols(const LogFacts& facts, Findings& findings);
void explain_lost_versions(const LogFacts& facts, Findings& findings);

// For explain_lost_symbols. No list is empty, and all the symbols of one are of one component, or of none.
using LostSymbols = std::vector<const LostSymbol*>;
void explain_nvidia_symbols(const LogFacts& facts, const LostSymbols& symbols, Findings& findings);
void explain_nvjitlink_symbols(const LostSymbols& symbols, Findings& findings);
void explain_cxx_symbols(const LogFacts& facts, const std::vector<LostSymbols>& by_component, Findings& findings);
// Whether another message of the log says why the symbol is missed.
bool follows_from_lost_library(const LogFacts& facts, const LostSymbol& symbol);

Finding file_for_other_processor(const std::string& file);

// Puts the line first among the finding's evidence. What the run survived is no error.
void quote_log(const LogLine& line, Finding& finding);
// A row about this machine, which holds only if the log is from here.
Evidence local_row(const std::string& text, const std::string& origin = "");
// The same, with the copy's release.
Evidence local_row(const std::string& text, const InstalledCopy& copy);
// Adds a row if a build on this machine would take the headers of another release than its library.
void note_other_headers(const LogFacts& facts, const Component& component, Finding& finding);

}  // namespace csc
