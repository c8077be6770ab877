#include "builds/commands/compiler_call.h"

#include <cstddef>
#include <string>

#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/library_name.h"
#include "model/source_kind.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool takes_next_word(const std::string& flag) {
  return forwards_next(flag) || starts_with(flag, "-X") ||
         is_one_of(flag, {"-o",
                          "--output-file",
                          "-x",
                          "-MF",
                          "-MT",
                          "-MQ",
                          "-include",
                          "--pre-include",
                          "-imacros",
                          "-include-pch",
                          "-I",
                          "-isystem",
                          "-D",
                          "-L",
                          "-l",
                          "-T",
                          "-u",
                          "-z",
                          "-e",
                          "--compiler-options",
                          "--linker-options"});
}

bool is_only_for_linker(const std::string& flag) {
  return starts_with_any(flag, {"-l", "-L", "-Wl,", "-Xlinker", "--linker-options", "-rdynamic", "-shared"}) &&
         !starts_with(flag, "-lineinfo");
}

// These write the files by which the build tracks headers and modules.
bool is_bookkeeping(const std::string& flag) {
  return starts_with_any(flag, {"-M", "-Wp,-M", "-fmodule-mapper", "-fmodules-ts", "-fdeps-", "-Winvalid-pch",
                                "--generate-dependencies-with", "--generate-nonsystem-dependencies-with"});
}

SourceKind language_named(const std::string& name) {
  if (name == "c") return SourceKind::kC;
  if (name == "c++") return SourceKind::kCxx;
  if (name == "cu" || name == "cuda") return SourceKind::kCuda;
  return SourceKind::kHeader;  // a precompiled header, or another language
}

class CallReader {
 public:
  CompilerCall read(const Strings& words) {
    for (size_t i = 0; i < words.size(); ++i) {
      // Clang's precompiled header is not made yet. The header itself is forced in too.
      if (words[i] == "-Xclang" && i + 3 < words.size() && words[i + 1] == "-include-pch") {
        i += 3;
      } else if (takes_next_word(words[i]) && !contains(words[i], "=") && i + 1 < words.size()) {
        read_option(words[i], words[i + 1]);
        ++i;
      } else {
        read_word(words, i);
      }
    }
    if (makes_something_else_ || call_.forced_language == SourceKind::kHeader)
      call_.phase = CompilerCall::Phase::kOther;
    call_.early_libraries = libraries_before_code(words);
    return call_;
  }

 private:
  void read_option(const std::string& name, const std::string& value) {
    if (name == "-o" || name == "--output-file") {
      call_.output = value;
    } else if (name == "-x") {
      if (value != "none") call_.forced_language = language_named(value);
    } else if (is_for_host_compiler(name) && contains_any(value, {"-I", "-isystem"})) {
      read_host_compilers_options(name, value);
    } else if (!is_bookkeeping(name) && name != "-include-pch") {
      if (!is_only_for_linker(name)) append(call_.compile_flags, {name, value});
      const bool is_header = is_one_of(name, {"-include", "--pre-include", "-imacros"});
      if (!is_header) append(call_.link_flags, {name, value});
    }
  }

