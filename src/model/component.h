#pragma once

// All that we know of a component without looking at a machine. Each file in src/components/libraries fills in one of
// these. Other code asks for a property, never for a name, so most fields can stay as they are for most components.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/binary.h"
#include "model/inspector.h"
#include "model/load_result.h"
#include "model/package.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

enum class Role {
  kLibrary,
  kCudaRuntime,   // stands for the toolkit, which NVIDIA's other libraries must fit
  kCudaCompiler,  // can be required, but is not a library
  kDependency,    // checked with a component that needs it, and by itself only if it is required
};

// Functions whose names start with `prefix`, with the header and library that they need beyond the component's own.
struct ApiPart {
  std::string prefix;
  std::string header = {};
  std::string library = {};
};

// What it means when a file beside the component's header contains `text`.
struct HeaderClue {
  std::string file;  // relative to the include directory
  std::string text;
  int standard = 0;             // the oldest C++ that compiles the headers
  std::string release = {};     // for headers without a version macro; the first clue that matches decides
  std::string definition = {};  // that the build must have
  std::string needs = {};       // another component
};

// A library that refers to one of the `marks` needs another component.
struct LibraryClue {
  Strings marks;
  std::string needs;
  std::string definition;  // that says so, for headers which take definitions at all
};

// Headers that are packaged apart from the component's own.
struct SeparateHeaders {
  std::string prefix;
  std::string advice;
};

// What old code uses, and a newer release lacks or declares in another way.
struct RemovedApi {
  std::string name;  // a function, a header, "thrust::identity", or a member as ".clockRate"
  Version release;   // the first without it, if the component's own numbers tell
  std::string successor = {};
  Strings classes = {};     // for a member, how a compiler names what has it; for an everyday word, what it says of it
  bool is_changed = false;  // it is still there, with other parameters
};

// A fault of some releases, for which correct code that calls a function does not compile.
struct Defect {
  Strings functions;  // as "thrust::reduce"
  Version first;
  Version corrected;
  Strings marks;  // of the compiler's message
  std::string description;
  std::string fix;

  [[nodiscard]] bool affects(const Version& release) const {
    return release.known() && compare(release, first) >= 0 && compare(release, corrected) < 0;
  }
};

// How far headers and library may be apart.
enum class Skew {
  kSameMajor,    // another major is an error; an older library is suspect
  kNeverOlder,   // another major or an older library is an error, by the vendor's rule
  kSameRelease,  // any difference in major or minor is suspect
};

// A program that writes code for the component, and must be of its release.
struct Generator {
  std::string program;
  std::string header_suffix;  // of what it writes
  std::string source_suffix;
  std::string probe_input;
  Strings headers_of_some_releases;  // that what it writes may include
  // The release that wrote a header, by the start of its text.
  Version (*release_in_header)(const std::string& head) = nullptr;
};

// A program through which another component's generator writes code for this one.
struct Plugin {
  std::string program;
  std::string name;         // as in protoc's --NAME_out, and in the names of the files that it writes
  std::string probe_input;  // the probe includes what is made of it, from csc_service.proto
};

// One of a component's libraries, whose needs show which release of another component it was built with.
struct BuildWitness {
  std::string library;
  std::string needs;
};

// An inline namespace that puts the release into every mangled name, so that users work only with that release.
struct VersionedNamespace {
  std::string macro;           // that holds its name
  std::string outer;           // the mangled namespace around it
  Strings prefixes;            // how its name can start
  std::string release_prefix;  // what precedes the release in its name
};

// When TensorFlow's build uses a component.
enum class TensorFlowUse {
  kNever,
  kAlways,
  kIfReleaseKnown,   // which of the math libraries a release uses is known only from the checkout
  kUnlessHermetic,   // or if `local_variable` names it
  kIfNamed,          // by `version_variable`, or in a hermetic build by `local_variable`, unless `config` is given
  kIfSwitchedOn,     // by `switch_variable` or `config`
  kIfSystemLibrary,  // TF_SYSTEM_LIBS names it
};

