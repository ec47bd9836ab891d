#include "core/state/memory.hpp"

#include "core/base/host_memory.hpp"
#include "core/state/ledger.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth {
namespace {

Place within(const Region& region) {
  Place place;
  place.space = host_can_touch(region.kind) ? Space::shared : Space::device;
  if (region.bytes != 0) place.region = region;
  return place;
}

Place after(const Ended& ended, Space space = Space::ended) { return {space, ended.region, ended.ending}; }

bool driver_agrees(const Region& region, const Region& block) {
  if (region.origin == nullptr || host_can_touch(region.kind) != host_can_touch(block.kind)) return false;
  const bool may_be_part =
      region.kind == Kind::acc_block || region.kind == Kind::virtual_range || region.kind == Kind::registered;
  const std::uint64_t bytes = region.is_padded ? padded_size(region.bytes) : region.bytes;
  return may_be_part || (region.start == block.start && bytes == block.bytes);
}

}  // namespace

Placement Memory::placement_of(std::uintptr_t address) {
  Region region;
  return find_recorded(address, region) ? placement_of(region.kind) : Placement::pageable;
}

Placement Memory::placement_of(Kind kind) {
  if (!host_can_touch(kind)) return Placement::device;
  return kind == Kind::managed ? Placement::managed : Placement::pinned;
}

Place Memory::find(std::uintptr_t address, bool host_views) {
  if (address < null_pages_end) return {Space::null, {}, {}};
  for (const Remembered& known : remembered_) {
    if (known.address == address && known.host_views == host_views) return known.place;
  }
  const Place place = look_up(address, host_views);
  remembered_[lookups_++ % remembered_.size()] = {address, host_views, place};
  return place;
}

Place Memory::look_up(std::uintptr_t address, bool host_views) {
  const driver::Answer answer = driver::ask_about(address);
  driver_answers_ = answer.given;

  if (const auto view = ledger.find(Table::views, address)) {
    if (view->kind == Kind::mapping) {
      if (answer.given && !answer.block) {
        ledger.drop(*view);
      } else if (mappings_ == Mappings::trusted) {
        return within(*view);
      }
    } else if (host_views) {
      return {Space::host, view, {}};
    }
  }
  if (const auto region = ledger.find(Table::blocks, address)) {
    if (!answer.given || (answer.block && driver_agrees(*region, *answer.block))) return within(*region);
    if (!answer.block || answer.block->start != region->start || answer.block->bytes != region->bytes) {
      ledger.drop(*region);
    }
  }

  const bool readable = !answer.block && host_can_read(address);
  const auto ended = ledger.find_ended(address, false);
  if (answer.block) {
    // The driver still knows a block that is cached, shared with other arrays, or waiting for its stream.
    const bool lingers = ended && ended->ending.buffer != 0 && ended->ending.buffer == answer.buffer;
    if (lingers && (mappings_ == Mappings::trusted || !is_offload(ended->ending.by->library))) return after(*ended);
    ledger.adopt(*answer.block, answer.buffer);
    return within(*answer.block);
  }
  if (!readable) {
    if (ended && ended->region.kind != Kind::registered) return after(*ended);
    return {is_mapped(address) ? Space::unreadable : Space::unmapped, {}, {}};
  }
  if (ended && ended->region.kind == Kind::acc_host_block && host_views) return after(*ended);
  ledger.known_host().add(address);
  return ended && ended->region.kind == Kind::registered ? after(*ended, Space::host) : Place{Space::host, {}, {}};
}

}  // namespace cusleuth
