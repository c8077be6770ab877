#pragma once

// What CMake has stored about a build directory.

#include <string>

#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

class CMakeCache {
 public:
  // Throws UserError.
  CMakeCache(const System& system, const std::string& dir);

  // Of the cache, or of what CMake found out about the compilers; "" if there is none.
  [[nodiscard]] std::string value(const std::string& name) const { return value_of(values_, name); }
  // The entries that a user can set.
  [[nodiscard]] const Variables& entries() const { return entries_; }
  // The variable that a word of a command comes from; an empty setting if we cannot tell.
  [[nodiscard]] Setting setting_of(const std::string& word) const;

 private:
  [[nodiscard]] std::string variable_to_set(const std::string& name) const;

  Variables values_;
  Variables entries_;
  Variables by_word_;
};

}  // namespace csc