struct TensorFlowNames {
  TensorFlowUse use = TensorFlowUse::kNever;
  bool has_label = false;  // in @local_config_cuda
  std::string root_variable = {};
  std::string version_variable = {};
  std::string local_variable = {};  // its root in a hermetic build
  std::string switch_variable = {};
  std::string config = {};
  std::string header_variable = {};  // its include directory, where that is not under its root
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there are a few dozen, and the fields go by subject
struct Component {
  std::string name;
  std::string title;
  Role role = Role::kLibrary;
  bool nvidia = false;
  bool cxx = false;  // its interface is C++
  // Where nobody asked for it, its faults are only notes. Every component that 0.1.0 lacked has this, so that no
  // project which passed then begins to fail.
  bool only_on_request = false;
  // Only `check` and `list` treat it as a component. Programs and logs that we judged before we knew it are full of its
  // libraries, so to `load`, `explain` and a scan of sources those stay what their package says.
  bool only_in_builds = false;
  bool probe_is_slow = false;  // so it is not probed where nobody asked for it
  Strings requires_too;        // components that a requirement of it brings along
  // For NAME_static, which is the component with its archive as its library, the component NAME.
  const Component* archive_of = nullptr;
  bool is_addon = false;  // a program that can use it often does without, and any CUDA's build is a choice of its own

  // Its headers.
  std::string header;
  Strings extra_headers;  // what its headers or users include, which some layouts keep elsewhere
  Strings other_headers;  // what else users include to use it; a name that ends in / is a directory
  Strings own_entries;    // how the names of its entries in an include directory start, if not with its name
  Strings header_needs;   // components whose headers its own include
  std::vector<HeaderClue> clues;
  std::vector<SeparateHeaders> separate_headers;
  bool header_only = false;    // its `libraries`, if any, are linked only where they are installed or named
  std::string include_subdir;  // of the include directory, where some layouts keep its headers
  std::string prefix_subdir;   // of the toolkit, where some layouts keep its include and library directories

  // Its version.
  Strings version_macros;           // one for each part, or one for all with `version_places`
  std::vector<int> version_places;  // the place value of each part
  Strings version_headers;          // beside the main header, where those macros may be
  size_t version_parts = 3;         // how many parts name a release
  Skew skew = Skew::kSameMajor;
  bool library_has_release = true;  // false if the numbers of its library and package say nothing about its headers
  // Where no macro holds the release: from the text of its header and `version_headers`.
  Version (*release_in_headers)(const std::string& text) = nullptr;
  // Where a release has a short form too, the full form of either.
  Version (*full_release)(const Version& version) = nullptr;
  // Where the numbers in a library's file name and SONAME are not simply its release.
  Version (*release_in_names)(const Version& file, const Version& soname) = nullptr;
  // Where a shared library's contents tell more than its name.
  Version (*read_release)(const Inspector& inspector, const std::string& path, const ElfInfo& elf) = nullptr;
  // Where a shared library that needs none of the toolkit's tells its CUDA in another way.
  CudaBuild (*read_cuda_build)(const Inspector& inspector, const std::string& path, const ElfInfo& elf) = nullptr;

  // Where only some of its files are worth asking that.
  bool (*file_tells_cuda)(const std::string& soname) = nullptr;

