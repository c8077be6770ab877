#pragma once

// Reads which GPU code a program, a shared library, an object or an archive holds.
//
// NVIDIA does not document the layout; the tests hold this reader to cuobjdump. The section .nv_fatbin, or
// __nv_relfatbin for code that is yet to be linked, holds containers back to back. Each has a header of 16 bytes and
// then its entries, each with a header that tells its kind, architecture and size. So only headers are read, a few
// hundred kilobytes of cuBLASLt's half gigabyte, and nothing is decompressed.

#include <string>

#include "model/gpu_code.h"
#include "platform/system.h"

namespace csc {

// Never throws for a damaged file: the result then says why it is incomplete.
GpuCode read_gpu_code(const System& system, const std::string& path);

}  // namespace csc
