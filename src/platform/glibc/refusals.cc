#include "platform/glibc/refusals.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "model/binary.h"
#include "model/load_result.h"
#include "platform/glibc/interpreter.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

int tunable(const System& system, const std::string& name, int by_default) {
  int value = by_default;
  for (const std::string& entry : split(system.variable("GLIBC_TUNABLES"), ":")) {
    if (before(entry, "=") == name) value = to_number(after(entry, "=")).value_or(value);
  }
  return value;
}

// glibc keeps 1152 bytes and the tunable's. Alignment adds up to 64, which we count, so as to refuse nothing that fits.
uint64_t spare_static_tls(const System& system) {
  constexpr uint64_t kFixed = 1152 + 64;
  constexpr int kPerNamespace = 288;
  const int more_namespaces = std::max(tunable(system, "glibc.rtld.nns", 4), 4) - 4;
  return kFixed + static_cast<uint64_t>(tunable(system, "glibc.rtld.optional_static_tls", 512)) +
         static_cast<uint64_t>(more_namespaces) * kPerNamespace;
}

}  // namespace

Refusals::Refusals(const System& system, const Interpreter& interpreter)
    : interpreter_(&interpreter),
      allows_executable_stacks_(!interpreter.is_at_least(41) || tunable(system, "glibc.rtld.execstack", 1) == 2),
      spare_static_tls_(spare_static_tls(system)) {}

void Refusals::finish_start(const LoadResult& loads) {
  has_started_ = true;
  if (any(loads.objects, [](const LoadedObject& object) { return object.elf->demands.executable_stack; }))
    allows_executable_stacks_ = true;
}

Refusal Refusals::judge(const LoaderDemands& demands, bool is_program) {
  // The kernel maps the program, and takes any.
  if (demands.other_os && !is_program) return Refusal::kOtherOs;
  if (demands.unannounced_relr && interpreter_->is_at_least(36)) return Refusal::kUnannouncedRelr;
  if (interpreter_->is_at_least(33) && !interpreter_->supports_isa_levels(demands.isa_levels))
    return Refusal::kIsaLevel;
  if (!has_started_) return Refusal::kNone;
  if (demands.no_dlopen) return Refusal::kNoDlopen;
  if (demands.executable_stack && !allows_executable_stacks_) return Refusal::kExecutableStack;
  if (demands.static_tls > spare_static_tls_) return Refusal::kStaticTls;
  spare_static_tls_ -= demands.static_tls;
  return Refusal::kNone;
}

}  // namespace csc
