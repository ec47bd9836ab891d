#include "core/state/fingerprints/on_device.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <thread>

#include "core/state/fingerprints/kernel.hpp"

namespace cusleuth::fingerprints {
namespace {

constexpr std::uint32_t warp_threads = 32;
constexpr std::uint32_t most_threads = 512;
constexpr std::uint32_t most_slices = 16;    // of a part
constexpr std::size_t slices_to_share = 33;  // among an order's arrays: enough blocks to fill a GPU, and few to add up
constexpr std::uint64_t elements_for_a_thread = 16;

// An operation has two orders, and the ring's end may leave room for one unused.
constexpr std::size_t largest_order = (most_requests + slices_to_share) * most_lenses * 2 * most_parts * sizeof(Slice);
constexpr OwnKernel::Source fingerprint_source{kernel_symbol, kernel_ptx, 3 * largest_order};

std::uint64_t divided_up(std::uint64_t count, std::uint64_t each) { return (count + each - 1) / each; }

// Each byte may still change, so it is read once.
Slice slice_in(const OwnKernel::Room& room, std::size_t index) {
  Slice slice;
  std::memcpy(&slice, room.host + index * sizeof slice, sizeof slice);
  return slice;
}

}  // namespace

std::shared_ptr<OwnKernel> kernel_in_current_context(std::string& complaint) {
  return OwnKernel::in_current_context(fingerprint_source, complaint);
}

std::unique_ptr<Order> Order::make(std::shared_ptr<OwnKernel> kernel, std::vector<Request> requests) {
  static constinit std::uint64_t tickets = 0;
  auto order = std::make_unique<Order>();
  const auto is_large = [](const Request& each) { return each.shape.bytes > 1 << 20; };
  const std::size_t large = std::max<std::size_t>(std::ranges::count_if(requests, is_large), 1);
  const std::size_t allowed = std::clamp<std::size_t>(slices_to_share / large, 1, most_slices);
  std::size_t slices = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Shape& shape = requests[i].shape;
    const PartSet every_part = (PartSet{1} << shape.parts()) - 1;
    for (std::uint32_t lens = 0; lens < shape.lenses().size(); ++lens) {
      const std::uint32_t each = std::min<std::uint64_t>(
          divided_up(shape.length_of(0, shape.lenses()[lens]), most_threads * elements_for_a_thread),
          is_large(requests[i]) ? allowed : 1);
      for (const bool is_written : {false, true}) {
        const PartSet parts =
            is_written ? requests[i].held_against_baseline >> lens * shape.parts() & every_part : every_part;
        if (parts == 0) continue;
        order->rows_.push_back({i, lens, is_written, parts, each, slices});
        slices += std::size_t{each} * shape.parts();
      }
    }
  }
  order->room_ = kernel->reserve(slices * sizeof(Slice));
  if (order->room_ == nullptr) return nullptr;
  order->kernel_ = std::move(kernel);
  order->requests_ = std::move(requests);
  order->ticket_ = ++tickets;
  return order;
}

bool Order::queue(Word stream) {
  KernelArgument argument{ticket_, {}};
  for (std::size_t first = 0; first < rows_.size(); first += argument.jobs.size()) {
    const std::uint32_t count = std::min(rows_.size() - first, argument.jobs.size());
    std::uint32_t blocks = 0;
    std::uint64_t longest = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Row& row = rows_[first + i];
      const Request& request = requests_[row.request];
      const Lens lens = request.shape.lenses()[row.lens];
      const Job::Mode plain = request.fills_baseline && row.lens == 0 ? Job::Mode::fills_baseline : Job::Mode::all;
      const Job& job = argument.jobs.at(i) = {
          .start = request.start,
          .baseline = request.baseline,
          .results = room_->device + row.first * sizeof(Slice),
          .length = request.shape.bytes / width_of(lens),
          .part_length = request.shape.first_of(1, lens),
          .slice_length = divided_up(request.shape.length_of(0, lens), row.slices),
          .slices = row.slices,
          .parts = row.parts,
          .lens = static_cast<std::uint32_t>(lens) + (request.shape.members.are_all() ? 0 : by_members),
          .mode = row.is_written ? Job::Mode::written : plain,
          .members = request.shape.members};
      blocks = std::max(blocks, request.shape.parts() * row.slices);
      longest = std::max(longest, job.slice_length);
    }
    const std::uint32_t threads =
        std::min<std::uint64_t>(divided_up(longest, warp_threads * elements_for_a_thread) * warp_threads, most_threads);
    if (!kernel_->launch({blocks, count, 1}, threads, stream, &argument)) return false;
  }
  return true;
}

bool Order::has_arrived() {
  std::atomic_thread_fence(std::memory_order_acquire);
  for (; arrived_rows_ < rows_.size(); ++arrived_rows_) {
    const Row& row = rows_[arrived_rows_];
    for (std::size_t i = 0; i < std::size_t{row.slices} * std::bit_width(row.parts); ++i) {
      if ((row.parts >> i / row.slices & 1) == 0) continue;
      const Slice slice = slice_in(*room_, row.first + i);
      std::uint64_t seal = ticket_;
      for (const std::uint64_t word : slice.sums) seal = seal * seal_factor + word;
      if (seal != slice.seal) return false;
    }
  }
  return true;
}

Fingerprint Order::take(std::size_t request) const {
  const Shape& shape = requests_[request].shape;
  Fingerprint fingerprint{std::vector<Part>(shape.size())};
  for (const Row& row : rows_) {
    if (row.request != request) continue;
    for (std::uint32_t part = 0; row.parts >> part != 0; ++part) {
      Part& sums = fingerprint.parts[row.lens * shape.parts() + part];
      for (std::size_t i = 0; (row.parts >> part & 1) != 0 && i < row.slices; ++i) {
        (row.is_written ? sums.written : sums.all) +=
            std::bit_cast<Sums>(slice_in(*room_, row.first + std::size_t{part} * row.slices + i).sums);
      }
    }
  }
  return fingerprint;
}

bool Order::await(std::chrono::milliseconds timeout) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds between_questions{20};
  const auto begun = Clock::now();
  for (auto asked = begun; !has_arrived(); std::this_thread::yield()) {
    if (Clock::now() - asked < between_questions) continue;
    asked = Clock::now();
    if (asked - begun > timeout || !kernel_->is_alive()) return has_arrived();
  }
  return true;
}

}  // namespace cusleuth::fingerprints
