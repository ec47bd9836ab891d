#include "core/state/records/turns.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "core/base/digest.hpp"
#include "core/report/log_file.hpp"
#include "core/state/records/files.hpp"

namespace cusleuth::records {
namespace {

// The start of the counters' names, which ends with the launcher's process number.
constexpr const char* job_variable = "_CUSLEUTH_JOB";

std::string path_of_turn(const std::string& path, off_t turn) {
  return turn <= 1 ? path : fmt::format("{}.program{}", path, turn);
}

}  // namespace

void begin_job() {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  setenv(job_variable, fmt::format("{}/cusleuth-{:x}-{}", P_tmpdir, now, getpid()).c_str(), 1);
}

std::string take_turn(const std::string& path) {
  const char* job = std::getenv(job_variable);
  if (job == nullptr) return path;
  const std::string counter = fmt::format("{}-{:x}", job, digest_of(path));
  // The launcher's own process is the job's last program, so if it is the first too, no counter is left behind.
  const bool is_launched = std::string_view(job).ends_with(fmt::format("-{}", getpid()));
  if (is_launched && access(counter.c_str(), F_OK) != 0) return path;
  const LogFile file(counter, LogFile::Folders::must_exist);
  if (file.descriptor() < 0 || write_all(file.descriptor(), "+") != 0) return path;
  return path_of_turn(path, lseek(file.descriptor(), 0, SEEK_CUR));
}

void remove_later_turns(const std::string& path, const std::string& other_in_use) {
  for (off_t turn = 2; objection_to_replacing(path_of_turn(path, turn), other_in_use).empty(); ++turn) {
    if (unlink(path_of_turn(path, turn).c_str()) != 0) return;
  }
}

}  // namespace cusleuth::records
