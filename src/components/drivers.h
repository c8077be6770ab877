#pragma once

// What each branch of NVIDIA's driver supports, from the release notes of CUDA and of PTX.

#include <string>

#include "util/version.h"

namespace csc {

// "550" or "550.54.15". Throws UserError.
Version parse_driver(const std::string& text);

// The newest CUDA that it supports, and the newest PTX that it compiles. For a driver that is newer than our table,
// only the former's major, and that is a lower bound.
Version cuda_of_driver(const Version& driver);
Version highest_isa_of_driver(const Version& driver);
bool is_driver_newer_than_known(const Version& driver);

// The version of the PTX that a toolkit writes.
Version isa_of_toolkit(const Version& toolkit);

// The CUDA release that a driver must support. From CUDA 11, any driver of the toolkit's major will do.
Version least_cuda_for(const Version& toolkit);
// The first branch that supports this CUDA, or compiles this PTX; 0 if we know of none.
int first_branch_for_cuda(const Version& cuda);
int first_branch_for_isa(const Version& isa);
// "driver 580 or later", for the programs of a toolkit.
std::string lowest_driver(const Version& toolkit);

}  // namespace csc
