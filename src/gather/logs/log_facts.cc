// Takes the tools' messages apart, so that no rule has to know how each tool words them.

#include "gather/logs/log_facts.h"

#include <optional>
#include <string>

#include "components/names_in_logs.h"
#include "components/registry.h"
#include "gather/logs/local_stack.h"
#include "gather/logs/log_context.h"
#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/facts/log.h"
#include "model/library_name.h"
#include "model/request.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The tools have three ways to name a symbol's version: NAME@VERSION, "NAME, version VERSION" and, after a quoted name,
// ", version 'VERSION'".
std::string version_of_symbol(const std::string& subject, const std::string& line) {
  if (contains(subject, "@")) return subject.substr(subject.rfind('@') + 1);
  if (contains(line, ", version '")) return before(after(line, ", version '"), "'");
  return before(trim(replace_all(after(subject, ", version "), "'", " ")), " ");
}

LostSymbol lost_symbol(const Clue& clue) {
  using MissedBy = LostSymbol::MissedBy;
  const std::string& line = clue.line.text;
  const std::string& word_before = clue.words[0];
  LostSymbol symbol;
  symbol.line = clue.line;
  std::string subject = clue.subject();
  if (clue.is(ClueKind::kUndeclared)) {
    symbol.missed_by = MissedBy::kCompiler;
  } else if (clue.is(ClueKind::kUnlinked)) {
    symbol.missed_by = MissedBy::kLinkerThatSawIt;
  } else if (clue.is(ClueKind::kUnloadable)) {
    symbol.missed_by = MissedBy::kDlsym;
  } else if (clue.is(ClueKind::kRelocation)) {
    // "FILE: symbol NAME version VERSION not defined in file ..."
    symbol.missed_by = MissedBy::kLoader;
    subject = before(before(after(line, ": symbol "), " "), ",");
    const Strings start = split(before(line, ": symbol "), " ");
    if (!start.empty()) symbol.user = start.back();
  } else if (clue.is(ClueKind::kUndefinedSymbol) && word_before != "error") {
    // A linker writes "error: undefined symbol", and the loader "FILE: undefined symbol".
    symbol.missed_by = MissedBy::kLoader;
    if (contains_any(word_before, {"/", ".so"})) symbol.user = word_before;
  } else if (clue.words.size() == 1) {
    subject = before(after(line, "'"), "'");  // in Chinese, the name comes first
  }

  if (clue.is(ClueKind::kUndefinedReference) && !link_name(word_before).empty()) symbol.user = word_before;
  // Windows puts this before a function that is to come from a DLL.
  if (starts_with(subject, "__imp_")) subject = after(subject, "__imp_");
  symbol.version = version_of_symbol(subject, line);
  symbol.name = before(before(subject, ", version "), "@");
  if (symbol.at_run_time()) {
    // The loader does not demangle, so the name is one word. Python may go on after it.
    const Strings words = split(symbol.name, " \t')");
    symbol.name = words.empty() ? "" : words[0];
  }
  symbol.component = nvidia_component_of_symbol(symbol.name);
  if (symbol.component == nullptr) symbol.component = component_of_cxx_name(demangle_all(symbol.name));
  return symbol;
}

std::string file_name_in_log(const std::string& path) { return base_name(replace_all(path, "\\", "/")); }

// The file that the message itself names as the one that asked for the library, or "".
std::string user_in_message(const std::string& line, const std::string& library) {
  if (contains(line, ", needed by ")) return before(after(line, ", needed by "), ",");
  const Strings before_loader = split(before(line, ": error while loading shared libraries"), " ");
  if (contains(line, ": error while loading") && !before_loader.empty()) return before_loader.back();
  for (const char* opening : {"to load library ", "not load library ", "dynamic library ", "Error loading "}) {
    const Strings words = split(after(line, opening), " ';");
    if (words.empty()) continue;
    std::string opened = words[0];
    if (ends_with(opened, ".")) opened.pop_back();
    if (file_name_in_log(opened) != library) return opened;
  }
  return "";
}

// "Could not load library A. Error: B: ..." is about B, or about another fault than that A is absent.
bool gives_another_reason(const std::string& line, const std::string& library) {
  if (contains(line, library + ": cannot open shared object file")) return false;
  return contains_any(
      line, {"cannot open shared object file", "undefined symbol", "' not found (required", "ELF",
             "link time reference", "file too short", "which is missing", "cannot enable executable", "static TLS"});
}

