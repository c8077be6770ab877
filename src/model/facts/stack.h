#pragma once

// Everything that the probes learned. The diagnosis reads these and nothing else.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/binary.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/process.h"
#include "model/facts/step.h"
#include "model/facts/toolchain.h"
#include "model/load_result.h"
#include "model/macros.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "model/tool_output.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// A library that defines some of the symbols that a link lacked.
struct Provider {
  std::string path;
  Strings symbols;
  bool on_link_line = false;  // an archive that came too early
};

// One copy of a library that tolerates no second one in a process.
struct Copy {
  std::string component;
  Place place;
  std::string brought_by;  // the library that needs it; empty if it is on the link line
  bool embedded = false;   // it was linked into the shared library at `place`
};

// A library for which the loader would take another file than the linker did.
struct Shadow {
  Place linked;
  LoadedObject loaded;
  Version linked_version;
  Version loaded_version;
  bool stub = false;
  std::string linked_dir;  // absolute
  Strings lost_symbols;    // needed in the process, and only in the linked file
  // Where the build itself gives the program the RPATH or RUNPATH that leads to the other file: by a flag, by
  // LD_RUN_PATH, or from within the compiler.
  std::optional<Origin> run_path;
  // GNU ld also searches LD_LIBRARY_PATH, for a library that only another library needs. These are the link without
  // `linked` on its line, under today's environment and, if that fails, with the libraries that were linked.
  StepResult indirect_link;
  StepResult indirect_control;
};

// One or more probes linked together.
struct Program {
  Strings components;
  Strings added_flags;
  StepResult shared_link;
  StepResult link;
  std::string link_messages;  // of the link that failed
  std::vector<Place> inputs;  // the libraries that the linker opened
  Strings used_archives;
  std::vector<UndefinedSymbol> undefined;
  std::vector<Provider> providers;

  LoadResult as_linked;                 // if each library is found where the linker found it
  std::optional<ProcessFacts> process;  // under today's environment; only for a program that can run here

  std::vector<Shadow> shadows;
  std::vector<Copy> copies;
  StepResult run_today;
  StepResult run;       // the one that counts: with the libraries that were linked
  std::string not_run;  // why there is none

  // What that process would load, or null.
  [[nodiscard]] const LoadResult* today() const { return process ? &process->loads : nullptr; }

  // The file on the link line that an object of `as_linked` stands for, or null.
  [[nodiscard]] const Place* input_for(const LoadedObject& object) const;
  [[nodiscard]] bool link_failed() const { return shared_link.failed() || link.failed(); }
  [[nodiscard]] bool failed() const { return link_failed() || run.failed(); }
};

struct LibraryFacts {
  Place place;
  ElfInfo elf;
  std::string damage;
  Version version;
  CudaBuild built_for;
  std::string own_headers;  // the include directory of its installation, if that is another
  // Not read for NVIDIA's libraries.
  ElfSymbols symbols;
  StringAbi abi = StringAbi::kUnknown;
  // The versioned namespace of each component that it is or was built against, such as Abseil's "lts_20240116".
  std::map<const Component*, std::string> namespaces;

  [[nodiscard]] std::string namespace_of(const Component& component) const {
    return namespaces.count(&component) != 0 ? namespaces.at(&component) : "";
  }
};

struct ProtocFacts {
  Place place;
  Version version;
  std::string of_headers;  // the protoc that was installed with the headers, if that is another
  StepResult version_query;
  StepResult generation;
  StepResult rejected_compile;  // of its output, where that failed and the probe went on without

  // Only for one that generated nothing, and is no script.
  std::string foreign_machine;          // the architecture that it is for, if not this machine's
  std::string absent_interpreter;       // the loader that it names, if that is not here
  std::optional<ProcessFacts> process;  // what it loads
};

struct ComponentFacts {
  Planned part;
  std::optional<Requirement> requirement;  // none for one that is only needed by another
  std::string skipped;                     // why it was not checked

  StepResult header_query;
  Place header;
  Macros macros;
  Version header_version;
  std::string own_library;  // the one that was installed with the headers, if that is another

  LibraryFacts library;
  ProtocFacts protoc;
  StepResult compile;
  StepResult symbol_compile;  // the attempt that showed `undeclared`
  Strings undeclared;
  Strings unexported;
  std::shared_ptr<const Program> program;
  std::string cured_by;  // a flag with which an unexplained failure went away

  [[nodiscard]] const Component& component() const { return part.component(); }
  [[nodiscard]] const std::string& name() const { return component().name; }
  [[nodiscard]] bool compile_failed() const { return header_query.failed() || compile.failed(); }
  [[nodiscard]] bool link_failed() const { return program && program->link_failed(); }
  [[nodiscard]] bool run_failed() const { return program && program->run.failed(); }
  [[nodiscard]] bool failed() const { return compile_failed() || link_failed() || run_failed(); }
  // The library's where it agrees with the headers or they have none, else the headers'.
  [[nodiscard]] Version version() const {
    const bool agree = compare(header_version.first(2), library.version) == 0;
    return agree && library.version.parts.size() >= header_version.parts.size() ? library.version : header_version;
  }

  // The version to name beside the library's path.
  [[nodiscard]] Version version_of_library() const {
    return compare(version(), library.version) == 0 ? version() : library.version;
  }
};

struct Facts {
  Request request;
  Toolchain toolchain;
  Plan plan;
  std::vector<ComponentFacts> components;
  Strings compile_flags;  // what we added
  std::string work_dir;
  // An empty program with the build's flags, tried only after a failure: what fails here too is no component's fault.
  StepResult control_compile;
  StepResult control_link;
  StepResult control_run;

  // These four give null for what was neither requested nor needed.
  [[nodiscard]] const ComponentFacts* find(const std::string& name) const;
  [[nodiscard]] const ComponentFacts* find(const Component& component) const { return find(component.name); }
  [[nodiscard]] const ComponentFacts* cuda() const;
  [[nodiscard]] const ComponentFacts* with_generator() const;
  // The components that link with this one.
  [[nodiscard]] std::vector<const ComponentFacts*> users_of(const ComponentFacts& needed) const;
  // The component and, after it, all that it needs.
  [[nodiscard]] std::vector<const ComponentFacts*> with_needs(const ComponentFacts& subject) const;
  [[nodiscard]] std::vector<const Program*> programs() const;
};

}  // namespace csc
