#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/facts/destination.h"
#include "model/facts/process.h"
#include "model/gpu_code.h"
#include "platform/system.h"

namespace csc {

// A file's GPU code and its static runtime. Each file is read once.
const GpuCode& gpu_code_in(const System& system, const std::string& path);

// Finds out where the processes of one run will run, and what each brings there.
class DestinationSurvey {
 public:
  // `named` is what the user has said. With `reads_all`, files are read even where there is nothing to judge them by.
  DestinationSurvey(System system, Destination named, bool reads_all);

  // Nothing if there is neither a GPU nor a driver to judge by.
  std::optional<DestinationFacts> survey(const ProcessFacts& process);
  // For an archive or an object.
  [[nodiscard]] DestinationFacts survey_file(const std::string& path) const;

 private:
  Destination destination_of(const ProcessFacts& process);
  [[nodiscard]] Destination with_forward_compatibility(const std::string& driver_that_loads) const;
  const std::vector<Gpu>& local_gpus();

  System system_;
  Destination named_;
  bool reads_all_;
  std::optional<std::vector<Gpu>> local_gpus_;
  std::optional<DriverFile> last_driver_;
};

}  // namespace csc
