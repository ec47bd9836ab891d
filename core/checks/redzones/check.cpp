// --deep=redzones: reads the zones beside padded blocks when the program waits for the device, or frees one.
#include "core/checks/redzones/check.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "core/base/lock.hpp"
#include "core/base/options/current.hpp"
#include "core/checks/check.hpp"
#include "core/checks/redzones/watch_list.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/device_bytes.hpp"
#include "core/state/vendor/driver_entry.hpp"

namespace cusleuth {
namespace {

constexpr Word at_once = 0;

constinit std::atomic<bool> has_unchecked_code{false};
constinit std::atomic<void (*)()> judge_of_twins{nullptr};

std::vector<Run> zones_of(std::span<const PaddedBlock> blocks) {
  std::vector<Run> zones;
  for (const PaddedBlock& block : blocks) {
    zones.push_back(block.after);
    if (block.before.bytes() != 0) zones.push_back(block.before);
  }
  return zones;
}

std::optional<Run> changed_part(const Run& zone, const std::byte* bytes) {
  std::optional<Run> changed;
  for (std::uintptr_t address = zone.start; address < zone.end; ++address) {
    if (bytes[address - zone.start] == pattern_byte(zone_pattern, address)) continue;
    changed = Run{changed ? changed->start : address, address + 1};
  }
  return changed;
}

class RedZoneCheck final : public Check {
 public:
  void watch(const PaddedBlock& block) {
    const std::lock_guard guard(lock_);
    list_.add(block);
  }

  void excuse(const Run& bytes) {
    const std::lock_guard guard(lock_);
    list_.excuse(bytes);
  }

 private:
  void before(Operation& operation) override {
    if (!wants_red_zones()) return;
    const Function& function = *operation.function;
    if (operation.is_faulty) return excuse(operation);
    if (operation.call != nullptr && function.effect == Effect::releases && function.stream != no_parameter &&
        operation.stream) {
      release(operation.call->address(function.subject), *operation.stream, Freeing::in_order);
    }
    if (function.effect == Effect::resets) check_due();
    if (operation.step.verb == Verb::frees) release(operation.step.object, legacy_stream, Freeing::waits);
  }

  // The driver would have refused a copy that overruns. Now it lands in the zone.
  void excuse(const Operation& operation) {
    for (const Access& access : operation.accesses) {
      if (access.writes()) excuse(Run{access.address, access.address + 1});
    }
  }

  void after(Operation& operation) override {
    const Launch* launch = operation.launch;
    if (launch == nullptr || launch->is_captured || !operation.has_succeeded() || !wants_red_zones()) return;
    {
      const std::lock_guard guard(lock_);
      if (launch->is_checked) return list_.note_checked_launch(launch->end);
      list_.note_launch(*launch, outermost(operation).function->name);
    }
    if (options().sync && !timeline->is_capturing()) check_due(operation.stream.value_or(legacy_stream));
  }

  void waited(const Operation& /*wait*/) override {
    if (wants_red_zones()) check_due();
  }

  void check_due(Word stream = at_once) {
    std::vector<PaddedBlock> due;
    {
      const std::lock_guard guard(lock_);
      due = list_.take_due();
    }
    std::ranges::stable_sort(due, {}, &PaddedBlock::device);
    for (auto first = due.begin(); first != due.end();) {
      const auto end = std::find_if(first, due.end(), [&](const auto& block) { return block.device != first->device; });
      // One that has ended unseen spoils the whole reading.
      if (!check({first, end}, stream))
        std::for_each(first, end, [&](const auto& block) { check_alone(block, stream); });
      first = end;
    }
  }

  void check_alone(const PaddedBlock& block, Word stream) {
    if (block.buffer.is_alive()) {
      check({&block, 1}, stream);
    } else {
      drop(block);
    }
  }

  void drop(const PaddedBlock& block) {
    const std::lock_guard guard(lock_);
    const auto watched = list_.find(block.buffer.start);
    if (watched && watched->buffer.id == block.buffer.id) list_.remove(block.buffer.start);
  }

