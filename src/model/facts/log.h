#pragma once

// What a log shows, and what this machine has of the things that it names. The rules in diagnose/log read these and
// nothing else.
//
// The two are kept apart, because the log may be from another machine. A field with "local" in its name is about this
// one, and is empty once the log is known to be from elsewhere.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

struct LogLine {
  size_t number = 0;
  std::string text;
  bool was_survived = false;  // its writer calls it a warning or less, and the run went on
};

// A release that the log states.
struct StatedRelease {
  size_t line = 0;
  Version version;
};

// What the log as a whole says about the run, apart from any fault.
struct LogContext {
  StatedRelease cuda;  // the toolkit that a build found
  StatedRelease driver;
  std::string project;        // that was being built
  bool lacks_driver = false;  // a framework said so, and chose the CPU
  size_t last_progress = 0;   // the last line that shows the run going on
};

// A message that names its cause outright.
struct KnownMessage {
  LogLine line;
  std::string pattern;  // by which it was found
  Strings words;        // the word before the message, then what the pattern captured
};

// A compiler's error that concerns the stack only in some contexts.
struct CompilerError {
  enum class Kind { kNoMember, kUnexpandedPack, kUndeclared, kArguments };
  LogLine line;
  Kind kind = Kind::kUndeclared;
  std::string name;  // that is undeclared, or no member
};

// A library that the linker passed over, because it is for another architecture.
struct SkippedLibrary {
  LogLine line;
  std::string path;
};

// A header that the compiler did not find, or a library that the linker did not find by its -l name.
struct LostFile {
  LogLine line;
  bool is_header = false;
  std::string name;                      // "cudnn.h", "cudnn"
  const Component* component = nullptr;  // null if it is none of ours
  std::string local_include_dir;         // that has the header
};

// A part of the stack that a build system or a shell looked for in vain.
struct LostPart {
  LogLine line;
  std::string name;                      // as the log has it: "CUDA::nvrtc", "cudnn.h", "ptxas"
  const Component* component = nullptr;  // never null
  bool by_cmake = false;
  bool is_vague = false;     // in a project's own words, which may mean something else
  bool is_optional = false;  // the search was no error by itself
};

// A shared library that was not found by its SONAME, or a DLL.
struct LostLibrary {
  LogLine line;
  std::string name;
  std::string user;                          // the file that asked for it, if the log shows that
  std::string package;                       // the Python package that was being imported or run
  bool by_linker = false;                    // as the need of another library
  bool is_dispensable = false;               // the program only tried to open it, and went on
  std::string local_path;                    // a file of that name
  std::optional<InstalledCopy> local_other;  // failing that, another release of its component
};

// A symbol version that a library does not define.
struct LostVersion {
  LogLine line;
  std::string version;
  std::string library;          // its path, if the message has it
  std::string user;             // likewise
  bool library_exists = false;  // on this machine, wherever the log is from
};

struct LostSymbol {
  enum class MissedBy {
    kCompiler,
    kLinker,
    kLinkerThatSawIt,  // in a library that is not on the link line
    kLoader,
    kDlsym,
  };
  enum class Export {
    kUnknown,  // there is no such library, or it was not read
    kAbsent,
    kWithOtherString,  // the same C++ declaration, under another std::string ABI
    kPresent,
  };

  LogLine line;
  MissedBy missed_by = MissedBy::kLinker;
  std::string name;                      // as the log has it, mangled or not
  std::string version;                   // as in name@GLIBCXX_3.4.29
  std::string user;                      // the file that has the reference, if it is named
  const Component* component = nullptr;  // null if it is none of ours
  std::string local_file;                // the one of the component's files that should export it
  Export local_export = Export::kUnknown;

  [[nodiscard]] bool at_run_time() const { return missed_by == MissedBy::kLoader || missed_by == MissedBy::kDlsym; }
};

// What a build on this machine would take of a component, with today's variables.
struct LocalComponent {
  InstalledCopy copy;  // its `library` is the file that would be linked
  std::string header;  // the one that would be included, which may be of another copy
  Version header_version;
};

// Each list is in the order of the log, and has a repeated message once.
struct LogFacts {
  size_t lines = 0;
  std::string foreign_path;  // a file that the log names and this machine lacks, which shows it to be from elsewhere

  LogContext context;

  std::vector<KnownMessage> messages;
  std::vector<CompilerError> compiler_errors;
  std::vector<SkippedLibrary> skipped_libraries;
  std::vector<LostPart> parts;
  std::vector<LostFile> files;
  std::vector<LostLibrary> libraries;
  std::vector<LostVersion> versions;
  std::vector<LostSymbol> symbols;

  // Only those that the log names and this machine has.
  std::map<const Component*, LocalComponent> local_components;

  [[nodiscard]] const LocalComponent* local(const Component& component) const {
    const auto found = local_components.find(&component);
    return found == local_components.end() ? nullptr : &found->second;
  }
};

}  // namespace csc
