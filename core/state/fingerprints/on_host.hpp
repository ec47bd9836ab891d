#pragma once

#include <vector>

#include "core/state/fingerprints/fingerprint.hpp"

namespace cusleuth::fingerprints {

// Takes the fingerprints of one array in the host's memory. A part is summed again only if a quick hash shows that it
// has changed.
class HostReader {
 public:
  // Whether any byte differs from what the last call saw.
  bool look(std::uintptr_t start, const Shape& shape);

  // Of the values that the last look saw, which must still be there.
  Fingerprint take(const Request& request);

 private:
  std::vector<std::uint64_t> hashes_;
  std::vector<Part> parts_;
  PartSet outdated_ = 0;
  PartSet has_written_ = 0;
};

}  // namespace cusleuth::fingerprints
