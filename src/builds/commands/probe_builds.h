#pragma once

// A whole build's commands as the compilers and flags that probes take.

#include "gather/builds/surveyed_build.h"
#include "model/build.h"
#include "model/build_graph.h"
#include "model/setting.h"
#include "platform/system.h"

namespace csc {

// The link line for a C++ compiler, without the project's own libraries.
Flags host_link_flags(const System& system, const SurveyedBuild& build, const Link& link);

// Fills in the compiler, its flags and protoc. Of a kernel's flags, those are taken that its host compiler sees.
void describe_host_build(const System& system, const SurveyedBuild& build, const Compilation& compilation,
                         const Link& link, Build& result);

KernelBuild kernel_build(const System& system, const SurveyedBuild& build, const Compilation& compilation);

}  // namespace csc
