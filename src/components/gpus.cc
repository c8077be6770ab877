#include "components/gpus.h"

#include <map>
#include <string>
#include <vector>

#include "model/facts/destination.h"
#include "model/gpu_code.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// From NVIDIA's table of compute capabilities.
const std::map<int, const char*>& gpu_names() {
  static const std::map<int, const char*> names = {
      {30, "K10"},
      {35, "K20,K40"},
      {37, "K80"},
      {50, "M10,GTX 750"},
      {52, "M40,M60,GTX 960,GTX 970,GTX 980"},
      {53, "Nano,TX1"},
      {60, "P100"},
      {61, "P4,P40,GTX 1050,GTX 1060,GTX 1070,GTX 1080,Titan Xp"},
      {62, "TX2"},
      {70, "V100,Titan V"},
      {72, "Xavier,Xavier NX,AGX Xavier"},
      {75, "T4,GTX 1650,GTX 1660,RTX 2060,RTX 2070,RTX 2080,Titan RTX"},
      {80, "A100,A30,A800"},
      {86, "A2,A10,A10G,A16,A40,RTX A2000,RTX A4000,RTX A5000,RTX A6000,RTX 3050,RTX 3060,RTX 3070,RTX 3080,RTX 3090"},
      {87, "Orin,Orin NX,Orin Nano,AGX Orin"},
      {88, ""},
      {89, "L4,L20,L40,L40S,RTX 6000 Ada,RTX 4050,RTX 4060,RTX 4070,RTX 4080,RTX 4090"},
      {90, "H20,H100,H200,H800,GH200"},
      {100, "B100,B200,GB200"},
      {101, ""},
      {103, "B300,GB300"},
      {110, "Thor,AGX Thor"},
      {120, "RTX PRO 6000,RTX 5050,RTX 5060,RTX 5070,RTX 5080,RTX 5090"},
      {121, "GB10,DGX Spark"}};
  return names;
}

// Without the words that nvidia-smi puts around a model, as in "NVIDIA A100-SXM4-80GB".
std::string model_in(const std::string& name) {
  std::string model;
  for (const std::string& word : split(lower(name), " -_")) {
    const bool is_variant =
        starts_with_any(word, {"sxm", "hbm"}) || (ends_with(word, "gb") && leading_version(word).known());
    if (!is_variant && !is_one_of(word, {"nvidia", "geforce", "tesla", "jetson", "ti", "super", "pcie", "nvl"}))
      model += word;
  }
  return ends_with(model, "0ti") ? model.substr(0, model.size() - 2) : model;
}

// 0 if the text is no number.
int capability_in(const std::string& text) {
  std::string number = lower(text);
  if (starts_with_any(number, {"sm_", "compute_"})) number = after(number, "_");
  if (starts_with(number, "sm")) number = number.substr(2);
  if (ends_with(number, "a") || ends_with(number, "f")) number.pop_back();
  if (contains(number, ".") && after(number, ".").size() != 1) return 0;
  return to_number(replace_all(number, ".", "")).value_or(0);
}

}  // namespace

Gpu parse_gpu(const std::string& text) {
  constexpr int kHighestPlausible = 299;
  const int capability = capability_in(trim(text));
  const bool is_newer = capability > gpu_names().rbegin()->first && capability <= kHighestPlausible;
  if (gpu_names().count(capability) != 0 || is_newer) return {"", capability};
  Strings known;
  for (const auto& [number, names] : gpu_names()) {
    append(known, {capability_text(number), "sm_" + std::to_string(number)});
    for (const std::string& name : split(names, ",")) {
      if (is_one_of(model_in(name), {model_in(text), "rtx" + model_in(text), "gtx" + model_in(text)}))
        return {name, number};
      known.push_back(name);
    }
  }
  std::string hint = did_you_mean(text, known);
  if (hint.empty()) hint = "; give its compute capability, such as 8.6";
  throw UserError("unknown GPU '" + text + "'" + hint);
}

std::string gpu_title(const Gpu& gpu) {
  const std::string capability = capability_text(gpu.capability);
  return gpu.name.empty() ? "GPU " + capability : gpu.name + " (" + capability + ")";
}

}  // namespace csc
