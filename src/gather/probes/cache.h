#pragma once

// Remembers steps that passed.
//
// A wrong hit would pass a broken stack, so nothing here knows what a compiler or a linker reads. An entry is found by
// all that a process is started with: the command, the whole environment, the directory, the user, the limits, and the
// files that we give it. It is then valid only while every path that the step was seen to look at, in vain or not, is
// in the state that it had (platform/watch/watcher.h). What is left for a tool to depend on is the time and chance.
//
// A step is not stored if it could not be watched, if it read a device or a file that had only just changed or was
// open for writing, or if it wrote outside the work directory. An entry is one file, published by rename, so parallel
// runs need no lock.

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "model/command.h"
#include "model/facts/step.h"
#include "platform/system.h"
#include "platform/watch/footprint.h"
#include "util/text.h"

namespace csc {

// Removes the oldest entries of a directory of the cache while it holds more bytes than this.
void trim_cache_dir(const System& system, const std::string& dir, uint64_t limit);

class StepCache {
 public:
  StepCache(const System& system, const std::string& work_dir);

  // Empty for a step that cannot be cached. Its inputs must be in the work directory.
  [[nodiscard]] std::string key_of(const Step& step) const;
  // On a hit, also puts the files that the step made into the work directory.
  [[nodiscard]] std::optional<Outcome> restore(const std::string& key);
  void store(const std::string& key, const Step& step, const Outcome& outcome);
  // Removes the oldest entries while the cache is over its limit.
  void trim() const;

 private:
  [[nodiscard]] std::optional<std::string> name_in_work_dir(const std::string& path) const;
  // Pairs of a name and its bytes. Nothing if a step with this footprint has to run for its effects.
  [[nodiscard]] std::optional<Strings> products_in(const Footprint& footprint) const;
  const std::string& state_of(const std::string& path);

  System system_;
  std::string dir_;
  std::string work_dir_;
  std::string real_work_dir_;
  std::string circumstances_;
  std::unordered_map<std::string, std::string> states_;  // most steps read the same headers
  bool has_grown_ = false;
};

}  // namespace csc