  // An include directory means the same to nvcc itself, and only there do we see it.
  void read_host_compilers_options(const std::string& name, const std::string& value) {
    const Strings words = nvcc_words(value, ", ");
    Strings flags;
    Strings rest;
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string option = starts_with(words[i], "-I") ? "-I" : "-isystem";
      if (!starts_with(words[i], option) || (words[i] == option && i + 1 == words.size())) {
        rest.push_back(words[i]);
        continue;
      }
      const std::string dir = words[i] == option ? words[++i] : words[i].substr(option.size());
      append(flags, {option, replace_all(dir, "\"", "")});
    }
    if (!rest.empty()) append(flags, {name, join(rest, ",")});
    append(call_.compile_flags, flags);
    append(call_.link_flags, flags);
  }

  void read_word(const Strings& words, size_t index) {
    const std::string& word = words[index];
    const SourceKind kind = starts_with(word, "-") ? SourceKind::kNone : source_kind(word);
    if (is_one_of(word, {"-c", "--compile"})) {
      call_.phase = CompilerCall::Phase::kCompile;
    } else if (is_one_of(word, {"-dc", "--device-c", "-dw", "--device-w", "-ptx", "--ptx", "-cubin", "--cubin",
                                "-fatbin", "--fatbin", "-optix-ir", "--optix-ir"})) {
      call_.phase = CompilerCall::Phase::kCompile;
      call_.compile_flags.push_back(word);
    } else if (is_one_of(word, {"-dlink", "--device-link"})) {
      call_.phase = CompilerCall::Phase::kDeviceLink;
    } else if (is_one_of(word, {"-E", "-S", "-M", "-MM", "-r", "-lib", "--lib", "--version", "-fsyntax-only"})) {
      makes_something_else_ = true;
    } else if (starts_with(word, "-o") && word.size() > 2 && !starts_with_any(word, {"-od", "-op", "-ob"})) {
      call_.output = word.substr(word[2] == '=' ? 3 : 2);
    } else if (starts_with(word, "-x") && language_named(word.substr(2)) != SourceKind::kHeader) {
      call_.forced_language = language_named(word.substr(2));
    } else if (kind != SourceKind::kNone) {
      if (kind != SourceKind::kHeader) call_.sources.push_back(word);
    } else if (!is_bookkeeping(word) && !is_other_source(word)) {
      call_.link_flags.push_back(word);
      if (!is_only_for_linker(word) && !is_link_input(words, index)) call_.compile_flags.push_back(word);
    }
  }

  static Strings libraries_before_code(const Strings& words) {
    Strings libraries;
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      const bool is_library = is_link_input(words, i) && !link_name(word).empty();
      const bool is_by_name = starts_with(word, "-l") && word.size() > 2 && (i == 0 || !takes_next_word(words[i - 1]));
      if (is_library || is_by_name) {
        libraries.push_back(word);
      } else if (may_ask_for_symbols(words, i)) {
        break;
      }
    }
    return libraries;
  }

  // The linker's own options can bring in code too, or have it look for a symbol.
  static bool may_ask_for_symbols(const Strings& words, size_t index) {
    const std::string& word = words[index];
    if (starts_with(word, "-Wl,")) {
      return any(split(word, ","), [](const std::string& part) {
        return ends_with(part, ".o") || ends_with(part, ".a") ||
               starts_with_any(part, {"-u", "--undefined", "--require-defined", "-T", "--script", "@"});
      });
    }
    if (starts_with(word, "-")) return starts_with_any(word, {"-u", "-T", "-Xlinker"});
    return index == 0 || !takes_next_word(words[index - 1]) || contains(words[index - 1], "=");
  }

  static bool is_other_source(const std::string& word) {
    return !starts_with(word, "-") && contains(word, ".") &&
           is_one_of(word.substr(word.rfind('.') + 1), {"s", "S", "asm", "f", "f90", "F90"});
  }

  CompilerCall call_;
  bool makes_something_else_ = false;
};

}  // namespace

CompilerCall read_compiler_call(const Strings& arguments) { return CallReader().read(arguments); }

bool is_compiler_name(const std::string& program) {
  // As in x86_64-linux-gnu-g++-12.
  Strings parts = split(base_name(program), "-");
  if (parts.size() > 1 && leading_version(parts.back()).known()) parts.pop_back();
  return !parts.empty() && is_one_of(parts.back(), {"cc", "c++", "gcc", "g++", "clang", "clang++", "nvcc", "mpicc",
                                                    "mpicxx", "mpic++", "mpiCC", "icx", "icpx", "nvc", "nvc++"});
}

bool is_link_input(const Strings& words, size_t index) {
  const std::string& word = words[index];
  if (starts_with(word, "-") || (index > 0 && takes_next_word(words[index - 1]) && !contains(words[index - 1], "=")))
    return false;
  return ends_with(word, ".o") || ends_with(word, ".a") || ends_with(word, ".so") ||
         contains(base_name(word), ".so.") || ends_with(word, ".obj") || ends_with(word, ".lo");
}

}  // namespace csc
