#pragma once

// The causes that more than one command can meet, each in the file of its name.
//
// A too old libstdc++ is the same fault whether a probe, a predicted process or a log shows it. So the rule of each
// command only recognises it, and describes it in a small struct. The function here gives the code, the headline and
// the cure, as an error without evidence. The rule then adds its evidence and lowers the severity where it is unsure.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/string_abi.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// An error that has only its headline so far.
Finding error_finding(Code code, const std::string& headline);

// What showed a fault, where the headline has to say so.
enum class Witness {
  kProbe,
  kSources,
  kProcess,  // a predicted one
  kBuildLog,
  kRunLog,
};

// Words the advice to take another copy, which `what` describes: "a cuDNN built for CUDA 12". `check` knows which flag
// or variable chose the present one; the other commands can only say "use ...".
using OtherCopyAdvice = std::function<Advice(const std::string& what)>;
Advice use_other_copy(const std::string& what);

// glibc, libstdc++ or libgcc_s lacks a symbol version.
struct OldSystemLibrary {
  std::string name;                         // "libstdc++.so.6"
  std::string path;                         // empty if unknown
  std::string needed_version;               // "GLIBCXX_3.4.29"
  std::optional<Strings> defined_versions;  // nothing if the file was not read
  std::string user;                         // empty for the code that is being compiled
  bool is_compilers_own = false;
};
Finding old_system_library(const OldSystemLibrary& library);
// "that of GCC 11 or later", with `library` in place of "that"; "glibc 2.34 or later"; "" for an unknown version.
std::string releases_with_version(const std::string& version, const std::string& library);
// The libstdc++ that has the version, in place of the file `old`; nothing for another library's version.
std::vector<Wanted> wanted_for_version(const std::string& version, const std::string& old);

// Something was built for another CUDA than the one at hand.
struct OtherCudaBuild {
  Witness witness = Witness::kProbe;
  std::string subject;                   // "cuDNN 8.9.7", "torch 2.5.1"
  const Component* component = nullptr;  // that the subject is
  std::string product;                   // if it is none, its name without a release
  Version built_for;
  std::vector<Version> at_hand;  // the toolkit's release or, for a process, all on the machine, the nearest first
};
Finding other_cuda_build(const OtherCudaBuild& build, const OtherCopyAdvice& advise = use_other_copy);

// A release of a component lacks functions, which came in a later one or were removed.
struct MissingFunctions {
  Witness witness = Witness::kProbe;
  const Component* component = nullptr;
  Version release;  // of the half that lacks them, if known
  Strings names;
  bool are_declared = false;  // only the library lacks them
  Version declared_in;        // the release of the headers, if it is not the library's
};
// Its evidence says when each function came or went.
Finding missing_functions(const MissingFunctions& missing, const OtherCopyAdvice& advise = use_other_copy);
// Narrows the range of the component's own version, or of CUDA's, to the releases that export all of the functions.
void want_exports(Wanted& wanted, const Strings& functions);

// C++ libraries were compiled with another std::string than their user.
struct OtherStringAbi {
  Strings libraries;
  StringAbi libraries_abi = StringAbi::kUnknown;
  std::string user;  // "the build", "app"
  StringAbi users_abi = StringAbi::kNew;
  bool is_guess = false;  // another release of the libraries would look the same
};
// Its first fix replaces the libraries, and its second changes the user.
Finding other_string_abi(const OtherStringAbi& mismatch, const OtherCopyAdvice& advise = use_other_copy);
// The ABI that a demangled name was compiled with, if it depends on one at all. Only the old one leaves no mark.
StringAbi string_abi_of_name(const std::string& name);
// The compiler flag that gives the user the ABI of the libraries.
std::string string_abi_flag(const OtherStringAbi& mismatch);

// Generated code is not from the protoc of the protobuf headers.
struct OtherProtoc {
  Witness witness = Witness::kProbe;
  Strings files = {};  // the generated ones, if they are the project's own
  Version protoc = {};
  Version headers = {};
  int age = 0;                      // where a log gives no versions: negative for an older protoc, positive for a newer
  std::string lacking_header = {};  // that the code includes
  std::string right_protoc = {};    // the program that fits the headers, if it is on this machine
};
Finding other_protoc(const OtherProtoc& mismatch);
// For code that has not been seen to fail.
Evidence risk_of_other_protoc();

// A library that keeps a registry, such as gflags, is in one process twice.
struct TwoCopies {
  const Component* component = nullptr;
  std::string archive;  // that the link takes one of them from
  Strings users;        // the files that bring a copy along
};
Finding two_copies(const TwoCopies& copies);
// For copies that have not been seen to fail.
Evidence risk_of_two_copies();

// One of the toolkit's link-time stubs loads in place of the library.
struct LoadedStub {
  Witness witness = Witness::kProcess;
  std::string name;
  std::string removal = {};  // how to keep the loader from taking it, if known
};
Finding loaded_stub(const LoadedStub& stub);

// A symlink or a renamed copy poses as another major of its library.
struct Impostor {
  std::string name;  // that it poses as
  std::string path;
  std::string real_soname;  // empty if the file was not read
  std::string user;         // empty if unknown
};
Finding impostor_library(const Impostor& impostor);

// The loader finds a file that is not a library.
struct DamagedLibrary {
  std::string name;
  std::string damage;  // "it is empty"
};
Finding damaged_library(const DamagedLibrary& library);

// A shared library that is on no path that we know.
struct AbsentLibrary {
  std::string soname;
  Version users_cuda;  // for a name that fits several releases
  std::string near;    // as in Wanted
};
// What to install for it; nothing for a library that we do not know.
std::optional<Wanted> wanted_for_library(const AbsentLibrary& library);
// Adds that, unless the finding already wants the package for another of its libraries.
void add_wanted(const std::optional<Wanted>& wanted, Finding& finding);
// The advice that holds for any library.
Advice advise_installing(const std::string& soname);

}  // namespace csc
