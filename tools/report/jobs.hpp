#pragma once

#include <cstdint>
#include <vector>

#include "tools/report/processes.hpp"

namespace cusleuth::merging {

// The processes that one launcher started together. Those without a rank are a job if they ran at the same time.
struct Job {
  std::vector<const Process*> processes;  // in the order of their starts
  Microseconds last_heard = 0;
  bool was_run_again = false;  // its program has since been started with one of the same logs

  [[nodiscard]] const Process& first() const { return *processes.front(); }

  // The world's size, or else as many as the highest rank shows.
  [[nodiscard]] std::uint64_t ranks() const;
};

// The latest first. Logs are appended to, so one may hold several jobs.
std::vector<Job> jobs_among(const Processes& processes);

}  // namespace cusleuth::merging
