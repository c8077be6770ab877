#include "commands/gpu_code_report.h"

#include <algorithm>

#include "components/drivers.h"
#include "model/facts/destination.h"
#include "model/gpu_code.h"
#include "model/report.h"
#include "util/lists.h"

namespace csc {

void add_gpu_code(Report& report, const DestinationFacts& facts) {
  const int least_driver = first_branch_for_cuda(least_cuda_for(facts.runtime));
  report.least_driver = std::max(report.least_driver, least_driver);
  for (const CodeFile& file : facts.files) {
    if (any(report.gpu_code, [&](const GpuCodeReport& known) { return known.path == file.path; })) continue;
    const GpuCode& code = file.code;
    const int for_ptx = code.newest_isa().known() ? first_branch_for_isa(code.newest_isa()) : 0;
    const int own = first_branch_for_cuda(code.static_runtime);
    report.gpu_code.push_back({file.path, code.names(GpuImage::Kind::kMachineCode), code.names(GpuImage::Kind::kPtx),
                               code.names(GpuImage::Kind::kLinkTimeIr), code.newest_isa(), code.static_runtime,
                               own == 0 ? least_driver : own, for_ptx, code.unreadable});
  }
}

}  // namespace csc
