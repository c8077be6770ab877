#include "gather/sources/compile_errors.h"

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "components/registry.h"
#include "gather/installations/metadata.h"
#include "gather/sources/lexer.h"
#include "gather/sources/source_index.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/tool_output.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

struct SourceLine {
  std::string file;
  int number = 0;
};

// "a.cc:3:10" of GCC and Clang, and "a.cu(3)" of nvcc.
SourceLine parse_source_line(std::string place) {
  int number = 0;
  // The column, if there is one, comes off first, and then the line.
  for (size_t at = place.find_last_of(":("); at != std::string::npos; at = place.find_last_of(":(")) {
    const Version digits = leading_version(place.substr(at + 1));
    if (!digits.known()) break;
    number = digits.at(0);
    place.erase(at);
  }
  return {place, number};
}

// The words and qualified names of a message or a line of code, each member with its dot.
Strings names_in_text(const std::string& text) {
  Strings names;
  const std::string plain = replace_all(replace_all(text, "'", " "), "\"", " ");
  Lexer lexer(plain);
  Token earlier;
  Token previous;
  for (Token token = lexer.next(); !token.text.empty(); earlier = previous, previous = token, token = lexer.next()) {
    if (!token.is_word) continue;
    if (previous.text == "::" && earlier.is_word) names.push_back(concat({earlier.text, "::", token.text}));
    if (previous.text == "." || previous.text == "->") names.push_back(concat({".", token.text}));
    names.emplace_back(token.text);
  }
  return names;
}

class ErrorReader {
 public:
  ErrorReader(const System& system, const SourceIndex& index, std::string dir)
      : system_(system), index_(index), dir_(std::move(dir)) {}

  std::vector<SyntaxError> read(const std::string& source, const std::string& output) {
    constexpr size_t kMostErrors = 100;
    for (const std::string& line : lines(output)) {
      const Strings markers = {": fatal error: ", ": error: ", ": error #", ": catastrophic error: "};
      const std::string* marker = first(markers, [&](const std::string& text) { return contains(line, text); });
      if (is_builds_own() && starts_with(line, "ptxas") && contains(line, "error   : ")) {
        add_assemblers_error(source, after(line, "error   : "));
      } else if (marker == nullptr || line[0] == ' ') {
        read_instantiation(line);
        read_note(line);
      } else if (errors_.size() < kMostErrors) {
        add_error(parse_source_line(before(line, *marker)), after(line, *marker), missing_header(line));
        is_after_warning_ = false;
        for (const SourceLine& place : std::exchange(leading_lines_, {})) take_caller(place);
      }
    }
    return errors_;
  }

 private:
  // A command of ours lacks the build's macros and GPU architectures, so fewer of its errors prove anything.
  [[nodiscard]] bool is_builds_own() const { return !dir_.empty(); }

  [[nodiscard]] std::string path_of(const std::string& file) const {
    return system_.tidy_path(dir_.empty() || starts_with(file, "/") ? file : path_join(dir_, file));
  }

  // ptxas knows no line of the source, and repeats itself for each use.
  void add_assemblers_error(const std::string& source, const std::string& message) {
    if (any(errors_, [&](const SyntaxError& known) { return known.message == message; })) return;
    SyntaxError& error = errors_.emplace_back();
    error.file = source;
    error.message = message;
    error.component = &cuda_component();
    if (contains(message, "without '.sync'")) error.name = contains(message, "'vote'") ? "__ballot" : "__shfl";
  }

  // Each compiler lists the instantiations that led to an error, the innermost first. GCC does so before the error.
  void read_instantiation(const std::string& line) {
    if (contains_any(line, {": warning: ", ": warning #"})) {
      leading_lines_.clear();
      is_after_warning_ = true;
    } else if (contains(line, ":   required from ")) {
      leading_lines_.push_back(parse_source_line(before(line, ":   required from ")));
    } else if (contains(line, ": note: in instantiation of ")) {
      take_caller(parse_source_line(before(line, ": note: ")), line);
    } else if (contains(line, "instantiation of \"") && contains(line, " at line ")) {
      const std::string place = after(line, " at line ");
      // nvcc leaves out the file if it is that of the error.
      if (contains(place, " of ")) take_caller({after(place, " of "), leading_version(place).at(0)}, line);
    }
  }

  // `callee` is what the compiler says of the template that this line instantiates, if it says anything.
  void take_caller(const SourceLine& place, const std::string& callee = "") {
    if (errors_.empty() || is_after_warning_) return;
    SyntaxError& error = errors_.back();
    const std::string file = path_of(place.file);
    if (!error.caller.empty() || index_.owner_of(error.file) == nullptr || !index_.is_projects(file)) return;
    error.caller = file + ":" + std::to_string(place.number);
    if (error.component == nullptr) return;
    // A compiler may put an inline namespace before the function's last name.
    const auto is_called = [&](const std::string& function) { return contains_word(callee, after(function, "::")); };
    error.defect = first(error.component->defects, [&](const Defect& defect) {
      return any(defect.functions, is_called) && contains_any(error.message, defect.marks);
    });
  }

  // A call that does not fit is told by the declaration that the compiler then shows.
  void read_note(const std::string& line) {
    if (errors_.empty() || !contains(line, ": note: ")) return;
    SyntaxError& error = errors_.back();
    // What a -D brought in has no place but that of the macro's use.
    if (const SourceLine place = parse_source_line(before(line, ": note: ")); error.line == 0) {
      error.file = path_of(place.file);
      error.line = place.number;
    }
    error.by_count = error.by_count || contains_any(line, {"candidate expects", "not viable: requires"});
    if (error.component != nullptr || !contains_any(line, {"candidate", "declared here", "initializing argument",
                                                           "previously defined here", "previous definition"}))
      return;
    error.component = index_.owner_of(path_of(parse_source_line(before(line, ": note: ")).file));
  }

