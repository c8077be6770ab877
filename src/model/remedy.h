#pragma once

#include <string>
#include <utility>
#include <vector>

#include "model/change.h"
#include "model/package.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// Something to do that was not tried.
struct Advice {
  enum class Kind {
    kSetting,     // changes a flag or a variable, so a fix that was tried takes its place
    kOtherWay,    // worth knowing beside such a fix; likewise the rest
    kWhereToGet,  // an exact install command takes its place
    kInstallCommand,
  };
  // Advice that is the same in every build system is plain text.
  Advice(std::string words, Kind its_kind = Kind::kSetting) : text(std::move(words)), kind(its_kind) {}
  Advice(const char* words) : Advice(std::string(words)) {}

  // A change, with words of the rule's own before and after it. The build system spells it last, into `text`.
  Advice(Change its_change, std::string before = "", std::string after = "")
      : change(std::move(its_change)), lead(std::move(before)), tail(std::move(after)) {}

  std::string text;
  Kind kind = Kind::kSetting;
  Change change;
  std::string lead;
  std::string tail;
};

inline Advice other_way(const std::string& text) { return {text, Advice::Kind::kOtherWay}; }

inline Advice where_to_get(const std::string& text) { return {text, Advice::Kind::kWhereToGet}; }

inline Advice install_command(const std::string& text) { return {text, Advice::Kind::kInstallCommand}; }

// A change that was applied to the whole request, which then passed.
struct TriedFix {
  std::string summary;
  Strings paste;  // lines for the shell, CMake, Bazel or Makefile.config
  Variables env;  // the whole new value of each variable; empty to unset it
  Strings args;   // to add to the user's cmake or make command
};

// What would have to be installed.
struct Wanted {
  const Package* package = nullptr;
  Range range = {};          // of its own version
  Range cuda = {};           // of the CUDA that it is part of, or is built for
  std::string near = {};     // a file of the user's stack, whose installer is the one to use
  std::string machine = {};  // if not this one's
  std::string toolkit = {};  // a file of the user's CUDA, whose installer serves where `near` has none
  bool only_to_run = false;  // a shared library without its headers will do
};

// What src/fix works with.
struct Remedies {
  std::vector<Change> changes;  // to try, best first
  std::vector<Wanted> wanted;   // if none of them works
  std::vector<TriedFix> tried;
};

}  // namespace csc