void add_lost_library(const Clue& clue, const Surroundings& around, LogFacts& facts) {
  const std::string& line = clue.line.text;
  LostLibrary library;
  library.line = clue.line;
  library.name = file_name_in_log(clue.subject());
  if (clue.is(ClueKind::kCudnnPart)) {
    // cuDNN lists the names that it tried, from the full version down to the SONAME. The capture is the first one's
    // end.
    const std::string& rest = clue.subject();
    library.name = "libcudnn" + before(rest, ".so.") + ".so." + name_version(rest).first(1).text();
  }
  // torch names a pattern, such as libcublas.so.*[0-9].
  library.name = before(library.name, ".*");
  // Paddle lists the names that it tried, and the last is the most general.
  library.name.erase(0, library.name.rfind(';') + 1);
  const bool is_dependent_dll = contains(line, "depends on '" + clue.subject());
  if (clue.words.size() > 1 && !is_dependent_dll && gives_another_reason(line, library.name)) return;

  library.by_linker = clue.is(ClueKind::kNeededLibrary);
  library.is_dispensable = contains_any(
      line, {"Could not load dynamic library", "Could not dlopen library", "t open CUDA library", "NCCL INFO"});
  library.user = user_in_message(line, library.name);
  if (library.user.empty()) library.user = around.caller_after(clue.line);
  library.package = python_package_of(library.user);
  if (contains(lower(line), "onnxruntime")) library.package = "onnxruntime";
  if (contains_any(line, {" tensorflow/", "TensorFlow"})) library.package = "tensorflow";
  if (library.package.empty()) library.package = around.package_at(clue.line);
  facts.libraries.push_back(library);
}

// Not a device such as "cuda:0", a notice about TF-TRT, or the source code that would print the message.
bool is_plainly_about(const std::string& line, const std::string& name) {
  return is_identifier(name) && !contains_any(line, {"cuda:", "TF-TRT", "raise ", "print(", "message("});
}

void add_lost_part(const Clue& clue, const Surroundings& around, LogFacts& facts) {
  LostPart part;
  part.line = clue.line;
  part.name = clue.subject();
  part.is_vague = clue.is(ClueKind::kPartInOwnWords);
  if (part.is_vague && !is_plainly_about(clue.line.text, part.name)) return;
  const bool names_a_part = clue.is(ClueKind::kPart) || part.is_vague || contains(part.name, "-NOTFOUND");
  part.component = names_a_part ? component_of_part(part.name) : component_of_program(part.name);
  if (part.component == nullptr) return;
  part.by_cmake = around.is_from_cmake(clue.line) || contains_any(clue.sign.pattern, {"CMAKE", "target", "NOT"});
  part.is_optional = around.is_notice(clue.line);
  facts.parts.push_back(part);
}

LostFile lost_file(const Clue& clue) {
  LostFile file;
  file.line = clue.line;
  file.name = clue.subject();
  file.is_header = clue.is(ClueKind::kHeader);
  if (!file.is_header) {
    file.name = before(file_name_in_log(file.name), ".lib");
    file.component = owner_of_link_name(file.name);
  } else if (contains_any(clue.line.text, {"error", "错误"})) {
    // Any program may say "No such file or directory".
    file.component = component_of_lost_header(file.name);
  }
  return file;
}

LostVersion lost_version(const Clue& clue) {
  LostVersion version;
  version.line = clue.line;
  version.library = clue.words[0];
  version.version = clue.words[1];
  version.user = before(after(clue.line.text, "(required by "), ")");
  return version;
}

// In a running program's message, a source file is one of the machine that built the program.
bool is_from_a_build(const Clue& clue) {
  // The loader too says "No such file or directory".
  if (clue.is(ClueKind::kHeader)) return contains(clue.line.text, "fatal error");
  return clue.is(ClueKind::kUndefinedReference) || clue.is(ClueKind::kUnlinked) || clue.is(ClueKind::kUndeclared) ||
         clue.is(ClueKind::kMember) || clue.is(ClueKind::kUnexpandedPack);
}

