// `explain NAME`. Each function here answers for one kind of name, and returns false for any other.

#include <optional>
#include <string>

#include "commands/explain/explain.h"
#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "components/ownership.h"
#include "components/symbol_history.h"
#include "components/symbol_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/system_versions.h"
#include "gather/logs/local_stack.h"
#include "model/answer.h"
#include "model/binary.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/request.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool answer_for_code(const std::string& name, Answer& answer) {
  const CodeDescription* code = find_code(name);
  if (code == nullptr) return false;
  answer.title = name + ": " + code->meaning;
  answer.rows = {{"an error under check when", code->check_error},
                 {"a warning under check when", code->check_warning},
                 {"an error under load when", code->load_error},
                 {"a warning under load when", code->load_warning},
                 {"remedy", code->remedy}};
  remove_where(answer.rows, [](const Strings& row) { return row[1].empty(); });
  return true;
}

bool answer_for_symbol_version(const std::string& name, Answer& answer) {
  const std::string releases = releases_with_version(name, "the " + runtime_name(runtime_with_version(name)));
  if (releases.empty()) return false;
  answer.title = name + " needs " + releases;
  return true;
}

bool answer_for_nvjitlink_function(const std::string& name, Answer& answer) {
  const Version needed = nvjitlink_release(name);
  if (!needed.known()) return false;
  answer.title = name + " needs the nvJitLink of CUDA " + needed.text() + ", or a later one of that major version";
  if (const auto history = symbol_history(name)) answer.rows = {{"history", history->text()}};
  return true;
}

bool answer_for_soname(const std::string& name, Answer& answer) {
  Strings majors;
  for (const int major : cuda_majors_of(name)) majors.push_back(std::to_string(major));
  if (majors.empty()) return false;
  answer.title = name + " is part of CUDA " + in_words(majors);
  return true;
}

std::string how_it_is_exported(const ElfSymbols& symbols, const std::string& name) {
  // The headers turn many names into those with _v2.
  if (symbols.defines(name) || symbols.defines(name + "_v2")) return "exports it";
  const bool has_twin =
      starts_with(name, "_Z") && any(symbols.defined, [&](const std::string& exported) {
        return mangled_function(exported) == mangled_function(name) && differ_in_string_abi(exported, name);
      });
  return has_twin ? "exports it with the other std::string ABI" : "does not export it";
}

void add_local_copies(LocalStack& stack, const Component& component, const std::string& name, Answer& answer) {
  // We list only a component's main library, which says nothing about a function of another part.
  const ApiPart* part = api_part(component, name);
  if (part != nullptr && !part->library.empty()) return;
  for (const InstalledCopy& copy : stack.copies_of(component)) {
    const std::optional<ElfSymbols> symbols = try_read_symbols(stack.system(), copy.library);
    if (!symbols) continue;
    const std::string verdict = titled(component, copy.version) + " " + how_it_is_exported(*symbols, name);
    answer.rows.push_back({"here", verdict + ": " + copy.library});
  }
}

bool answer_for_function(LocalStack& stack, const std::string& name, Answer& answer) {
  if (!is_identifier(name)) return false;
  const bool is_mangled = starts_with(name, "_Z");
  const Component* component = is_mangled ? component_of_cxx_name(demangle_all(name)) : component_of_function(name);
  if (const auto history = symbol_history(name)) {
    answer.title = readable_names(name) + " is in lib" + history->library + ": " + history->text();
  } else if (component != nullptr) {
    answer.title = readable_names(name) + " is named like a function of " + component->title;
    if (is_in_sampled_library(*component, name)) answer.title += ", but no release that we sampled exports it";
  } else {
    return false;
  }
  if (const std::string successor = successor_of(name); !successor.empty()) {
    answer.rows.push_back({"successor", successor});
  }
  if (component != nullptr) add_local_copies(stack, *component, name, answer);
  return true;
}

}  // namespace

Answer explain_name(const System& system, const std::string& name, const Request& request) {
  Answer answer;
  answer.command = "explain";
  answer.list_name = "facts";
  answer.columns = {"label", "text"};
  LocalStack stack(system, request);
  const bool is_known = answer_for_code(name, answer) || answer_for_symbol_version(name, answer) ||
                        answer_for_nvjitlink_function(name, answer) || answer_for_soname(name, answer) ||
                        answer_for_function(stack, name, answer);
  if (!is_known) {
    throw UserError("'" + name + "' is not a file, a finding code or a symbol that we know" +
                    did_you_mean(name, code_names()));
  }
  return answer;
}

}  // namespace csc
