#pragma once

#include <string>
#include <vector>

#include "harness/sandbox.h"

namespace csc {

struct PredictedLibrary {
  std::string name;
  std::string path;  // empty if it is not found
  std::string found_by;
  std::string need;
  bool dlopen = false;
};

struct Prediction {
  int status = 0;
  std::string output;
  std::vector<PredictedLibrary> libraries;

  // Fails the test if there is no such library.
  [[nodiscard]] PredictedLibrary operator[](const std::string& name) const;
};

// Reads the output of `load --format json`.
Prediction read_prediction(const Shell& result);

}  // namespace csc
