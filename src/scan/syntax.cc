// Compiles a few of the project's files, which shows what a name alone cannot: removed overloads and fields.

#include "scan/scan.h"
#include "support/lists.h"

namespace csc {
namespace {

// "a.cc:3:10: error: ..." of GCC and Clang, and "a.cu(3): error: ..." of nvcc.
std::vector<SyntaxError> parse_syntax_errors(const std::string& output) {
  std::vector<SyntaxError> errors;
  for (const std::string& line : lines(output)) {
    const std::string marker = contains(line, ": fatal error: ") ? ": fatal error: " : ": error: ";
    if (!errors.empty() && contains(line, ": note: ") &&
        contains_any(line, {"candidate expects", "not viable: requires"}))
      errors.back().by_count = true;
    if (!contains(line, marker) || line[0] == ' ') continue;
    std::string place = before(line, marker);
    int number = 0;
    for (size_t at = 0;
         (at = place.find_last_of(":(")) != std::string::npos && leading_version(place.substr(at + 1)).known();
         place.erase(at)) {
      number = leading_version(place.substr(at + 1)).at(0);
    }
    if (number != 0) errors.push_back({tidy_path(place), number, after(line, marker)});
  }
  return errors;
}

}  // namespace

void SourceScan::compile_files(const KernelFacts* kernels, bool can_compile) {
  constexpr size_t kMostUnasked = 6;
  std::vector<const Unit*> units;
  size_t unasked = 0;
  for (const bool suspects : {true, false}) {
    for (const Unit& unit : units_) {
      const bool is_asked = request_.sources.compiles_files && has(tree_->named_files, unit.file->path);
      if (has(units, &unit) || !(suspects ? has(suspects_, &unit) : wants_compiling(*unit.file))) continue;
      const bool is_kernel = source_kind(unit.file->path) == SourceKind::kCuda || ends_with(unit.file->path, ".cuh");
      if (!can_compile || (is_kernel && (kernels == nullptr || !kernels->compile.passed()))) {
        if (is_asked || !suspects)
          facts_.unread.push_back(unit.file->path + (can_compile ? " (not compiled without a working nvcc)"
                                                                 : " (not compiled, as the stack is broken)"));
      } else if (is_asked || ++unasked <= kMostUnasked) {
        units.push_back(&unit);
      }
    }
  }
  std::vector<StepResult*> steps;
  facts_.compiled.resize(units.size());
  for (size_t i = 0; i < units.size(); ++i) {
    CompiledFile& file = facts_.compiled[i];
    file.path = units[i]->file->path;
    file.complete = units[i]->missing_headers.empty();
    file.is_asked = wants_compiling(*units[i]->file);
    Command& command = file.step.step.command;
    file.step.step.activity = "compiling " + file.path;
    if (kernels != nullptr && (source_kind(file.path) == SourceKind::kCuda || ends_with(file.path, ".cuh"))) {
      command = kernels->command;
      append(command.argv, preprocessor_->kernel_flags());
      append(command.argv, {"-c", "-x", kernels->clang.empty() ? "cu" : "cuda", absolute_path(file.path), "-o",
                            runner_.path(std::to_string(i) + ".o")});
    } else {
      command = preprocessor_->command(file.path);
      command.argv.emplace_back("-fsyntax-only");
    }
    steps.push_back(&file.step);
  }
  runner_.run(steps);
  for (size_t i = 0; i < units.size(); ++i) {
    facts_.compiled[i].errors = parse_syntax_errors(facts_.compiled[i].step.outcome.output);
    for (SyntaxError& error : facts_.compiled[i].errors) {
      const SourceFile* where = tree_->find(error.file);
      if (where != nullptr) error.file = where->path;
      error.doubtful = units[i]->is_doubtful(where, error.line);
    }
  }
}

void SourceScan::compile_generated(const ComponentFacts& protobuf) {
  for (const SourceFile& file : tree_->files()) {
    if (!file.protoc.known() || compare(file.protoc, protobuf.header_version) == 0) continue;
    GeneratedHeaders* group =
        first(facts_.generated, [&](const GeneratedHeaders& one) { return one.protoc.parts == file.protoc.parts; });
    if (group == nullptr) group = &facts_.generated.emplace_back(GeneratedHeaders{file.protoc, {}, {}});
    group->paths.push_back(file.path);
  }
  std::vector<StepResult*> steps;
  for (GeneratedHeaders& group : facts_.generated) {
    group.compile.step = {"compiling " + group.paths[0], preprocessor_->command(group.paths[0], false), {}, {}, {}, {}};
    append(group.compile.step.command.argv, {"-fsyntax-only", "-Wfatal-errors"});
    steps.push_back(&group.compile);
  }
  runner_.run(steps);
}

}  // namespace csc