  // False if the zones cannot be read. `is_last` is for a block that is about to be freed.
  bool check(std::span<const PaddedBlock> blocks, Word stream, bool is_last = false) {
    const std::vector<Run> zones = zones_of(blocks);
    std::size_t total = 0;
    for (const Run& zone : zones) total += zone.bytes();
    std::vector<std::byte> bytes(total);
    const std::uint64_t launches = [&] {
      const std::lock_guard guard(lock_);
      return list_.launches();
    }();
    if (!(stream == at_once ? read_now(zones, bytes.data()) : read_in_order(zones, bytes.data(), stream))) return false;
    const std::byte* next = bytes.data();
    std::vector<std::uintptr_t> settled;
    for (const PaddedBlock& block : blocks) {
      bool is_left = false;
      for (const Run& zone : {block.after, block.before}) {
        const std::optional<Run> changed = changed_part(zone, next);
        next += zone.bytes();
        if (changed && !is_left) is_left = is_left_to_twins(block, is_last);
        if (changed && !is_left) report(block, zone, *changed);
      }
      if (!is_left) settled.push_back(block.buffer.start);
    }
    const std::lock_guard guard(lock_);
    for (const std::uintptr_t start : settled) list_.note_intact(start, launches);
    return true;
  }

  // A twin knows the line of its stray write, so it speaks first. True if one may still be running.
  bool is_left_to_twins(const PaddedBlock& block, bool is_last) {
    progress::catch_up();
    bool is_postponed = false;
    if (!is_last) {
      const std::lock_guard guard(lock_);
      is_postponed = list_.postpone(block.buffer.start);
    }
    if (const auto judge = judge_of_twins.load()) judge();
    return is_postponed;
  }

  void report(const PaddedBlock& block, const Run& zone, const Run& changed) {
    Damage damage;
    {
      // While this lock is held nothing can free the block, for the zone's repair to land in its successor.
      const std::lock_guard repair_guard(repair_lock_);
      if (!block.buffer.is_alive() || (zone == block.before && !block.guard.is_alive())) return drop(block);
      {
        const std::lock_guard guard(lock_);
        if (!list_.find(block.buffer.start)) return;
        damage = list_.blame(block, changed);
      }
      fill_now({&zone, 1}, zone_pattern);
    }
    report_damage(damage);
  }

  void release(std::uintptr_t start, Word stream, Freeing freeing) {
    std::optional<PaddedBlock> block;
    {
      const std::lock_guard guard(lock_);
      block = list_.find(start);
    }
    // The block may be another device's than the stream.
    if (block && !check({&*block, 1}, stream, true) && freeing == Freeing::waits) check({&*block, 1}, at_once, true);
    {
      const std::lock_guard repair_guard(repair_lock_);
      const std::lock_guard guard(lock_);
      block = list_.remove(start);
    }
    if (block) release_companions(*block, freeing);
  }

  Lock repair_lock_;
  Lock lock_;
  WatchList list_;
};

constinit RedZoneCheck* the_check = nullptr;

}  // namespace

void watch(const PaddedBlock& block) { the_check->watch(block); }

void expect_unchecked_code() { has_unchecked_code.store(true); }

bool wants_red_zones() {
  return options().deep.redzones || (options().deep.kernels && has_unchecked_code.load(std::memory_order_relaxed));
}

void excuse_red_zone(std::uintptr_t address, std::uint64_t bytes) {
  if (the_check != nullptr) the_check->excuse(Run{address, address + std::min(bytes, UINTPTR_MAX - address)});
}

void ask_before_damage(void (*judge)()) { judge_of_twins.store(judge); }

bool is_device_idle() {
  if (options().tracer == TracerChoice::off) return false;
  const bool can_launch = driver::library() != nullptr && quiet_lookup(driver::library(), "cuLaunchKernel") != nullptr;
  return (is_tracing.load() || !can_launch) && timeline->is_all_over();
}

Check* new_red_zone_check() { return the_check = new RedZoneCheck; }

}  // namespace cusleuth
