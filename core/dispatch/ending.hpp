#pragma once

// The end of a process, by exit, quick_exit or _exit: the summary, the totals and the status. See session.cpp.
namespace cusleuth {

// A process is observed once it, or a parent that forked it, has made a CUDA call. A child of vfork, which runs in its
// parent's memory, is not.
bool is_observed();

// True for the first to ask, which is to write the summary and the totals.
bool claim_conclusion();

// For the cold path.
void write_summary_if_wanted();

// For _exit. Gives the status to end with.
int end_at_once(int status);

// quick_exit does not tell its handlers the status.
void note_quick_exit(int status);

}  // namespace cusleuth