  const std::string& text_at(const SyntaxError& error) {
    static const std::string nothing;
    const auto [entry, is_new] = texts_.try_emplace(error.file);
    if (is_new) entry->second = fields(system_.read_text(error.file).value_or(""), "\n");
    const auto number = static_cast<size_t>(error.line);
    return number != 0 && number <= entry->second.size() ? entry->second[number - 1] : nothing;
  }

  // Whether one of these names on the error's line is known to have gone or changed, and fits the message.
  static bool take_changed_name(SyntaxError& error, const Strings& names) {
    for (const Component& component : catalog()) {
      const RemovedApi* api = first(component.removed, [&](const RemovedApi& entry) {
        if (!has(names, entry.name)) return false;
        const bool is_member = entry.name[0] == '.';
        if (!is_member && entry.classes.empty()) return true;
        return contains_any(error.message, entry.classes) &&
               contains_word(error.message, entry.name.substr(is_member ? 1 : 0));
      });
      if (api == nullptr) continue;
      error.component = &component;
      error.name = api->name;
      return true;
    }
    return false;
  }

  bool take_stack_name(SyntaxError& error, const Strings& names) const {
    for (const std::string& name : names) {
      const bool is_qualified = contains(name, "::");
      if (is_qualified && is_one_of(before(name, "::"), {"cuda", "google"})) continue;  // many projects have these too
      const Component* owner = is_qualified ? component_of_namespace(before(name, "::")) : component_of_c_name(name);
      if (owner == nullptr || (index_.defines_or_aliases(name) && !contains_word(error.message, name))) continue;
      error.component = owner;
      error.name = name;
      return true;
    }
    return false;
  }

  void add_error(const SourceLine& place, const std::string& message, const std::string& header) {
    if (place.number == 0 && place.file != "<command-line>") return;
    SyntaxError& error = errors_.emplace_back();
    error.file = path_of(place.file);
    error.line = place.number;
    error.message = before(message, "; did you mean");
    error.missing_header = header;
    if (!header.empty()) {
      if (!is_generated_header(header)) error.component = owner_of_header(header);
      if (error.component == nullptr && is_generated_header(error.file)) error.component = index_.owner_of(error.file);
      error.name = header;
    } else if (is_generated_header(error.file)) {
      error.component = &protoc_component();
    } else if (const Component* owner = index_.owner_of(error.file)) {
      error.component = owner;
    } else if (const Component* definer = owner_of_earlier_definition(message)) {
      error.component = definer;
    } else {
      blame_by_names(error);
    }
    if (is_generated_header(error.file))
      error.protoc = protoc_component().generator->release_in_header(system_.read_text(error.file).value_or(""));
  }

  // nvcc says where it is, as when a project has its own atomicAdd for double.
  [[nodiscard]] const Component* owner_of_earlier_definition(const std::string& message) const {
    if (!contains(message, "(previous definition at line ") || !ends_with(message, ")")) return nullptr;
    const std::string path = after(after(message, "(previous definition at line "), " of ");
    return index_.owner_of(path_of(path.substr(0, path.size() - 1)));
  }

  static bool take_undeclared_name(SyntaxError& error, const Strings& names) {
    for (const std::string& name : names) {
      error.component = component_of_undeclared(name);
      if (error.component == nullptr) continue;
      error.name = name;
      return true;
    }
    return false;
  }

  void blame_by_names(SyntaxError& error) {
    const Strings said = names_in_text(error.message);
    const Strings written = names_in_text(text_at(error));
    if (error.is_undeclared()) {
      // What else stands on the line is innocent.
      Strings names = written;
      remove_where(names, [&](const std::string& name) { return !has(said, split(name, ":.").back()); });
      if (take_changed_name(error, names) || take_stack_name(error, names)) return;
      if (is_builds_own() && take_undeclared_name(error, names)) return;
    } else if (take_changed_name(error, written)) {
      return;
    }
    if (take_changed_name(error, said) || take_stack_name(error, said)) return;
    for (const std::string& word : said) {
      if (error.component == nullptr && word != "cuda") error.component = component_of_namespace(word);
    }
    if (error.component == nullptr) error.component = component_of_error(error.message, error.file);
    if (error.component == nullptr && !error.is_undeclared()) {
      Strings qualified = written;
      remove_where(qualified, [](const std::string& name) { return !contains(name, "::"); });
      take_stack_name(error, qualified);
    }
  }

  const System& system_;
  const SourceIndex& index_;
  std::string dir_;
  std::vector<SyntaxError> errors_;
  std::vector<SourceLine> leading_lines_;  // of the error that is to come
  bool is_after_warning_ = false;
  std::map<std::string, Strings> texts_;
};

}  // namespace

void read_compile_errors(const System& system, const SourceIndex& index, size_t search, const std::string& dir,
                         CompiledFile& file) {
  file.errors = ErrorReader(system, index, dir).read(file.path, file.step.outcome.output);
  for (const SyntaxError& error : file.errors) {
    if (error.component == nullptr || file.headers.count(error.component) != 0) continue;
    UsedHeader& header = file.headers[error.component];
    header.place = index.header_of(*error.component, search);
    if (header.place.empty() && !error.missing_header.empty() && !error.component->include_subdir.empty()) {
      header.place = index.moved_header_of(*error.component, search);
      header.is_moved = !header.place.empty();
    }
    if (!header.place.empty()) header.version = claimed_version(system, *error.component, header.place.path);
  }
}

}  // namespace csc