  // Its libraries, by their link names.
  Strings libraries;              // best first
  Strings companions;             // linked with it where they lie beside it
  Strings relatives;              // its other libraries; a name that ends in "*" stands for all that start so
  Strings opened_parts;           // how the names of those start that it opens itself, and that nothing links
  std::string sublibrary_prefix;  // of parts that do its work, and must all be of one release
  std::string family_prefix;      // where it is many libraries, of which a user links those that it needs
  std::string subset_suffix;      // of a library that holds a part of the main one
  Strings static_needs;           // what its archive needs, in link order, where the installation has it
  std::string inlined_prefix;     // of the libraries in its pkg-config file that its inline code calls
  Strings system_libraries;       // that its headers call
  bool needs_threads = false;
  bool comes_with_driver = false;  // a build links the toolkit's stub, and only a machine with a GPU has the library
  bool needs_no_driver = false;    // it is a compiler
  bool hides_gpu_code = false;     // it keeps most of its kernels where no tool lists them, or compiles them as it runs
  bool links_toolkit = false;      // it needs libraries of the toolkit, and may be installed apart from them
  std::vector<LibraryClue> library_clues;
  std::optional<BuildWitness> witness;
  std::string pkg_config;
  // What one of its libraries opens on first use, which ldd cannot see. Without it, NVIDIA's open the driver alone.
  std::vector<Opening> (*opens)(const Inspector& inspector, const LoadResult& loads,
                                const LoadedObject& library) = nullptr;

  // Its names.
  std::vector<ApiPart> api;
  Strings symbol_marks;      // parts of its mangled names; of several components', the longest decides
  Strings message_marks;     // by which a compiler's error is about it
  std::string macro_prefix;  // likewise
  Strings basic_functions;   // that every release has, beside NAMECreate
  // For a symbol in a log that has none of the `api` prefixes, such as one that the compiler calls.
  bool (*owns_internal_symbol)(const std::string& symbol) = nullptr;
  // For a demangled name without its parameters. The first component to claim it has it.
  bool (*owns_cxx_name)(const std::string& function) = nullptr;
  Strings log_marks;                // a log's line is read for such names only if it has one of these words
  std::string unique_mark;          // a function that only a copy of it defines, where two copies in a process clash
  std::vector<RemovedApi> removed;  // but for the functions that its libraries' history shows
  std::vector<Defect> defects;
  Strings code_namespaces;       // the last part of each namespace in which users find its names
  Strings namespaces;            // if a build of it chooses one
  std::string namespace_option;  // that does so
  std::optional<VersionedNamespace> versioned_namespace;

  // How builds name it.
  Strings root_variables;
  std::string usual_root_variable;  // in the environment, if not the first of those
  Strings header_variables;
  Strings library_variables;
  Strings cmake_targets;     // that a project may have for it, best first
  std::string cmake_module;  // CMake's own Find module, if its target leaves out a dependency
  TensorFlowNames tensorflow;
  Package package;

  // Its probe.
  bool prefers_cxx_probe = false;  // its interface is C, but in some releases its header compiles only as C++
  std::string probe_preamble;
  std::string probe_body;  // may set major, minor and patch to the library's version, and returns non-zero to fail
  std::optional<Generator> generator;
  std::optional<Plugin> plugin;

  // NAME for NAME_static, and otherwise itself. The two share their hints and their symbols.
  [[nodiscard]] const Component& base() const { return archive_of == nullptr ? *this : *archive_of; }
  [[nodiscard]] bool is_archive() const { return archive_of != nullptr; }
  [[nodiscard]] bool is_dependency() const { return role == Role::kDependency; }
  [[nodiscard]] bool comes_with_toolkit() const { return package.in_toolkit || !include_subdir.empty(); }
  [[nodiscard]] bool is_cuda_runtime() const { return role == Role::kCudaRuntime; }
  [[nodiscard]] bool is_cuda_compiler() const { return role == Role::kCudaCompiler; }
};

// "cuDNN 8.9.7", or the title alone.
std::string titled(const Component& component, const Version& version);
// Whether the file is one of its `libraries`.
bool owns_library(const Component& component, const std::string& path);
// Whether the file is one of those with its `sublibrary_prefix`.
bool is_sublibrary_of(const Component& component, const std::string& path);
// Whether users include this name to use it.
bool offers_header(const Component& component, const std::string& name);
// Its entry in `removed`, or null.
const RemovedApi* removed_api(const Component& component, std::string_view name);
// Its defect in this function, in whichever releases; or null.
const Defect* defect_in(const Component& component, const std::string& function);
// By `full_release`, if it has that.
Version full_release_of(const Component& component, const Version& version);

}  // namespace csc
