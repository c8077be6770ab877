#pragma once

// Looks on this machine for what could cure a finding. Nothing is tried here, and nothing is done without a finding.

#include "model/change.h"
#include "model/facts/gpu.h"
#include "model/facts/installed_copy.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// Gives each finding its changes, best first, and what to install if none of them works.
void propose_for_stack(const System& system, const Facts& facts, Findings& findings);
void propose_for_kernels(const System& system, const KernelFacts& facts, const Request& request, Findings& findings);

// For the errors that a whole build's own compile commands gave.
void propose_for_sources(const System& system, const Request& request, Findings& findings);

// The other installed compilers of the host's family, up to the major `limit` unless that is 0; newest first.
Strings allowed_hosts(const System& system, const KernelFacts& facts, int limit);

// The least that makes the build take both halves of a component from this copy; nothing if we cannot say how.
Change switch_to(const System& system, const InstalledCopy& copy, const ComponentFacts& subject, const Facts& facts);

// Makes all that the findings want installed fit one CUDA: the build's or, if that has to go, the one that the project
// was tested with.
void want_one_cuda(const Facts& facts, Findings& findings);

// What would do in place of the component's present copy.
Wanted wanted_for(const Finding& finding, const ComponentFacts& subject, const Facts& facts);

}  // namespace csc
