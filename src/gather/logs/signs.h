#pragma once

// The messages that we look for in a log.

#include <string>
#include <vector>

#include "util/text.h"

namespace csc {

// What a message is about. Its subject is the first capture of its pattern, or else the word before it.
enum class ClueKind {
  kKnownMessage,  // it names its cause outright
  kUndefinedReference,
  kUndefinedSymbol,  // the words of the loader, but also of lld and mold
  kUnlinked,         // the linker says which library has the symbol
  kRelocation,
  kUnloadable,  // by dlsym
  kUndeclared,
  kLibrary,
  kNeededLibrary,  // the linker misses what a library needs
  kCudnnPart,
  kLinkName,
  kHeader,
  kVersion,
  kMember,
  kUnexpandedPack,
  kSkippedLibrary,
  kArguments,       // a call does not fit the declaration
  kPart,            // a build system did not find something, which may be of the stack
  kPartInOwnWords,  // a project says so in words that it might also use for anything else
  kProgram,         // likewise a shell

  // The rest report no fault, and only give context.
  kDirectory,  // tells which machine the log is from
  kCudaRelease,
  kDriverRelease,
  kNoDriver,
  kProject,  // that is being built
  kPythonFrame,
  kNativeFrame,
  kProgress,  // the run went on
  kCMakeWarning,
  kCMakeError,
};

constexpr bool gives_context(ClueKind kind) { return kind >= ClueKind::kDirectory; }

struct Sign {
  std::string pattern;  // see patterns.h
  ClueKind kind = ClueKind::kKnownMessage;
  std::string subject = {};  // if the message is always about the same thing
};

// The messages of compilers, linkers, build systems and the loader, followed by these patterns.
std::vector<Sign> signs_with(const Strings& known_messages);

}  // namespace csc
