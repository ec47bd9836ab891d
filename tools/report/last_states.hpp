#pragma once

#include <string>
#include <vector>

#include "tools/report/jobs.hpp"
#include "tools/report/report.hpp"

// Where the processes of a job were when it hung or was killed.
namespace cusleuth::merging {

// One for each job of which some process has a last state, unless it was run again. The faults lend their source lines.
std::vector<LastState> last_states_of(const std::vector<Job>& jobs, const std::vector<MergedFault>& faults);

// "rank 3 in kernel `equilibrate` for 3,400 s; ranks 0-2 in `MPI_Allreduce`"
std::string glance_at(const LastState& state);

// "rank 3 on node07: in kernel `equilibrate` for 3,400 s, waiting in `cudaDeviceSynchronize`; got SIGTERM"
std::string sentence_of(const StateGroup& group);

// "last state", and of which job if the logs hold several.
std::string title_of(const LastState& state);

}  // namespace cusleuth::merging
