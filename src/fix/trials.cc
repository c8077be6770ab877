#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "fix/fix.h"
#include "fix/our_flags.h"
#include "fix/wording.h"
#include "model/change.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr auto kTrialTime = std::chrono::seconds(60);

// Each finding's choice of this rank, together. Nothing if some cause has no proposal, since the whole cannot then
// pass.
Change combined(const Findings& findings, size_t rank) {
  Change change;
  for (const Finding& finding : findings) {
    const bool is_covered = any(findings, [&](const Finding& other) {
      return !other.remedies.changes.empty() && !other.components.empty() &&
             has(finding.components, other.components[0]) && other.components == finding.components;
    });
    if (finding.remedies.changes.empty() && !is_covered) return {};
    if (!finding.remedies.changes.empty())
      add_all_once(change, finding.remedies.changes[std::min(rank, finding.remedies.changes.size() - 1)]);
  }
  return change;
}

// A fix must not pass by leaving something unchecked.
bool checks_as_much(const Report& before, const Report& after) {
  return !any(before.components, [&](const ComponentReport& old) {
    const bool is_detail =
        before.kind == ReportKind::kLoad ? old.kind == RowKind::kComponent : old.kind != RowKind::kComponent;
    if (is_detail || old.status == Status::kSkipped) return false;
    return !any(after.components, [&](const ComponentReport& row) {
      return row.name == old.name &&
             (row.status == Status::kPass || (row.status == Status::kUnknown && row.reason == old.reason) ||
              (old.optional && row.status == old.status));
    });
  });
}

// Tries changes exactly as they would be printed.
class Trier {
 public:
  Trier(const System& system, const Report& report, const Findings& open, const Request& request, const Trial& trial)
      : system_(system), report_(report), request_(request), trial_(trial) {
    for (const Finding& finding : open) add_all_once(faulty_, finding.components);
  }

  // The probes get flags from us that the user's build would lack. Those become part of the change, until a run of it
  // needs no more, so that the last run is one of the very lines that we print. Throws UserError.
  Report run(Change& change) const {
    if (!request_.build_system.has_only_its_flags || report_.kind != ReportKind::kCheck) return run_once(change, false);
    // Most of them show without a probe, which saves running the probes twice.
    take_our_flags(change, run_once(change, true));
    constexpr int kMostRounds = 3;
    for (int round = 0; round < kMostRounds; ++round) {
      Report after = run_once(change, false);
      if (!take_our_flags(change, after)) return after;
    }
    throw UserError("the fix needs ever more flags");
  }

  [[nodiscard]] TriedFix words_for(const Change& change) const {
    return word_fix(change, request_, system_.variables());
  }

 private:
  [[nodiscard]] Report run_once(const Change& change, bool locates_only) const {
    const TriedFix pasted = words_for(change);
    return trial_({system_.with_variables(pasted.env), change, pasted, locates_only});
  }

  // Returns whether there were any.
  bool take_our_flags(Change& change, const Report& after) const {
    const Change more = flags_that_build_lacks(system_, request_, change, report_, after, faulty_);
    append(change, more);
    return !more.empty();
  }

  const System& system_;
  const Report& report_;
  const Request& request_;
  const Trial& trial_;
  Strings faulty_;  // components
};

}  // namespace

bool has_like(const Findings& findings, const Finding& finding) {
  return any(findings, [&](const Finding& other) {
    return other.code == finding.code && other.components == finding.components && other.severity == finding.severity;
  });
}

std::optional<TriedFix> search_for_fix(const System& system, const Report& report, const Findings& open,
                                       const Request& request, const Trial& trial) {
  std::vector<Change> queue;
  for (size_t rank = 0; rank < static_cast<size_t>(std::min(request.policy.trials, 100)); ++rank) {
    if (const Change change = combined(open, rank); !change.empty() && !has(queue, change)) queue.push_back(change);
  }
  const Trier trier(system, report, open, request, trial);
  const auto deadline = std::chrono::steady_clock::now() + kTrialTime;
  for (int count = 0; count < request.policy.trials && !queue.empty() && std::chrono::steady_clock::now() < deadline;
       ++count) {
    Change change = queue.front();
    queue.erase(queue.begin());
    Report after;
    try {
      after = trier.run(change);
    } catch (const UserError&) {
      continue;  // with that change the compiler does not even work
    }
    Findings left = after.findings;
    remove_where(left, [&](const Finding& finding) {
      return finding.severity == Severity::kNote || (has_like(report.findings, finding) && !has_like(open, finding));
    });
    if (left.empty() && checks_as_much(report, after)) return trier.words_for(change);
    // One fault can hide the next. If the change has cured its own, the next trial adds a change for those that it
    // uncovered.
    if (any(left, [&](const Finding& finding) { return has_like(open, finding); })) continue;
    const size_t size = change.size();
    add_all_once(change, combined(left, 0));
    if (change.size() > size) queue.insert(queue.begin(), std::move(change));
  }
  return std::nullopt;
}

}  // namespace csc