// Whether the path was on the machine that wrote the log, and should still be.
bool should_exist(const std::string& path, const Clue& clue) {
  // What is left of a URL starts with two slashes, and so does a label of Bazel's.
  if (!starts_with(path, "/") || starts_with_any(path, {"//", "/tmp/"}) || ends_with(path, ".o")) return false;
  if (clue.is(ClueKind::kPythonFrame)) return contains(path, "-packages/") && ends_with(path, ".py");
  if (clue.is(ClueKind::kProject)) return ends_with(path, "/BUILD");
  // A search lists places that need not exist.
  if (clue.is(ClueKind::kPart) || clue.is(ClueKind::kPartInOwnWords) || clue.is(ClueKind::kProgram)) return false;
  if (gives_context(clue.sign.kind) && !clue.is(ClueKind::kDirectory)) return false;
  if (source_kind(path) != SourceKind::kNone && !is_from_a_build(clue)) return false;
  // The subject of most messages is what the tool did not find.
  const bool has_its_subject = clue.is(ClueKind::kVersion) || clue.is(ClueKind::kUndefinedReference) ||
                               clue.is(ClueKind::kUndefinedSymbol) || clue.is(ClueKind::kDirectory);
  return has_its_subject || !contains(clue.subject(), path);
}

bool may_be_local_cuda(LocalStack& stack, const Version& stated) {
  if (!stated.known()) return true;
  const std::optional<LocalComponent>& local = stack.chosen(cuda_component());
  return !local || compare(local->copy.version, stated) == 0;
}

}  // namespace

LogFacts facts_in_log(const LogClues& log) {
  LogFacts facts;
  facts.lines = log.lines;
  const Surroundings around(log);
  facts.context = around.context();
  for (Clue clue : log.clues) {
    clue.line.was_survived = around.is_notice(clue.line) && clue.line.number < facts.context.last_progress;
    switch (clue.sign.kind) {
      case ClueKind::kKnownMessage:
        facts.messages.push_back({clue.line, clue.sign.pattern, clue.words});
        break;
      case ClueKind::kUndeclared:
        facts.compiler_errors.push_back({clue.line, CompilerError::Kind::kUndeclared, clue.subject()});
        facts.symbols.push_back(lost_symbol(clue));
        break;
      case ClueKind::kMember:
        facts.compiler_errors.push_back({clue.line, CompilerError::Kind::kNoMember, clue.subject()});
        break;
      case ClueKind::kArguments:
        facts.compiler_errors.push_back({clue.line, CompilerError::Kind::kArguments, ""});
        break;
      case ClueKind::kPart:
      case ClueKind::kPartInOwnWords:
      case ClueKind::kProgram:
        add_lost_part(clue, around, facts);
        break;
      case ClueKind::kUnexpandedPack:
        facts.compiler_errors.push_back({clue.line, CompilerError::Kind::kUnexpandedPack, ""});
        break;
      case ClueKind::kUndefinedReference:
      case ClueKind::kUndefinedSymbol:
      case ClueKind::kUnlinked:
      case ClueKind::kRelocation:
      case ClueKind::kUnloadable:
        facts.symbols.push_back(lost_symbol(clue));
        break;
      case ClueKind::kLibrary:
      case ClueKind::kNeededLibrary:
      case ClueKind::kCudnnPart:
        add_lost_library(clue, around, facts);
        break;
      case ClueKind::kLinkName:
      case ClueKind::kHeader:
        facts.files.push_back(lost_file(clue));
        // make and the shells say the same of a program, and CMake may have put a failed search on the command line.
        if (clue.is(ClueKind::kHeader) || contains(clue.subject(), "-NOTFOUND")) add_lost_part(clue, around, facts);
        break;
      case ClueKind::kVersion:
        facts.versions.push_back(lost_version(clue));
        break;
      case ClueKind::kSkippedLibrary:
        facts.skipped_libraries.push_back({clue.line, clue.subject()});
        break;
      default:  // Surroundings has those that give context
        break;
    }
  }
  return facts;
}

std::string foreign_path_in(const System& system, const LogClues& log) {
  for (const Clue& clue : log.clues) {
    // A search path may name directories that do not exist.
    for (const std::string& word : split(before(clue.line.text, "LD_LIBRARY_PATH"), " :,'()[]")) {
      if (is_dll(word)) return word;
      if (!should_exist(word, clue) || system.exists(word)) continue;
      // A build's own files come and go, so it takes a library or a whole directory to prove anything.
      if (!link_name(word).empty() || !system.exists(dir_name(word))) return word;
    }
  }
  return "";
}

LogFacts gather_log_facts(const System& system, const Request& request, const LogClues& log) {
  LogFacts facts = facts_in_log(log);
  for (LostVersion& version : facts.versions) version.library_exists = system.is_file(version.library);
  facts.foreign_path = foreign_path_in(system, log);
  if (facts.foreign_path.empty()) {
    LocalStack stack(system, request);
    if (may_be_local_cuda(stack, facts.context.cuda.version)) add_local_facts(stack, facts);
  }
  return facts;
}

}  // namespace csc
