#include "builds/setuptools/torch_package.h"

#include <cstddef>
#include <map>
#include <string>

#include "model/binary.h"
#include "model/string_abi.h"
#include "model/torch.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Without comments and indentation, and with one kind of quotes. No string that we read holds a "#".
std::string plain_python(const std::string& source) {
  std::string text = "\n";
  for (const std::string& line : lines(source)) text += trim(before(line, "#")) + "\n";
  return replace_all(text, "\"", "'");
}

// The text from the first assignment to `name`, which may have a type, up to `end`.
std::string assigned_to(const std::string& python, const std::string& name, const std::string& end) {
  std::string rest = after(python, "\n" + name + " =");
  if (rest.empty()) rest = after(after(python, "\n" + name + ":"), "=");
  return trim(before(rest, end));
}

Strings python_strings(const std::string& text) {
  const Strings parts = fields(text, "'");
  Strings strings;
  for (size_t i = 1; i + 1 < parts.size(); i += 2) strings.push_back(parts[i]);
  return strings;
}

std::string assigned_string(const std::string& python, const std::string& name) {
  return before(after(assigned_to(python, name, "\n"), "'"), "'");
}

// "(6, 0, 0)" and whatever follows it.
Version tuple_version(const std::string& text) { return leading_version(join(split(before(text, ")"), "(, "), ".")); }

// Each line is like '11.4': ((6, 0, 0), (12, 0)), and a constant may stand for the first tuple.
std::map<std::string, Range> compiler_bounds(const std::string& python, const std::string& table) {
  const bool excludes_newest = contains(python, "max_excl_compiler_version");
  std::map<std::string, Range> bounds;
  for (const std::string& line : lines(assigned_to(python, table, "}"))) {
    const std::string pair = after(after(line, ":"), "(");
    std::string oldest = pair;
    if (!starts_with(pair, "(")) oldest = assigned_to(python, before(pair, ","), "\n");
    const Version from = tuple_version(oldest);
    const Version to = tuple_version(after(pair, ", ("));
    if (from.known() && to.known())
      bounds[before(after(line, "'"), "'")] = {{">=", from}, {excludes_newest ? "<" : "<=", to}};
  }
  return bounds;
}

// 2.6.0a0+git1234 is such a version, and 2.6.0+cu124 is not.
bool is_version_of_source_build(const std::string& version) {
  const Strings parts = fields(before(version, "+"), ".");
  return contains(version, "+") && parts.size() == 3 && parts[2].size() > 1;
}

// Wheels with the old std::string also export parts of a newer libstdc++, so only torch's own functions count.
StringAbi abi_of_c10(const System& system, const std::string& library) {
  ElfSymbols own;
  own.defined = try_read_symbols(system, library).value_or(ElfSymbols{}).defined;
  remove_where(own.defined, [](const std::string& name) { return !starts_with(name, "_ZN3c10"); });
  return string_abi_of(own);
}

}  // namespace

TorchRules parse_torch_rules(const std::string& source) {
  const std::string python = plain_python(source);
  TorchRules rules;
  const std::string standard = assigned_string(python, "cpp_flag");
  if (starts_with(standard, "c++")) rules.standard = standard;
  rules.nvcc_flags = python_strings(assigned_to(python, "COMMON_NVCC_FLAGS", "]"));
  rules.passes_abi = contains(python, "'-D_GLIBCXX_USE_CXX11_ABI=");
  rules.compares_cuda = contains(python, "_check_cuda_version(");
  rules.gcc_bounds = compiler_bounds(python, "CUDA_GCC_VERSIONS");
  rules.clang_bounds = compiler_bounds(python, "CUDA_CLANG_VERSIONS");

  rules.archs = python_strings(assigned_to(python, "supported_arches", "]"));
  const Strings names = python_strings(assigned_to(python, "named_arches", "]"));
  for (size_t i = 0; i + 1 < names.size(); i += 2) {
    if (!names[i].empty()) rules.arch_names.emplace_back(names[i], names[i + 1]);
  }
  rules.takes_native = contains(python, "== 'native'");

  rules.reads_nvcc_variable = contains(python, "'PYTORCH_NVCC'");
  rules.reads_include_variable = contains(python, "'CUDA_INC_PATH'");
  rules.is_from_conda = contains(python, "'CONDA_PREFIX'");
  return rules;
}

TorchPackage read_torch_package(const System& system, const std::string& dir) {
  TorchPackage torch;
  torch.dir = dir;
  const std::string versions = plain_python(system.read_text(path_join(dir, "version.py")).value_or(""));
  const std::string version = assigned_string(versions, "__version__");
  torch.version = leading_version(version);
  torch.is_built_from_source = is_version_of_source_build(version);
  torch.cuda = leading_version(assigned_string(versions, "cuda")).first(2);
  torch.is_for_rocm = !assigned_string(versions, "hip").empty();

  torch.core_library = path_join(dir, "lib/libc10.so");
  torch.abi = abi_of_c10(system, torch.core_library);

  const std::string file = path_join(dir, "utils/cpp_extension.py");
  torch.rules = parse_torch_rules(system.read_text(file).value_or(""));
  torch.rules.file = file;
  return torch;
}

}  // namespace csc
