#include "diagnose/rules.h"

namespace csc {

void find_fixed_position_code(const Facts& facts, Findings& findings) {
  for (const Program* program : facts.programs()) {
    const std::string& messages = program->link_messages;
    const std::string line = link_message_with(*program, "recompile with -fPI");
    if (!program->link_failed() || line.empty()) continue;
    // lld names the archive on the lines that follow.
    const std::string complaint = messages.substr(messages.find(line));
    const Place* archive = nullptr;
    size_t nearest = std::string::npos;
    for (const Place& input : program->inputs) {
      const size_t at = complaint.find(base_name(input.path) + "(");
      if (at >= nearest) continue;
      nearest = at;
      archive = &input;
    }
    if (archive == nullptr) continue;

    const bool shared = program->shared_link.failed();
    const std::string name = base_name(archive->path);
    report(findings, {"not-position-independent",
                      Severity::kError,
                      program->components,
                      name + " was compiled without -fPIC, so it cannot go into " +
                          (shared ? "a shared library" : "a position-independent executable"),
                      {evidence_of("library", *archive), proof_line(facts, line)},
                      {"link the shared lib" + link_name(name) + ".so in its place",
                       shared ? "build it again with -fPIC (-DCMAKE_POSITION_INDEPENDENT_CODE=ON)"
                              : advise_link_flag(facts.request, "-no-pie")}});
  }
}

}  // namespace csc
