#include "fuzz/targets.h"

#include <elf.h>
#include <sys/mman.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "builds/commands/arch_change.h"
#include "builds/commands/graph_builder.h"
#include "builds/profile.h"
#include "builds/setuptools/torch_package.h"
#include "builds/tensorflow/bazelrc.h"
#include "diagnose/log/diagnose_log.h"
#include "gather/builds/link_lines.h"
#include "gather/logs/log_facts.h"
#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "gather/probes/nvcc_flags.h"
#include "gather/sources/name_reader.h"
#include "gather/sources/source_file.h"
#include "gather/sources/templates.h"
#include "gather/toolchain/flag_files.h"
#include "harness/this_machine.h"
#include "model/binary.h"
#include "model/build.h"
#include "model/build_graph.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/gpu_code.h"
#include "model/kernel_flags.h"
#include "model/machine.h"
#include "model/probe_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "model/torch.h"
#include "platform/elf/elf_file.h"
#include "platform/elf/symbol_table.h"
#include "platform/fatbin/fatbin.h"
#include "platform/glibc/ld_cache.h"
#include "platform/memory_backend.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

void hold(bool property) {
  if (!property) std::abort();
}

// A file in memory with these bytes.
std::string as_file(const std::string& bytes) {
  static const int descriptor = memfd_create("input", MFD_CLOEXEC);
  hold(ftruncate(descriptor, 0) == 0 &&
       pwrite(descriptor, bytes.data(), bytes.size(), 0) == static_cast<ssize_t>(bytes.size()));
  return "/proc/self/fd/" + std::to_string(descriptor);
}

template <typename Refusal, typename Parse>
void may_refuse(const Parse& parse) {
  try {
    parse();
  } catch (const Refusal&) {
    return;
  }
}

template <typename Record>
std::string bytes_of(const Record& record) {
  std::string bytes(sizeof record, '\0');
  std::memcpy(bytes.data(), &record, sizeof record);
  return bytes;
}

// An object file whose only contents are this section of GPU code.
std::string object_with_gpu_code(const std::string& code) {
  const std::string name(".nv_fatbin", sizeof ".nv_fatbin");
  Elf64_Ehdr header{};
  std::memcpy(header.e_ident, ELFMAG "\2\1\1", SELFMAG + 3);
  header.e_type = ET_REL;
  header.e_machine = EM_X86_64;
  header.e_shoff = sizeof header;
  header.e_shentsize = sizeof(Elf64_Shdr);
  header.e_shnum = 2;
  const uint64_t start = sizeof header + 2 * sizeof(Elf64_Shdr);
  const Elf64_Shdr names{0, SHT_STRTAB, 0, 0, start, name.size(), 0, 0, 1, 0};
  const Elf64_Shdr section{0, SHT_PROGBITS, 0, 0, start + name.size(), code.size(), 0, 0, 1, 0};
  return bytes_of(header) + bytes_of(names) + bytes_of(section) + name + code;
}

// One container, with machine code and PTX for sm_80.
std::string gpu_code_seed() {
  std::string entries;
  for (const uint64_t kind : {2U, 1U}) {
    const std::array<uint64_t, 8> entry = {kind | uint64_t{64} << 32U, 8, 0, 0x80005 | uint64_t{80} << 32U};
    entries += bytes_of(entry) + ".text.f ";
  }
  return bytes_of(std::array<uint64_t, 2>{0x00100001BA55ED50, entries.size()}) + entries;
}

void fuzz_gpu_code(const std::string& bytes) {
  const GpuCode code = read_gpu_code(this_machine(), as_file(object_with_gpu_code(bytes)));
  hold(bytes != gpu_code_seed() || code.names(GpuImage::Kind::kPtx) == Strings{"compute_80"});
  for (const auto& [container, count] : code.containers) (void)service_of(container, 86, code.newest_isa());
}

void fuzz_elf(const std::string& bytes) {
  const std::string path = as_file(bytes);
  (void)read_gpu_code(this_machine(), path);
  may_refuse<MalformedFile>([&] { read_elf(this_machine(), path); });
  may_refuse<MalformedFile>([&] { read_symbols(this_machine(), path); });
  may_refuse<MalformedFile>([&] { find_data_strings(this_machine(), path, {"lib"}, 1U << 20U); });
  may_refuse<MalformedFile>([&] {
    const SymbolTable table(this_machine(), path);
    for (const Import& symbol : table.imports()) (void)table.defines(symbol);
    table.for_each_export([&](const std::string& name) { (void)table.contents(name); });
  });
}

void fuzz_ld_cache(const std::string& bytes) {
  const LdCache cache(bytes, "x86-64");
  choose_cache_entry(cache.entries("libc.so.6"), {"glibc-hwcaps/x86-64-v2", "tls"});
  (void)cache.dirs();
}

void fuzz_flags(const std::string& bytes) {
  hold(shell_split(shell_quote(bytes), "a word") == Strings{bytes});
  may_refuse<UserError>([&] { parse_archs(bytes, {}); });
  hold(join(nvcc_words(bytes), "").size() <= bytes.size());
  may_refuse<UserError>([&] {
    const Flags flags = parse_flags(this_machine(), replace_all(bytes, "@", ""), Setting::variable("CXXFLAGS"));
    hold(c_flags(probe_flags(flags)).size() <= flags.size());
    include_dirs_in(preprocessor_flags(flags));
    library_dirs_in(flags);
    libraries_in(flags);
    last_flag(flags, {"-D", "--sysroot"});
    KernelBuild kernels;
    add_kernel_flags(kernels, flags);
    hold(flag_words(kernels.flags) == flag_words(flags));
    hold(without_outputs(flags).size() <= 2 * flags.size());
  });
}

