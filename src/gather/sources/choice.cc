#include "gather/sources/choice.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "gather/sources/source_index.h"
#include "gather/sources/templates.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Roughly in seconds. Only the order matters.
double cost_of(const Candidate& candidate) {
  constexpr double kBytesPerSecond = 300'000;
  double cost = (candidate.is_kernel ? 2 : 1) + static_cast<double>(candidate.use->bytes) / kBytesPerSecond;
  for (const auto& [component, is_sure] : candidate.use->components) {
    if (component->cxx) cost += candidate.is_kernel ? 4 : 1;
  }
  return cost;
}

// What a file would show: a name, and the circumstances under which seeing it once is enough.
using Goal = std::pair<std::string_view, size_t>;
using GoalOf = std::function<std::optional<size_t>(const Candidate&, const StackName&, size_t file, bool is_sure)>;

// Which files count as having a name that stands in a template.
enum class Reach { kIncluders, kInstantiators };

class Chooser {
 public:
  Chooser(const SourceIndex& index, const std::vector<Candidate>& candidates)
      : index_(index), candidates_(candidates) {}

  // Adds files until every goal is in one, each time the file that has the most open goals for its cost.
  void cover(Reach reach, const GoalOf& circumstance_of) {
    std::map<Goal, uint32_t> numbers;
    std::vector<std::vector<uint32_t>> goals(candidates_.size());
    for (size_t i = 0; i < candidates_.size(); ++i) {
      std::vector<bool> used;
      const auto instantiates = [&](const StackName& name) {
        if (name.templates.empty()) return true;
        if (used.empty()) used = index_.templates_used_by(*candidates_[i].use);
        return any(name.templates, [&](TemplateName around) -> bool { return used[around]; });
      };
      for (const auto& [file, is_sure] : candidates_[i].use->files) {
        for (const StackName& name : index_.names_in(file)) {
          const std::optional<size_t> circumstance =
              circumstance_of(candidates_[i], name, file, is_sure && name.is_sure);
          if (!circumstance || (reach == Reach::kInstantiators && !instantiates(name))) continue;
          const auto next = static_cast<uint32_t>(numbers.size());
          goals[i].push_back(numbers.try_emplace({name.name, *circumstance}, next).first->second);
        }
      }
    }
    std::vector<bool> is_met(numbers.size());
    const auto meet = [&](size_t candidate) {
      for (const uint32_t goal : goals[candidate]) is_met[goal] = true;
    };
    for (const size_t chosen : order) meet(chosen);
    while (true) {
      size_t best = 0;
      double best_worth = 0;
      for (size_t i = 0; i < goals.size(); ++i) {
        remove_where(goals[i], [&](uint32_t goal) { return is_met[goal]; });
        const double worth = static_cast<double>(goals[i].size()) / cost_of(candidates_[i]);
        if (worth <= best_worth) continue;
        best = i;
        best_worth = worth;
      }
      if (best_worth == 0) return;
      order.push_back(best);
      meet(best);
    }
  }

  std::vector<size_t> order;

 private:
  const SourceIndex& index_;
  const std::vector<Candidate>& candidates_;
};

std::optional<size_t> only_if(bool counts, size_t circumstance) {
  if (!counts) return std::nullopt;
  return circumstance;
}

}  // namespace

std::vector<size_t> choose_sources(const SourceIndex& index, const std::vector<Candidate>& candidates) {
  Chooser chooser(index, candidates);
  const auto is_likely = [](const StackName& name) { return name.suspicion == Suspicion::kLikely; };
  // Generated code has thousands of members, which no text shows.
  const auto is_odd_member = [](const Candidate& source, const StackName& name) {
    return name.suspicion == Suspicion::kUnknownMember && !source.use->has_generated_code;
  };
  // Each file may bring other types to a defect. Most types do not meet it, so a few files are all that go first.
  constexpr size_t kMostFirstForDefects = 4;
  const GoalOf each_use_of_a_defect = [](const Candidate& source, const StackName& name, size_t file, bool) {
    return only_if(source.is_default && name.suspicion == Suspicion::kDefect,
                   name.templates.empty() ? file : source.use->source);
  };
  chooser.cover(Reach::kInstantiators, each_use_of_a_defect);
  if (chooser.order.size() > kMostFirstForDefects) chooser.order.resize(kMostFirstForDefects);
  chooser.cover(Reach::kIncluders, [&](const Candidate& source, const StackName& name, size_t, bool is_sure) {
    return only_if(source.is_default && is_likely(name) && is_sure, source.stack);
  });
  chooser.cover(Reach::kIncluders, [&](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && is_likely(name), source.stack);
  });
  // A namespace is searched at once, but a member or a call's parameters only when the types are known.
  chooser.cover(Reach::kInstantiators, [&](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && is_likely(name) && !contains(name.name, "::"), source.stack);
  });
  chooser.cover(Reach::kInstantiators, each_use_of_a_defect);
  chooser.cover(Reach::kIncluders, [&](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && is_odd_member(source, name), 0);
  });
  chooser.cover(Reach::kIncluders, [](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && name.suspicion == Suspicion::kNone, 0);
  });
  chooser.cover(Reach::kInstantiators, [](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && !source.use->has_generated_code && !name.templates.empty(), 0);
  });
  // An #if may hide a suspect in one place and not in another.
  chooser.cover(Reach::kIncluders, [&](const Candidate& source, const StackName& name, size_t file, bool) {
    return only_if(source.is_default && is_likely(name), file);
  });
  chooser.cover(Reach::kIncluders, [](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && name.name[0] == '<', source.stack);
  });
  chooser.cover(Reach::kIncluders, [](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(source.is_default && component_of_function(name.name) != nullptr, source.link);
  });
  chooser.cover(Reach::kIncluders, [&](const Candidate& source, const StackName& name, size_t, bool) {
    return only_if(!source.is_default && is_likely(name), source.stack);
  });
  return chooser.order;
}

}  // namespace csc
