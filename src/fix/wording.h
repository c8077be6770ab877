#pragma once

// Turns changes into words, at the end. The request's build system spells each edit; this joins what it says.

#include "model/change.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "util/text.h"

namespace csc {

// Gives each edit the setting that it goes to, by which a build system finds the new value of one of its variables.
Change with_settings(Change change, const Request& request);

// Whether the build system has a way to make the change that can be tried.
bool can_be_tried(const Change& change, const Request& request);

// For a change that is to be tried. Throws UserError if it cannot be. `environment` is the one that it was applied to.
TriedFix word_fix(const Change& change, const Request& request, const Variables& environment);

// Gives its text to each piece of advice that holds a change.
void word_advice(Findings& findings, const Request& request);

}  // namespace csc
