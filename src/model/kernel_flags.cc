#include "model/kernel_flags.h"

#include <cstddef>
#include <string>
#include <vector>

#include "model/build.h"
#include "model/setting.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool is_arch_word(const std::string& name) { return is_one_of(name, {"all", "all-major", "native"}); }

bool is_arch_number(const std::string& name) {
  const std::string number = std::to_string(arch_number(name));
  return number.size() > 1 && is_one_of(name, {number, number + "a", number + "f"});
}

bool is_false_in_cmake(const std::string& text) {
  return is_one_of(lower(text), {"", "0", "off", "no", "n", "false", "ignore", "notfound"}) ||
         ends_with(text, "-NOTFOUND");
}

KernelOption::Kind kernel_option_kind(const std::string& name) {
  using Kind = KernelOption::Kind;
  if (is_one_of(name, {"-ccbin", "--compiler-bindir"})) return Kind::kHost;
  if (is_one_of(name, {"-optf", "--options-file"})) return Kind::kFile;
  if (is_one_of(name, {"-arch", "--gpu-architecture"})) return Kind::kArch;
  if (is_one_of(name, {"-code", "--gpu-code"})) return Kind::kCode;
  if (is_one_of(name, {"-gencode", "--generate-code"})) return Kind::kGencode;
  if (is_one_of(name, {"--cuda-gpu-arch", "--offload-arch"})) return Kind::kClangArch;
  const bool is_long_form = starts_with(name, "--") && ends_with(name, "-options");
  return is_long_form || starts_with(name, "-X") ? Kind::kForwarded : Kind::kOther;
}

// The entry of CUDA_ARCHITECTURES from which CMake makes exactly this option, or nothing.
std::vector<GpuArch> cmake_entry_of(const KernelOption& option) {
  const std::vector<GpuArch> archs = archs_in(option);
  const bool for_clang = option.kind == KernelOption::Kind::kClangArch;
  const bool is_entry = archs.size() == 1 && arch_number(archs[0].name) != 0 &&
                        arch_flags(archs, for_clang) == Strings{option.origin.flag};
  return is_entry ? archs : std::vector<GpuArch>{};
}

}  // namespace

int arch_number(const std::string& name) { return leading_version(name).at(0); }

bool is_for_host_compiler(const std::string& option) { return is_one_of(option, {"-Xcompiler", "--compiler-options"}); }

std::vector<KernelOption> kernel_options(const Flags& flags) {
  std::vector<KernelOption> options;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& text = flags[i].text;
    const std::string name = before(text, "=");
    KernelOption option{kernel_option_kind(name), {flags[i]}, name, after(text, "=")};
    option.origin = Origin::by_flag(text, flags[i].setting);
    if (option.kind != KernelOption::Kind::kOther && name == text && i + 1 < flags.size()) {
      // Where flags are traced to their settings word by word, the value tells more than the option.
      const Flag& value = flags[++i];
      option.flags = {{text, value.setting}, value};
      option.value = value.text;
      option.origin = Origin::by_flag(text + " " + value.text, value.setting);
    }
    options.push_back(option);
  }
  return options;
}

Flags flags_of_options(const std::vector<KernelOption>& options) {
  Flags flags;
  for (const KernelOption& option : options) append(flags, option.flags);
  return flags;
}

void add_arch(std::vector<GpuArch>& archs, const GpuArch& arch) {
  GpuArch* known = first(archs, [&](const GpuArch& other) { return other.name == arch.name; });
  if (known == nullptr) return archs.push_back(arch);
  known->real = known->real || arch.real;
  known->ptx = known->ptx || arch.ptx;
}