void fuzz_ranges(const std::string& bytes) {
  may_refuse<UserError>([&] {
    const Range range = parse_range(bytes);
    hold(range_text(parse_range(range_text(range))) == range_text(range));
    (void)satisfies(leading_version(after(bytes, "=")), range);
  });
  Request request;
  may_refuse<UserError>([&] { apply_profile({"profile", bytes}, request); });
}

void fuzz_bazelrc(const std::string& bytes) {
  for (const RcLine& line : parse_bazelrc(bytes)) hold(!line.words.empty() && line.number > 0);
  may_refuse<UserError>([&] {
    read_bazel_options(this_machine(), "/nonexistent", {as_file(replace_all(bytes, "/", ""))}, {"--config=cuda"});
  });
}

void fuzz_torch_rules(const std::string& bytes) {
  const TorchRules rules = parse_torch_rules(bytes);
  for (const auto& [cuda, bounds] : rules.gcc_bounds) hold(bounds.size() == 2);
  for (const auto& [name, archs] : rules.arch_names) hold(!name.empty());
}

void fuzz_logs(const std::string& bytes) {
  for (const Finding& finding : diagnose_log(facts_in_log(read_log_text(bytes, signs_with(known_message_patterns())))))
    hold(!contains(printable(finding.summary), "\033") && !finding.fixes.empty());
  parse_undefined(bytes);
  parse_depfile(bytes);
  missing_header(bytes);
}

void fuzz_sources(const std::string& bytes) {
  for (const Guard& guard : read_source("a.pb.h", bytes).guards) hold(guard.from <= guard.to);
  WordSet words;
  TemplateGraph templates;
  const FileNames file = read_project_names(bytes, words, templates);
  for (const auto& entry : file.names) hold(!entry.first.empty());
  const std::vector<bool> reached = templates.reached_from(file.templates.used);
  for (const TemplateName name : file.templates.used) hold(reached[name]);
  read_header_words(bytes, words, &words);
}

// No program can be found, so pkg-config is never run.
void fuzz_builds(const std::string& bytes) {
  const System system(std::make_shared<MemoryBackend>(), {});
  may_refuse<UserError>([&] {
    GraphBuilder builder(system, "/build");
    for (const std::string& line : lines(replace_all(bytes, "config", ""))) builder.add_line(line, "/build", {});
    const BuildGraph graph = builder.finish();
    for (const Link& link : graph.links) hold(reusable_link_flags(link).size() <= 2 * link.flags.size());
    requested_archs(graph);
  });
}

Strings log_seeds() {
  Strings seeds = {
      "2026-01-01T00:00:00Z #1 \033[1mx/libcudnn_ops.so.9: undefined symbol: _ZN6google8protobuf1fERKSs, version "
      "GLIBCXX_3.4.29\r\n",
      "app: symbol cudnnCreate version V not defined in file x with link time reference\n"};
  for (const Sign& sign : signs_with(known_message_patterns())) {
    for (const char* word : {"libcublas.so.12", "cudnnCreate", "google::protobuf::f(std::string)"}) {
      const std::string text = replace_all(replace_all(sign.pattern, "{q}", std::string("`") + word + "'"), "*", "");
      seeds.push_back(std::string("error: ") + word + ": " + replace_all(replace_all(text, "{w}", word), "{r}", word) +
                      "\n");
    }
  }
  return seeds;
}

Strings files_as_seeds(const Strings& paths) {
  Strings seeds;
  for (const std::string& path : paths) {
    if (const auto bytes = this_machine().read_bytes(path)) seeds.push_back(*bytes);
  }
  return seeds;
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  const std::string system = "/usr/lib/" + multiarch_name(host_machine()) + "/";
  static const std::vector<FuzzTarget> targets = {
      {"elf", fuzz_elf, files_as_seeds({system + "libdl.so.2", system + "libc_nonshared.a", "/bin/true"})},
      {"gpu_code", fuzz_gpu_code, {gpu_code_seed()}},
      {"ld_cache", fuzz_ld_cache, files_as_seeds({"/etc/ld.so.cache"})},
      {"flags",
       fuzz_flags,
       {"-I a -isystem'b c' -Wl,-rpath,x -L. -lz -D X -Xlinker y -std=c++17",
        "-gencode arch=compute_70,code=[sm_70,lto_70] -ccbin=g++", "70-real;8.6+PTX sm_90a"}},
      {"builds",
       fuzz_builds,
       {"cd a && g++ -I$X -c \"b c.cc\" -o b.o 2>&1; ar qc libb.a b.o\n(cd b; nvcc -arch=sm_80 k.cu -L../a -lb "
        "-Xlinker -soname,x -shared -o k.so)"}},
      {"ranges",
       fuzz_ranges,
       {">=7.6,<9", "==12.*", "title x\nrequire cuda>=10 # y\ntested protobuf==25\nsymbol cudaFree\n"}},
      {"bazelrc",
       fuzz_bazelrc,
       {"build --action_env A=\"b c\" \\\r\n --config cuda # x\nbuild:cuda --copt='-O\\2'\ntry-import "
        "%workspace%/x\n"}},
      {"torch",
       fuzz_torch_rules,
       {"A = (5, 0)\nCUDA_GCC_VERSIONS: M = {\n'11.0': (A, (10, 0)),\n}\nnamed_arches = D([('Ada', '8.9')]) # x\n"}},
      {"logs", fuzz_logs, log_seeds()},
      {"sources",
       fuzz_sources,
       {"#if 3 < PROTOBUF_MIN_PROTOC_VERSION\n#include <a>\n#elif __has_include(\"b\")\n#define F(x) cu##x \\\n "
        "y\n#endif\nR\"d(x)d\" 1'0 '\\'' /* c */ // d\n"}},
  };
  return targets;
}

}  // namespace csc
