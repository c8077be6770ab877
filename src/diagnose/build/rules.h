#pragma once

// The rules about what a whole build's own commands showed.

#include "model/facts/whole_build.h"
#include "model/finding.h"

namespace csc {

// The names of the two lines in a report.
constexpr const char* kSourcesRow = "the sources";
constexpr const char* kLinksRow = "the links";

Findings diagnose_build_sources(const BuildSourceFacts& sources);

// `earlier` are the findings so far, whose causes are not told again.
Findings diagnose_links(const LinkFacts& links, const Findings& earlier);

}  // namespace csc
