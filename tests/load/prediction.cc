#include "load/prediction.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "harness/sandbox.h"

namespace csc {

PredictedLibrary Prediction::operator[](const std::string& name) const {
  for (const PredictedLibrary& library : libraries) {
    if (library.name == name) return library;
  }
  ADD_FAILURE() << "no " << name << " in " << output;
  return {};
}

Prediction read_prediction(const Shell& result) {
  Prediction prediction{result.status, result.output, {}};
  const auto json = nlohmann::json::parse(result.output, nullptr, false);
  EXPECT_TRUE(json.is_object()) << result.output;
  if (!json.is_object()) return prediction;
  const auto text = [](const nlohmann::json& value) { return value.is_null() ? "" : value.get<std::string>(); };
  for (const auto& one : json["libraries"]) {
    prediction.libraries.push_back({one["name"], text(one["path"]), text(one["found_by"]), one["need"], one["dlopen"]});
  }
  return prediction;
}

}  // namespace csc
