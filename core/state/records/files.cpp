#include "core/state/records/files.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>

#include <cstring>

#include "core/base/options/file_names.hpp"
#include "core/base/options/rank.hpp"
#include "core/base/paths.hpp"
#include "core/report/log_file.hpp"
#include "core/state/records/turns.hpp"
#include "core/symbols/stack/regular_file.hpp"

namespace cusleuth::records {
namespace {

std::string bytes_in(const std::string& path, std::uint64_t offset, std::size_t count) {
  const RegularFile file(path);
  if (!file.is_open() || lseek(file.descriptor(), static_cast<off_t>(offset), SEEK_SET) < 0) return "";
  return file.read(count).value_or("");
}

}  // namespace

std::string path_for(std::string_view name) {
  ExpandedName expanded = expand_name(name);
  if (const auto& rank = own_rank())
    return expanded.is_private || rank->number == 0 ? expanded.path : fmt::format("{}.{}", expanded.path, rank->number);
  const std::string rankless = expand_name("%r").path;
  for (std::size_t at = 0; (at = expanded.path.find(rankless)) != std::string::npos;)
    expanded.path.replace(at, rankless.size(), "0");
  return expanded.path;
}

std::string objection_to_reading(const std::string& path) {
  errno = 0;
  if (!RegularFile(path).is_open())
    return fmt::format("cannot read {}: {}", path, errno != 0 ? std::strerror(errno) : "it is no plain file");
  const std::string objection = open_record(path)->objection();
  return objection.empty() ? "" : fmt::format("{} {}", path, objection);
}

std::string objection_to_replacing(const std::string& path, const std::string& other_in_use) {
  struct stat status {};
  struct stat other {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (path == other_in_use || (exists && stat(other_in_use.c_str(), &other) == 0 && other.st_dev == status.st_dev &&
                               other.st_ino == status.st_ino)) {
    return fmt::format("{} is the file that --against reads; give the new record another name", path);
  }
  if (!exists) return "";
  if (!S_ISREG(status.st_mode)) return fmt::format("{} is no plain file", path);
  if (status.st_size == 0 || bytes_in(path, 0, opening.size()) == opening) return "";
  return fmt::format("{} exists and is no record, so it is left as it is; remove it, or name another file", path);
}

std::unique_ptr<Decoder> open_record(const std::string& path) {
  return std::make_unique<Decoder>(
      [path](std::uint64_t offset, std::size_t count) { return bytes_in(path, offset, count); });
}

std::string claim_record(const std::string& path, const std::string& other_in_use) {
  if (std::string objection = objection_to_replacing(path, other_in_use); !objection.empty()) return objection;
  const LogFile file(path, LogFile::Folders::are_made);
  if (file.descriptor() < 0) return fmt::format("cannot write to {}: {}", path, file.failure());
  const RegularFile locked(path);
  if (flock(locked.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return fmt::format("another process is recording to {}; put %r or %p into the name", path);
  remove_later_turns(path, other_in_use);
  // A mapping keeps the lock without a descriptor, until this process ends.
  madvise(mmap(nullptr, 1, PROT_NONE, MAP_SHARED, locked.descriptor(), 0), 1, MADV_DONTFORK);
  return ftruncate(file.descriptor(), 0) == 0 ? "" : fmt::format("cannot write to {}: {}", path, std::strerror(errno));
}

std::string append_to_record(const std::string& path, std::string_view bytes) {
  const LogFile file(path, LogFile::Folders::must_exist);
  if (file.descriptor() < 0) return file.failure();
  const int error = write_all(file.descriptor(), bytes);
  return error == 0 ? "" : std::strerror(error);
}

}  // namespace cusleuth::records
