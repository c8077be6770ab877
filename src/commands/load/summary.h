#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// Gathers many processes into one report, in which a cause that they share stands once.
class LoadSummary {
 public:
  LoadSummary(const System& system, const Request& request, bool with_trees)
      : system_(system), request_(request), with_trees_(with_trees) {}

  // The line for something that the user asked about. It follows its processes, whose errors make it fail.
  void add_row(ComponentReport row);
  // A process's libraries and findings. The findings will name `owner`.
  void add_process(const ProcessFacts& facts, const std::string& owner);
  // What a process or a file brings to its GPUs. Returns why that could not all be read, or "".
  std::string add_destination(const DestinationFacts& facts, const std::string& owner);
  // Findings that are about no one process.
  void add_findings(Findings findings);
  Report finish();

 private:
  void add_libraries(const ProcessFacts& facts, const Findings& findings);
  void add_own_findings(const Findings& findings, const std::string& title);
  void merge(const Findings& findings, const std::string& title);

  // The titles of the processes that have one cause.
  struct Sharers {
    size_t index = 0;  // of the finding
    std::string first;
    Strings others = {};
  };

  const System& system_;
  const Request& request_;
  bool with_trees_;
  Report report_;
  Findings errors_of_row_;
  Findings general_;  // about no one process
  std::vector<ComponentReport> rows_;
  std::vector<ComponentReport> components_;
  std::vector<ComponentReport> destinations_;
  std::set<std::string> libraries_;
  std::map<std::string, size_t> component_rows_;  // by the identity of the file
  std::map<std::pair<Code, std::string>, Sharers> causes_;
};

// The line for a target that was inspected.
ComponentReport target_row(const ProcessFacts& facts);
// The line for one that was not.
ComponentReport skipped_row(const Target& target, const std::string& reason);

}  // namespace csc
