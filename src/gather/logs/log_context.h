#pragma once

// What the rest of a log says about one of its messages.

#include <cstddef>
#include <map>
#include <string>

#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/facts/log.h"

namespace csc {

class Surroundings {
 public:
  explicit Surroundings(const LogClues& log);

  [[nodiscard]] const LogContext& context() const { return context_; }
  [[nodiscard]] bool is_from_cmake(const LogLine& line) const;
  // Whether its writer calls it a warning or less.
  [[nodiscard]] bool is_notice(const LogLine& line) const;
  // The package of the innermost frame of a Python traceback that ends here, or "".
  [[nodiscard]] std::string package_at(const LogLine& line) const;
  // The first of NVIDIA's libraries in a backtrace that follows, or "".
  [[nodiscard]] std::string caller_after(const LogLine& line) const;

 private:
  void add(const Clue& clue);

  LogContext context_;
  // All by their lines.
  std::map<size_t, ClueKind> cmake_headings_;
  std::map<size_t, std::string> python_frames_;
  std::map<size_t, std::string> native_frames_;
};

// The package that has this file, if it is in a Python environment; else "".
std::string python_package_of(const std::string& path);

}  // namespace csc
