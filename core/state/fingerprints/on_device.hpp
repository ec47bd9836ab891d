#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "core/state/fingerprints/fingerprint.hpp"
#include "core/state/vendor/own_kernel.hpp"

namespace cusleuth::fingerprints {

// The most requests of one order.
constexpr std::size_t most_requests = 256;

// The fingerprints of some arrays, which the device takes when a stream comes to them.
class Order {
 public:
  // Null while there is no room for its results.
  static std::unique_ptr<Order> make(std::shared_ptr<OwnKernel> kernel, std::vector<Request> requests);

  bool queue(Word stream);

  // Neither makes a CUDA call. The second is for one that has arrived.
  bool has_arrived();
  [[nodiscard]] Fingerprint take(std::size_t request) const;

  // False if the time has run out, or the context has died.
  bool await(std::chrono::milliseconds timeout);
  [[nodiscard]] bool is_abandoned() const { return kernel_->has_ended(); }

 private:
  // One job's slices.
  struct Row {
    std::size_t request;
    std::uint32_t lens;  // among the request's
    bool is_written;
    PartSet parts;
    std::uint32_t slices;  // of a part
    std::size_t first;     // in the room
  };

  std::shared_ptr<OwnKernel> kernel_;
  std::shared_ptr<const OwnKernel::Room> room_;
  std::vector<Request> requests_;
  std::vector<Row> rows_;
  std::size_t arrived_rows_ = 0;
  std::uint64_t ticket_ = 0;
};

// Null if it cannot be loaded, with the driver's complaint.
std::shared_ptr<OwnKernel> kernel_in_current_context(std::string& complaint);

}  // namespace cusleuth::fingerprints
