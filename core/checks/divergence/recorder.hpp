#pragma once

#include <chrono>
#include <string>

#include "core/checks/divergence/sites.hpp"
#include "core/state/records/format.hpp"

namespace cusleuth::divergence {

// Writes the record, often enough that a job which is killed leaves nearly all of it.
class Recorder {
 public:
  // Null, after a note, if this process cannot have the file.
  static std::unique_ptr<Recorder> start();

  Recorder(std::string path, const records::Heading& heading) : path_(std::move(path)), encoder_(heading) {}

  void add(const records::Entry& entry, const Sites& sites);
  void write_if_due();
  void finish(const Sites& sites);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t operations() const { return operations_; }

 private:
  void write();

  std::string path_;
  records::Encoder encoder_;
  std::size_t places_ = 0;
  std::uint64_t operations_ = 0;
  std::chrono::steady_clock::time_point written_at_{};
  bool has_failed_ = false;
};

records::Heading own_heading();

}  // namespace cusleuth::divergence
