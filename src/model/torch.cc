#include "model/torch.h"

#include <string>
#include <vector>

#include "model/build.h"
#include "model/kernel_flags.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

std::string cuda_home_of(const std::string& nvcc) { return dir_name(dir_name(nvcc)); }

Strings torch_arch_entries(const TorchRules& rules, const std::string& list) {
  std::string text = list;
  for (const auto& [name, archs] : rules.arch_names) text = replace_all(text, name, archs);
  return fields(text, "; ");
}

bool takes_arch_entry(const TorchRules& rules, const std::string& entry) {
  return any(rules.archs, [&](const std::string& arch) { return entry == arch || entry == arch + "+PTX"; });
}

std::string torch_arch_name(const std::string& name) {
  const int number = arch_number(name);
  if (number == 0) return name;
  return concat({std::to_string(number / 10), ".", std::to_string(number % 10), after(name, std::to_string(number))});
}

std::string torch_arch_list(const std::vector<GpuArch>& archs) {
  Strings entries;
  for (const GpuArch& arch : archs) {
    entries.push_back(torch_arch_name(arch.name));
    if (arch.ptx && arch_number(arch.name) != 0) entries.back() += "+PTX";
  }
  return join(entries, ";");
}

int newest_torch_arch(const Version& cuda) {
  if (compare(cuda, {{11, 8}}) < 0) return 86;
  if (compare(cuda, {{12, 8}}) < 0) return 90;
  return 120;
}

}  // namespace csc
