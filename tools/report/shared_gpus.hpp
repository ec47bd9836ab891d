#pragma once

#include <optional>
#include <vector>

#include "tools/report/jobs.hpp"

namespace cusleuth::merging {

// The one finding that no process can make alone.
struct SharedGpus {
  LoggedFinding finding;  // in the words of the latest job's first node
  std::vector<const Process*> processes;
};

// Nothing unless some node's ranks share a GPU while another, which one of them can see, is sure to lie idle.
std::optional<SharedGpus> find_shared_gpus(const std::vector<Job>& jobs);

}  // namespace cusleuth::merging
