#pragma once

// Looks for the toolkits and compilers that could cure the findings about an extension for torch.

#include "model/facts/extension.h"
#include "model/finding.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// Lets the request take only an nvcc of torch's major, so that no fix proposes another.
void require_torchs_cuda(Request& request);

// For the findings of judge_torch_toolkit.
void propose_toolkits_for_torch(const System& system, const ExtensionFacts& facts, Request request, Findings& findings);

// For those of the usual rules about nvcc. Where only a toolkit of another major would help, none is to be installed.
void keep_to_torchs_cuda(const Request& request, Findings& findings);

// For those about the C++ compiler, and about nvcc's host compiler.
void propose_compilers_for_torch(const System& system, const ExtensionFacts& facts, const Request& request,
                                 Findings& findings);

}  // namespace csc
