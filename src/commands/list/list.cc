#include "commands/list/list.h"

#include <map>
#include <string>
#include <vector>

#include "components/registry.h"
#include "gather/installations/chosen.h"
#include "gather/installations/survey.h"
#include "model/answer.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {

namespace {

std::string headers_cell(const InstalledCopy& copy) {
  if (copy.component->is_cuda_compiler()) return "";
  return copy.header.empty() ? "no" : "yes";
}

// The file that stands for a copy.
const std::string& main_file(const InstalledCopy& copy) {
  return copy.component->header_only ? copy.header : copy.library;
}

// What makes a build take this copy, or "" if it takes another.
std::string chooser_of(const System& system, const InstalledCopy& copy, const ChosenFiles& chosen) {
  const Place& winner = copy.component->header_only ? chosen.header : chosen.library;
  if (!system.same_file(winner.path, main_file(copy))) return "";
  const Setting& chooser = winner.origin.setting;
  return chooser.kind == Setting::Kind::kNeighbour ? "its neighbours" : chooser.text();
}

}  // namespace

Answer list_installations(const System& host, const Request& request) {
  const System system = host.rooted(sysroot_of(request));
  std::vector<const Component*> components = requirable_components();
  if (!request.requirements.empty()) {
    for (const Component* component : linkable_components()) add_once(components, component);
    remove_where(components, [&](const Component* component) { return request.requirement(*component) == nullptr; });
  }

  const Toolchain toolchain = toolchain_if_any(system, request);
  const std::vector<Installation> installations = known_installations(system, request, toolchain);
  std::map<std::string, ChosenFiles> chosen = chosen_files(system, request, toolchain, components);
  Answer answer;
  answer.command = "list";
  answer.list_name = "installations";
  answer.columns = {"component", "version", "built_for_cuda", "string_abi", "installer", "headers", "wins", "library"};
  answer.headings = {"component", "version", "CUDA", "ABI", "installer", "headers", "chosen by", "library"};
  answer.ends_in_path = true;
  Strings absent;
  for (const Component* component : components) {
    const std::vector<InstalledCopy> copies = survey(system, *component, installations, toolchain);
    if (copies.empty()) absent.push_back(component->name);
    for (const InstalledCopy& copy : copies) {
      const std::string chooser = chooser_of(system, copy, chosen[component->name]);
      const auto cells = [&](const std::string& wins) {
        return Strings{component->name,
                       copy.version.text(),
                       copy.cuda.text(),
                       string_abi_name(copy.abi),
                       installer_name(installer_of(system, main_file(copy))),
                       headers_cell(copy),
                       wins,
                       main_file(copy)};
      };
      answer.rows.push_back(cells(chooser.empty() ? "" : "yes, by " + chooser));
      answer.shorter_rows.push_back(cells(chooser));
    }
  }
  if (!absent.empty()) answer.closing = "not found: " + in_words(absent);
  return answer;
}

}  // namespace csc
