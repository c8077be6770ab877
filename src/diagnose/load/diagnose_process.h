#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/change.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/load_result.h"

namespace csc {

// One finding for each cause. Reads no file and runs nothing.
Findings diagnose_process(ProcessFacts facts);
// Only what is wrong with the files that were found.
Findings diagnose_loaded_files(const ProcessFacts& facts);
Findings diagnose_overlaps(const std::vector<Overlap>& overlaps);

// For a target that is for another architecture than the system, and so cannot be inspected.
Finding diagnose_other_machine(const Target& target, const std::string& its_machine, const std::string& systems_machine,
                               const std::string& sysroot);

// For an argument that was not found in the sysroot.
Finding host_file_note(const std::string& path, const std::string& sysroot);

// How to keep the loader from taking this object's file.
std::string advise_dropping(const LoadResult& loads, size_t index);

// The same as a change, if a variable of the environment brought the file; else nothing.
Change stop_loading(const LoadedObject& object);

// Why a process without an error still cannot be called sound, or "".
std::string doubt_about_process(const ProcessFacts& facts);
// Whether the target only serves an add-on, of which this machine has no release at all.
bool lacks_addon(const ProcessFacts& facts);

}  // namespace csc
