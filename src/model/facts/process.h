#pragma once

// Everything that we learned about one process. The rules in diagnose/load read these and nothing else.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/binary.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/python.h"
#include "model/load_result.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// What the user asked about: a file, or one part of a Python package.
struct Target {
  std::string name;   // "app", "onnxruntime"
  std::string title;  // "app", "onnxruntime-gpu 1.19.2"
  std::string path;

  bool has_host = false;             // the program is known, so no symbol can come from elsewhere
  const Component* addon = nullptr;  // that it only serves, which most installations cannot load and do not miss
  std::string package = {};          // the Python package that it is part of
  Version version = {};
  Version oldest_cudnn = {};                       // that its package asks for
  std::string skipped = {};                        // why there is nothing to load
  bool refuses_older_cudnn = false;                // `oldest_cudnn` is the one that it was compiled with, and it checks
  bool is_in_directory = false;                    // the user named a directory, not this file
  std::shared_ptr<const PythonFacts> python = {};  // the environment that it is in
  std::optional<Extension> extension = {};
};

struct Identity {
  const Component* component = nullptr;
  Version release;
  Version cuda;  // the major that one of NVIDIA's libraries was built for
  bool stub = false;
  std::vector<const Component*> holds;  // those of protobuf, gflags and glog that it is or has linked into it
};

struct Absence {
  size_t index = 0;
  std::optional<InstalledCopy> copy;  // one that would do
  std::vector<InstalledCopy> others;  // the same library, of another major or for another CUDA
};

// What one object needs and no other has.
struct Shortfall {
  size_t user = 0;
  size_t provider = 0;  // 0 if no library is to blame
  Strings versions = {};
  std::vector<Import> symbols = {};
  std::string twin = {};                     // what the provider exports in place of the first symbol
  bool other_abi = false;                    // the twin differs only in its std::string
  std::optional<InstalledCopy> better = {};  // another copy of the provider, which lacks none of them
};

// A library that loads, but does not suit its user.
struct Clash {
  size_t user = 0;
  size_t library = 0;
  std::optional<InstalledCopy> better;
};

// A .proto file that two objects register with one libprotobuf.
struct DoubledProto {
  std::string name;
  size_t first = 0;
  size_t second = 0;
};

struct ProcessFacts {
  Target target;
  std::string machine;
  std::string sysroot;
  LoadResult loads;
  std::vector<Identity> identities = {};  // one for each object
  std::vector<Absence> absences = {};     // without the optional ones and the driver's
  std::vector<Shortfall> shortfalls = {};
  std::vector<Clash> clashes = {};  // built for another CUDA
  std::optional<Clash> old_cudnn = {};
  Strings left_to_host = {};  // symbols and libraries of the hosts that we know, such as Python
  std::vector<DoubledProto> doubled_protos = {};
  Version glibc = {};
  std::string driver = {};  // the libcuda.so.1 that it would get, unless that is a stub

  // Gathered only if something is wrong.
  std::vector<InstalledCopy> cudas = {};  // one for each release on this machine, the nearest first
  std::vector<InstalledCopy> cudnns = {};
  Strings repair_path = {};  // directories that supply what is absent, and what that needs in turn
  Strings unrepaired = {};   // what is absent even with them
  Strings cures = {};        // the advice of each prelude after which nothing is wrong
};

}  // namespace csc
