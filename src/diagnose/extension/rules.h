#pragma once

// The rules about building an extension for torch. Each takes a request that has a `torch`, with only the user's flags.

#include <string>
#include <vector>

#include "model/build.h"
#include "model/code.h"
#include "model/facts/extension.h"
#include "model/finding.h"
#include "model/request.h"

namespace csc {

// What torch refuses before it compiles anything.
Findings judge_torch_toolkit(const ExtensionFacts& facts, const Request& request);
Findings judge_torch_compiler(const ExtensionFacts& facts, const Request& request);
Findings judge_torch_archs(const ExtensionFacts& facts, const Request& request);

// The architectures that torch would give nvcc; none if it refuses their list.
std::vector<GpuArch> extension_archs(const ExtensionFacts& facts, const Request& request);

// The newest major of the C++ compiler that torch takes with this nvcc, or 0.
int torch_compiler_limit(const ExtensionFacts& facts, const Request& request);

// What the short probes show, and what the two long compilations do.
Findings judge_extension_survey(const ExtensionFacts& facts, const Request& request);
Findings judge_extension_compilations(const ExtensionFacts& facts, const Request& request);
Findings judge_extension_abi(const ExtensionFacts& facts, const Request& request);

// The wording that they share.
Finding torch_error(Code code, const std::string& summary);
Evidence cxx_evidence(const Request& request);

}  // namespace csc
