#include "core/checks/nans/calls.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/host_memory.hpp"
#include "core/checks/nans/scan_kernel.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/twins/context.hpp"
#include "core/state/vendor/device_bytes.hpp"
#include "core/state/vendor/module_calls.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth::nans {
namespace {

constexpr OwnKernel::Source scan_source{scan_symbol, scan_ptx, std::size_t{4} << 20};
constexpr std::uint32_t scan_threads = 512;
constexpr std::uint64_t most_blocks = 512;

// A solver may leave parts of a result as they were, so what lay there counts as an input.
bool is_scanned(const Operation& call, const Access& access, bool of_results) {
  if (access.real_bytes == 0 || access.footprint.start % access.real_bytes != 0) return false;
  if (of_results) return access.writes() && !access.footprint.is_sampled;
  return !access.writes() || access.reading != Reading::none || call.function->library == Library::cusolver;
}

std::chrono::nanoseconds length_of_scans(const Operation& call) {
  constexpr std::chrono::microseconds launches{10};
  constexpr std::uint64_t bytes_in_a_nanosecond = 500;
  std::uint64_t bytes = 0;
  for (const Access& access : call.footprints()) bytes += access.footprint.bytes() * (access.writes() ? 2 : 1);
  return launches + std::chrono::nanoseconds(bytes / bytes_in_a_nanosecond);
}

BadElement element_of(const Access& access) {
  return {access.argument, access.address, 0, access.element, access.real_bytes, false, !access.is_queued};
}

// These are scalars, or a few numbers.
std::optional<BadElement> scan_on_host(const Access& access) {
  constexpr std::uint64_t most_bytes = 64;
  std::array<float, most_bytes / sizeof(float)> singles{};
  const std::uint64_t bytes = std::min(access.footprint.width, most_bytes);
  if (!read_host_scalar(access.footprint.start, singles.data(), bytes)) return std::nullopt;
  const auto doubles = std::bit_cast<std::array<double, most_bytes / sizeof(double)>>(singles);
  for (std::uint64_t at = 0; at < bytes; at += access.real_bytes) {
    const double value =
        access.real_bytes == sizeof(float) ? singles.at(at / sizeof(float)) : doubles.at(at / sizeof(double));
    if (std::isfinite(value)) continue;
    BadElement found = element_of(access);
    found.address = access.footprint.start + at;
    found.is_nan = std::isnan(value);
    return found;
  }
  return std::nullopt;
}

ScanJob job_for(const Access& access) {
  const Footprint& shape = access.footprint;
  const std::uint64_t column = shape.width / access.real_bytes;
  const auto diagonals = [](std::int32_t count) { return count == Footprint::every_diagonal ? INT64_MAX : count; };
  return {.start = shape.start,
          .count = column * shape.columns * shape.planes,
          .column = column,
          .columns = shape.columns,
          .pitch = shape.pitch,
          .plane_pitch = shape.plane_pitch,
          .above = diagonals(shape.above),
          .below = diagonals(shape.below),
          .real_bytes = access.real_bytes,
          .reals_in_element = std::max(shape.element / access.real_bytes, 1U)};
}

// Loading the kernel may wait for the device.
std::shared_ptr<OwnKernel> scan_kernel_for(const Operation& call) {
  static constinit std::atomic<Word> loaded_in{0};
  const Word context = driver::current_context();
  if (context == 0 ||
      (timeline->is_capturing() && !takes_work_now(drivers_stream(call.stream.value_or(legacy_stream)))))
    return nullptr;
  if (loaded_in.load() != context && !twins::may_load_in(context)) return nullptr;
  loaded_in.store(context);
  std::string complaint;
  return OwnKernel::in_current_context(scan_source, complaint);
}

}  // namespace

bool CallScans::Scan::has_arrived() {
  if (awaited.empty()) return true;
  const auto* results = reinterpret_cast<const volatile std::uint64_t*>(room->host);
  if (std::any_of(results, results + awaited.size() * blocks, [](std::uint64_t each) { return each == scan_pending; }))
    return false;
  for (BadElement& operand : std::exchange(awaited, {})) {
    const auto* first = std::find_if(results, results + blocks, [](std::uint64_t each) { return each != scan_finite; });
    results += blocks;
    if (first == results) continue;
    operand.address = *first - *first % scan_results;
    operand.is_nan = *first % scan_results == scan_nan;
    found.push_back(operand);
  }
  room = nullptr;
  return true;
}

