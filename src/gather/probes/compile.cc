#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "gather/installations/plan.h"
#include "gather/probes/runner.h"
#include "gather/probes/sources.h"
#include "gather/probes/stack.h"
#include "gather/toolchain/commands.h"
#include "model/build.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/facts/step.h"
#include "model/flags.h"
#include "model/macros.h"
#include "model/probe_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

class Compiler {
 public:
  Compiler(const System& system, Facts& facts, Runner& runner)
      : system_(system), facts_(facts), runner_(runner), added_dirs_(facts.plan.include_dirs) {}

  void run() {
    std::vector<StepResult*> compiles;
    std::vector<StepResult*> queries;
    std::vector<StepResult*> quick_queries;
    for (ComponentFacts& subject : facts_.components) {
      const Placement& placement = subject.part.placement;
      // The compiler's word is the proof of an absence, unless a root rules out what it may find.
      const bool absent = subject.requirement && placement.header.empty() && placement.bound_to.empty();
      // What is needed only by another component is needed only for its headers here.
      const bool reachable = subject.requirement ? placement.found() : !placement.header.empty();
      if (!subject.skipped.empty() || !(reachable || absent || placement.in_charge())) continue;
      prepare_header_query(subject);
      if (subject.component().cxx) {
        queries.push_back(&subject.header_query);
      } else {
        quick_queries.push_back(&subject.header_query);
      }
      if (!subject.requirement || !(placement.found() || placement.in_charge())) continue;
      options_[subject.name()] = {symbols_of(subject.component(), facts_.request.symbols),
                                  subject.protoc.generation.passed()};
      languages_[subject.name()] = first_language(subject.component());
      prepare_probe(subject);
      // Generated code takes longest, so it starts first.
      compiles.insert(subject.component().generator ? compiles.begin() : compiles.end(), &subject.compile);
    }
    append(compiles, queries);
    runner_.start(compiles, Runner::Start::kNow);
    // The link and the run need one processor only, and do not depend on these.
    runner_.start(quick_queries, Runner::Start::kInSpareTime);
    runner_.finish(compiles);
    if (!any(facts_.components, [](const ComponentFacts& subject) { return subject.compile.failed(); })) return;
    read_headers(system_, facts_, runner_);
    while (retry_with_less()) {
    }
  }

 private:
  Strings added_flags(const ComponentFacts& subject, Language language) {
    const Usage usage = combined_usage(system_, facts_.plan, {&subject.part});
    Strings flags;
    const std::string option = facts_.request.build_system.adds_system_includes ? "-isystem" : "-I";
    for (const std::string& dir : added_dirs_) flags.push_back(option + dir);
    for (const std::string& definition : usage.definitions) flags.push_back("-D" + definition);
    if (language == Language::kCxx && usage.standard > facts_.toolchain.standard) {
      const std::string raised = flag_that_raises(facts_.request.build, usage.standard);
      if (!raised.empty()) flags.push_back(raised);
    }
    add_all_once(facts_.compile_flags, flags);
    if (facts_.request.build.shared) flags.emplace_back("-fPIC");
    return flags;
  }

  void prepare(StepResult& result, const ComponentFacts& subject, Language language, const std::string& stem,
               const std::string& text, const Strings& mode) {
    const bool is_c = language == Language::kC;
    const std::string source = stem + (is_c ? ".c" : ".cc");
    const std::string depfile = runner_.path(stem + ".d");
    Step& step = result.step;
    step = {"", compiler_command(system_, facts_.request, language), {{source, text}}, {}, {stem + ".o"}};
    append(step.command.argv, added_flags(subject, language));
    append(step.command.argv, mode);
    append(step.command.argv,
           {"-MD", "-MF", depfile, "-x", is_c ? "c" : "c++", runner_.path(source), "-o", runner_.path(stem + ".o")});
  }

  void prepare_header_query(ComponentFacts& subject) {
    // Abseil's and protobuf's headers refuse an old standard, so a dependency is read as its user is.
    const ComponentFacts* user = first(facts_.components, [&](const ComponentFacts& other) {
      return !subject.requirement && has(other.part.traits.needs, subject.name());
    });
    const std::string stem = subject.name() + "-macros";
    prepare(subject.header_query, user == nullptr ? subject : *user, build_language(facts_.request), stem,
            "#include <" + subject.component().header + ">\n", {"-E", "-dM"});
    Step& step = subject.header_query.step;
    step.activity = "reading the headers of " + subject.component().title;
    step.products.push_back(stem + ".d");
  }

  // NVIDIA's headers compile several times as fast as C. That is only a shortcut: it is not taken where it could hide
  // a fault, and its failure proves nothing until the build's own language and flags have confirmed it.
  [[nodiscard]] Language first_language(const Component& component) const {
    const Build& build = facts_.request.build;
    const bool needs_own_flags = forces_header(flag_words(build.cxxflags)) || facts_.toolchain.standard < 11;
    if (component.cxx || component.prefers_cxx_probe || needs_own_flags) return build_language(facts_.request);
    return Language::kC;
  }