std::vector<GpuArch> archs_in(const KernelOption& option) {
  using Kind = KernelOption::Kind;
  std::vector<GpuArch> archs;
  if (!option.names_archs()) return archs;
  const bool implies_ptx = option.kind == Kind::kArch || option.kind == Kind::kClangArch;
  const bool has_code = contains(option.value, "code=");
  bool is_code = true;
  for (const std::string& word : split(lower(option.value), "=,;[]\"'\\ ")) {
    if (word == "arch" || word == "code") is_code = word == "code" || !has_code;
    if (is_arch_word(word)) add_arch(archs, {word, true, true, option.origin});
    const size_t digits = word.find_first_of("0123456789");
    if (digits == std::string::npos) continue;
    const std::string name = replace_all(word.substr(digits), ".", "");
    if (!is_arch_number(name)) continue;
    const bool is_virtual = starts_with(word, "compute");
    add_arch(archs, {name, is_code && !is_virtual, is_code && (is_virtual || implies_ptx), option.origin});
  }
  return archs;
}

Strings nvcc_words(const std::string& text, const char* separators) {
  Strings words = {""};
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (text[i] == '\\' && i + 1 < text.size()) {
      words.back() += text.substr(i++, 2);
    } else if (!is_quoted && contains(separators, text.substr(i, 1))) {
      words.emplace_back();
    } else {
      words.back() += text[i];
    }
  }
  remove_where(words, [](const std::string& word) { return word.empty(); });
  return words;
}

std::vector<GpuArch> parse_archs(const std::string& text, const Origin& origin) {
  std::vector<GpuArch> archs;
  if (is_false_in_cmake(trim(text))) return archs;
  for (const std::string& word : split(text, ";, \t\r")) {
    std::string name = replace_all(before(before(before(word, "-real"), "-virtual"), "+PTX"), ".", "");
    if (starts_with_any(name, {"sm_", "compute_"})) name = after(name, "_");
    if (!is_arch_word(name) && !is_arch_number(name)) {
      throw UserError(origin.setting.text() + " has '" + word +
                      "', which is not a GPU architecture such as 75, 90a or 90-real");
    }
    const bool only_real =
        ends_with(word, "-real") || starts_with(word, "sm_") || (contains(word, ".") && !ends_with(word, "+PTX"));
    add_arch(archs, {name, !ends_with(word, "-virtual"), !only_real, origin});
  }
  return archs;
}

bool is_cmake_arch_list(const std::string& text) {
  if (is_false_in_cmake(text) || is_arch_word(text)) return true;
  return !starts_with(text, ";") && every(split(text, ";"), [](const std::string& entry) {
    const std::string name = before(entry, "-");
    return is_arch_number(name) && is_one_of(entry, {name, name + "-real", name + "-virtual"});
  });
}

void add_kernel_flags(KernelBuild& kernels, const Flags& flags) {
  for (const KernelOption& option : kernel_options(flags)) {
    const Setting& setting = option.origin.setting;
    const bool is_generated = setting.kind == Setting::Kind::kTargetFlags;
    const std::vector<GpuArch> entry = cmake_entry_of(option);
    if (is_generated && !entry.empty()) {
      add_arch(kernels.archs, entry[0]);
    } else if (is_generated && option.kind == KernelOption::Kind::kHost && kernels.host.empty()) {
      kernels.host = {option.value, Origin::named_in(setting)};
    } else {
      append(kernels.flags, option.flags);
    }
  }
}

std::string archs_text(const std::vector<GpuArch>& archs) {
  Strings words;
  for (const GpuArch& arch : archs) {
    std::string word = arch.name;
    if (!arch.real) word += "-virtual";
    if (arch.real && !arch.ptx) word += "-real";
    words.push_back(word);
  }
  return join(words, ";");
}

Strings arch_flags(const std::vector<GpuArch>& archs, bool for_clang) {
  Strings flags;
  for (const GpuArch& arch : archs) {
    if (is_arch_word(arch.name)) {
      if (!for_clang) flags.push_back("-arch=" + arch.name);
    } else if (for_clang) {
      flags.push_back("--cuda-gpu-arch=sm_" + arch.name);
    } else {
      Strings codes;
      if (arch.ptx || !arch.real) codes.push_back("compute_" + arch.name);
      if (arch.real) codes.push_back("sm_" + arch.name);
      flags.push_back(concat({"--generate-code=arch=compute_", arch.name, ",code=[", join(codes, ","), "]"}));
    }
  }
  return flags;
}

}  // namespace csc