// Where the kernel cannot be queued, the inputs count as spoilt and the results as finite, so that nothing is reported.
CallScans::Scan CallScans::start(OwnKernel& kernel, const Operation& call, bool of_results) {
  constexpr std::uint64_t reals_for_a_thread = 8;
  Scan scan;
  ScanArgument argument{};
  for (const Access& access : call.footprints()) {
    if (!is_scanned(call, access, of_results)) continue;
    if (!access.is_queued) {
      if (const auto found = scan_on_host(access)) scan.found.push_back(*found);
    } else if (scan.awaited.size() < argument.jobs.size()) {
      const ScanJob& job = argument.jobs.at(scan.awaited.size()) = job_for(access);
      scan.blocks = std::max<std::uint64_t>(scan.blocks,
                                            std::min(job.count / (scan_threads * reals_for_a_thread) + 1, most_blocks));
      scan.awaited.push_back(element_of(access));
    }
  }
  if (scan.awaited.empty()) return scan;
  for (ScanJob& job : argument.jobs) job.stretch = (job.count / scan.blocks / scan_threads + 1) * scan_threads;
  const auto jobs = static_cast<std::uint32_t>(scan.awaited.size());
  scan.room = kernel.reserve(std::size_t{jobs} * scan.blocks * sizeof(ScanResult));
  if (scan.room) {
    std::memset(const_cast<std::byte*>(scan.room->host), 0, scan.room->bytes);
    argument.results = scan.room->device;
    if (kernel.launch({scan.blocks, jobs, 1}, scan_threads, drivers_stream(call.stream.value_or(legacy_stream)),
                      &argument))
      return scan;
  }
  return {.found = std::vector<BadElement>(of_results ? 0 : 1)};
}

void CallScans::before(const Operation& call) {
  const auto is_result = [&](const Access& access) { return is_scanned(call, access, true); };
  const auto operands = call.footprints();
  const auto result = std::ranges::find_if(operands, is_result);
  if (result == operands.end() || !call.stream || caller_of(call.stack_for_record()) != Caller::user) return;
  Place& place = places_[call.stack_for_record()];
  place.last = {call.function, call.stack_for_record(), place.last.number + 1, 0, element_of(*result)};
  place.turn = ++turn_;
  place.written = result->footprint.hull();
  drop_clean();
  const std::shared_ptr<OwnKernel> kernel =
      place.last.number == 1 || allowance_.take(length_of_scans(call)) ? scan_kernel_for(call) : nullptr;
  if (!kernel) {
    place.last_unscanned = place.last.number;
    return;
  }
  Scanned scanned{place.last, kernel, timeline->mark()};
  for (const Access& access : call.footprints())
    scanned.computed |= access.reading == Reading::all ? only(access.argument) : 0;
  scanned.inputs = start(*kernel, call, false);
  open_.insert_or_assign(&call, std::move(scanned));
}

void CallScans::after(const Operation& call) {
  auto node = open_.extract(&call);
  if (!node) return;
  Scanned& scanned = queued_.emplace_back(std::move(node.mapped()));
  scanned.results = call.has_succeeded() ? start(*scanned.kernel, call, true) : Scan{};
}

void CallScans::drop_clean() {
  while (!queued_.empty()) {
    Scanned& first = queued_.front();
    if (!first.inputs.has_arrived() || !first.results.has_arrived() || !first.results.found.empty()) return;
    places_[first.call.stack].last_clean = first.call.number;
    queued_.pop_front();
  }
}

std::vector<SpoiltCall> CallScans::take_spoilt(std::uint64_t serial) {
  std::vector<SpoiltCall> spoilt;
  std::erase_if(queued_, [&](Scanned& each) {
    if (each.mark >= serial) return false;
    if (!each.inputs.has_arrived() || !each.results.has_arrived()) return each.kernel->has_ended();
    Place& place = places_[each.call.stack];
    if (each.results.found.empty()) {
      place.last_clean = std::max(place.last_clean, each.call.number);
      return true;
    }
    SpoiltCall& call = spoilt.emplace_back(each.call);
    call.result = each.results.found.front();
    call.inputs = each.inputs.found;
    call.computes = std::ranges::any_of(call.inputs, [&](const BadElement& input) {
      return input.argument != no_parameter && (each.computed & only(input.argument)) != 0;
    });
    return true;
  });
  return spoilt;
}

std::optional<SpoiltCall> CallScans::unscanned_writer_of(std::span<const Run> arrays) const {
  const Place* latest = nullptr;
  for (const auto& entry : places_) {
    const Place& place = entry.second;
    const bool has_gap = place.last_clean != 0 && place.last_unscanned > place.last_clean;
    if (has_gap && (latest == nullptr || place.turn > latest->turn) &&
        std::ranges::any_of(arrays, [&](const Run& array) { return array.meets(place.written); })) {
      latest = &place;
    }
  }
  if (latest == nullptr) return std::nullopt;
  SpoiltCall call = latest->last;
  call.first_number = latest->last_clean + 1;
  call.number = latest->last_unscanned;
  return call;
}

}  // namespace cusleuth::nans