  // GCC resolves each directory of each system header's path, which makes most of the calls that the cache must watch.
  // The headers are also read with the build's own flags, so what that changes cannot go unseen.
  [[nodiscard]] Strings shortcut_flags() const {
    if (facts_.toolchain.macros.count("__clang__") != 0) return {};
    return {"-fno-canonical-system-headers", "-pipe"};
  }

  void prepare_probe(ComponentFacts& subject) {
    const ProbeOptions& options = options_[subject.name()];
    const Language language = languages_.at(subject.name());
    Strings mode = {"-c"};
    if (language != build_language(facts_.request)) append(mode, shortcut_flags());
    prepare(subject.compile, subject, language, subject.name(), probe_source(subject.part, options), mode);
    Step& step = subject.compile.step;
    step.activity = "compiling a probe for " + subject.component().title;
    if (options.generated_code) step.inputs = subject.protoc.generation.step.products;
  }

  // Takes out of each failed probe what can be blamed by itself, so that the rest still gets checked.
  bool retry_with_less() {
    std::vector<StepResult*> again;
    for (ComponentFacts& subject : facts_.components) {
      if (!subject.compile.failed() || subject.header_query.failed() ||
          subject.compile.outcome.end != Outcome::End::kExited)
        continue;
      const bool has_changed = leave_shortcut(subject) || drop_undeclared_symbols(subject) ||
                               note_overloaded_symbols(subject) || drop_generated_code(subject);
      if (!has_changed) continue;
      prepare_probe(subject);
      again.push_back(&subject.compile);
    }
    runner_.run(again);
    return !again.empty();
  }

  bool leave_shortcut(const ComponentFacts& subject) {
    const Language own = build_language(facts_.request);
    return std::exchange(languages_.at(subject.name()), own) != own;
  }

  // The symbols on the lines of that list at which the probe failed.
  Strings rejected_in(const char* list, const ComponentFacts& subject) {
    const Strings& symbols = options_[subject.name()].symbols;
    Strings rejected;
    for (const int line : lines_with_errors(subject.compile.outcome.output, list)) {
      if (line >= 1 && static_cast<size_t>(line) <= symbols.size())
        rejected.push_back(symbols[static_cast<size_t>(line) - 1]);
    }
    return rejected;
  }

  bool note_overloaded_symbols(const ComponentFacts& subject) {
    Strings& overloaded = options_[subject.name()].overloaded;
    const size_t known = overloaded.size();
    add_all_once(overloaded, rejected_in(kSymbolListFile, subject));
    return overloaded.size() > known;
  }

  bool drop_undeclared_symbols(ComponentFacts& subject) {
    const bool is_c = languages_.at(subject.name()) == Language::kC;
    const Strings rejected = rejected_in(is_c ? kSymbolListFile : kNameListFile, subject);
    remove_where(options_[subject.name()].symbols, [&](const std::string& symbol) { return has(rejected, symbol); });
    for (const std::string& symbol : rejected) {
      if (expand_macro(subject.macros, symbol) == "()" || is_declared_nearby(subject, symbol)) continue;
      if (subject.undeclared.empty()) subject.symbol_compile = subject.compile;
      subject.undeclared.push_back(symbol);
    }
    return !rejected.empty();
  }

  // A library has more headers than its probe includes, such as cuda_profiler_api.h and the legacy cublas.h.
  [[nodiscard]] bool is_declared_nearby(const ComponentFacts& subject, const std::string& symbol) const {
    const auto symbols = try_read_symbols(system_, subject.library.place.path);
    if (!symbols || !symbols->defines(symbol)) return false;
    const std::string dir = dir_name(subject.header.path);
    return any(system_.list_dir(dir, subject.header.path.substr(dir.size() + 1, 4)), [&](const std::string& name) {
      const Strings text = lines(system_.read_text(path_join(dir, name)).value_or(""));
      return any(text, [&](const std::string& line) {
        return contains_word(line, symbol) && !starts_with_any(trim(line), {"*", "/"});
      });
    });
  }

  bool drop_generated_code(ComponentFacts& subject) {
    bool& generated_code = options_[subject.name()].generated_code;
    if (!generated_code) return false;
    generated_code = false;
    subject.protoc.rejected_compile = subject.compile;
    return true;
  }

  const System& system_;
  Facts& facts_;
  Runner& runner_;
  const Strings added_dirs_;
  std::map<std::string, ProbeOptions> options_;
  std::map<std::string, Language> languages_;
};

}  // namespace

void compile_probes(const System& system, Facts& facts, Runner& runner) { Compiler(system, facts, runner).run(); }

}  // namespace csc
