#pragma once

// What we learned about the project's own code.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/component.h"
#include "model/facts/step.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// A use of a component in the project's code: a function that it calls, or a header that it includes.
struct Call {
  std::string name;
  const Component* component = nullptr;
  std::string file;
  int line = 0;
  bool declared = false;  // by a header that is not the project's
  bool doubtful = false;  // a header that could not be read may switch it off

  [[nodiscard]] std::string place() const { return file + ":" + std::to_string(line); }
};

struct SyntaxError {
  std::string file;
  int line = 0;
  std::string message;
  bool doubtful = false;                 // as in Call
  bool by_count = false;                 // a call has more or fewer arguments than a candidate takes
  const Component* component = nullptr;  // that it is about
  std::string name;  // the component's function, type, member or header, if the line shows which; as in RemovedApi
  std::string missing_header;
  Version protoc;  // that wrote the file, if one did
  // For an error inside a library's template: the project's line that leads there, and the defect that it meets, if
  // any.
  std::string caller;
  const Defect* defect = nullptr;

  [[nodiscard]] bool is_undeclared() const {
    if (contains(message, "in device code")) return false;
    return contains_any(message, {"not declared", "undeclared", "is undefined", "not been declared", "not name a type",
                                  "unknown type name", "no arguments to", "implicit declaration"});
  }

  [[nodiscard]] std::string place() const { return line == 0 ? file : file + ":" + std::to_string(line); }
};

struct UsedHeader {
  Place place;  // empty if the component is not there
  Version version;
  bool is_moved = false;  // into the component's subdirectory, where the compiler does not look
};

struct CompiledFile {
  std::string path;
  std::string target;
  bool is_default = true;  // as in Compilation
  Origin standard;         // the flag that chooses it, if one does
  bool complete = false;   // no header was missing
  bool is_asked = false;   // the user named it, or the build compiles it in just this way
  StepResult step;
  std::vector<SyntaxError> errors;
  std::map<const Component*, UsedHeader> headers;  // of the components that those are about

  [[nodiscard]] bool blames_a_component() const {
    return any(errors, [](const SyntaxError& error) { return error.component != nullptr; });
  }
};

// A function that the stack does not have, with each file's first call.
struct MissingFunction {
  std::vector<Call> calls;
  std::string proof;        // the compiler's words, if it was asked
  bool is_certain = false;  // without them
};

// The generated headers of a protoc that is not the headers' release.
struct GeneratedHeaders {
  Version protoc;
  Strings paths;
  StepResult compile;  // of the first
};

struct SourceFacts {
  size_t files = 0;
  size_t preprocessed = 0;
  size_t over_budget = 0;  // files that would have been compiled too
  Strings passed_over;
  Strings missing_headers;
  Strings unread;              // each with the reason
  std::vector<Call> includes;  // the first of each component
  std::vector<Call> calls;
  std::vector<MissingFunction> missing;
  std::vector<CompiledFile> compiled;
  std::vector<GeneratedHeaders> generated;
  std::string work_dir;
};

}  // namespace csc
