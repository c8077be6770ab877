#include "gather/builds/device_links.h"

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "gather/builds/surveyed_build.h"
#include "gather/probes/nvcc_flags.h"
#include "gather/probes/runner.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "model/facts/whole_build.h"
#include "model/flags.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// The runtime's own archives come with nvcc.
bool is_foreign_archive(const std::string& word) {
  const bool is_archive = starts_with(word, "-l") ? contains(word, "_static") : ends_with(word, ".a");
  return is_archive && !contains_any(base_name(word), {"cudart_static", "cudadevrt", "culibos"});
}

bool takes_foreign_archive(const Link& link) { return any(link.device_link.flags, is_foreign_archive); }

}  // namespace

std::vector<DeviceLinkedLine> link_device_code(const System& system, const BuildGraph& graph, const Policy& policy,
                                               const Progress& progress) {
  if (!any(graph.links, takes_foreign_archive)) return {};
  Runner runner(system, Caching::kOn, policy.probe_seconds, progress);
  std::vector<DeviceLinkedLine> lines;
  std::map<Strings, size_t> known;
  for (const Link& link : graph.links) {
    if (!takes_foreign_archive(link)) continue;
    const DeviceLink& device = link.device_link;
    Strings argv = {device.nvcc, "-dlink", runner.path("empty.cc")};
    append(argv, flag_words(without_outputs(untraced_flags(device.flags))));
    const auto [entry, is_new] = known.try_emplace(argv, lines.size());
    if (is_new) {
      append(argv, {"-o", runner.path("device_link_" + std::to_string(lines.size()) + ".o")});
      DeviceLinkedLine& line = lines.emplace_back();
      line.nvcc = device.nvcc;
      line.step.step = {
          "running the device link of " + link.target, command_in(system, device.dir, argv), {{"empty.cc", "\n"}}};
      line.step.step.keeps_failure = true;
    }
    DeviceLinkedLine& line = lines[entry->second];
    add_once(line.targets, link.target);
    line.is_default = line.is_default || link.is_default;
  }
  std::vector<StepResult*> steps;
  steps.reserve(lines.size());
  for (DeviceLinkedLine& line : lines) steps.push_back(&line.step);
  runner.run(steps);
  return lines;
}

}  // namespace csc
