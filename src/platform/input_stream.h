#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "platform/system.h"

namespace csc {

// What the user has named as input: a file, a pipe, or "-" for standard input. System never opens a pipe, because a
// search that came across one would wait for ever.
class InputStream {
 public:
  // `what` names it in errors: "the log".
  InputStream(const std::string& path, std::string what);
  ~InputStream();
  InputStream(const InputStream&) = delete;
  InputStream& operator=(const InputStream&) = delete;

  // Fills the buffer unless the input ends first, and returns how much it gave. Throws UserError.
  size_t read(char* buffer, size_t size);

 private:
  std::string path_;
  std::string what_;
  int descriptor_;
  int open_error_;
};

// The text of such an input; nothing for a file that cannot be read. Throws UserError if it is too large.
std::optional<std::string> read_input(const System& system, const std::string& path, const std::string& what,
                                      size_t most_bytes);

}  // namespace csc
