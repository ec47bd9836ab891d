#include "core/checks/divergence/arrays.hpp"

#include <algorithm>
#include <utility>

#include "core/base/addresses.hpp"
#include "core/base/host_memory.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Content;
using fingerprints::Fingerprint;
using fingerprints::PartSet;
using fingerprints::Shape;

// A kernel of ours must never fault, so the ledger's word is not enough. A variable of a module may have no range.
std::optional<driver::Answer> block_holding(const Run& run) {
  const driver::Answer answer = driver::ask_about(run.start);
  if (!answer.block || (answer.block->bytes != 0 && !answer.block->contains(run.start, run.bytes())))
    return std::nullopt;
  const bool is_reachable = answer.block->kind == Kind::managed || answer.block->device == driver::current_device();
  return is_reachable ? std::optional(answer) : std::nullopt;
}

std::vector<Shape> shapes_for(const Reached& reached) {
  const Label& label = *reached.label;
  const auto plain = [&](Content content) { return shape_for(reached.run.start, reached.run.bytes(), content); };
  const auto is_aligned = [&](const Shape& each) { return plain(each.content).content == each.content; };
  if (label.content != Content::unknown_words || label.members.empty() ||
      !std::ranges::all_of(label.members, is_aligned))
    return {plain(label.content)};
  std::vector<Shape> shapes = label.members;
  for (Shape& shape : shapes) shape.bytes = reached.run.bytes();
  return shapes;
}

Look look_at(Array& array, bool fills_baseline) {
  Look look{{array.run.start, array.shape}, array.baseline};
  if (array.baseline != nullptr && array.baseline->copy != nullptr) {
    look.baseline_copy = array.baseline->copy;
    look.request.baseline = number(look.baseline_copy.get());
    look.request.fills_baseline = fills_baseline;
    look.request.held_against_baseline = fills_baseline ? 0 : array.baseline->open;
  }
  if (array.is_on_host) look.taken = array.reader.take(look.request);
  return look;
}

// Fills in what needed no summing, and closes the parts that keep nothing but zeros.
void apply_baseline(Fingerprint& fingerprint, const Look& look, bool is_sure) {
  Baseline* baseline = look.baseline.get();
  fingerprint.has_baseline = baseline != nullptr;
  const fingerprints::Shape& shape = look.request.shape;
  for (std::uint32_t i = 0; i < fingerprint.parts.size(); ++i) {
    auto& [all, written] = fingerprint.parts[i];
    if (baseline == nullptr) {
      written = all;
    } else if (look.request.fills_baseline) {
      const std::uint64_t length = shape.length_of(i % shape.parts(), shape.lenses()[i / shape.parts()]);
      written = {.kept = all.values() | (length - all.values()) << 32};
    } else if ((look.request.held_against_baseline >> i & 1) == 0) {
      written = all;
      written.kept = baseline->kept[i];
    } else if (is_sure && !written.keeps_values()) {
      baseline->open &= ~(PartSet{1} << i);
      baseline->kept[i] = written.kept;
    }
  }
  if (baseline != nullptr && baseline->open == 0) baseline->copy.reset();
}

// The order of the additions depends on the launch. Equal values keep their sums, which the record then need not store.
void keep_equal_sums(Fingerprint& fingerprint, const Fingerprint& last) {
  for (std::size_t i = 0; i < fingerprint.parts.size(); ++i) {
    for (const auto which : {&fingerprints::Part::all, &fingerprints::Part::written}) {
      fingerprints::Sums& sums = fingerprint.parts[i].*which;
      const fingerprints::Sums& earlier = last.parts[i].*which;
      if (sums.digest == earlier.digest && sums.kept == earlier.kept) sums = earlier;
    }
  }
}

fingerprints::Shared fingerprint_from(Look& look, const fingerprints::Shared& last, bool is_sure) {
  if (!look.taken && look.order != nullptr && look.order->has_arrived()) look.taken = look.order->take(look.index);
  if (!look.taken) return nullptr;
  apply_baseline(*look.taken, look, is_sure);
  if (last != nullptr) keep_equal_sums(*look.taken, *last);
  return std::make_shared<const Fingerprint>(std::move(*look.taken));
}

// The baseline of an array that is only read would cost memory and time for nothing.
void drop_baseline_if_quiet(Array& array, const records::Sighting& sighting) {
  constexpr int most_quiet_looks = 8;
  Baseline* baseline = array.baseline.get();
  if (baseline == nullptr || baseline->quiet_looks < 0) return;
  const auto digest = [](const fingerprints::Part& part) { return part.all.digest; };
  const bool is_quiet = std::ranges::equal(sighting.before->parts, sighting.after->parts, {}, digest, digest);
  baseline->quiet_looks = is_quiet ? baseline->quiet_looks + 1 : -1;
  if (baseline->quiet_looks > most_quiet_looks && baseline->copy != nullptr) array.baseline.reset();
}

}  // namespace

bool is_still_there(const Array& array) {
  const auto block = block_holding(array.run);
  return block && block->buffer == array.buffer;
}

void Arrays::add_uses(std::vector<ArrayUse>& uses, const Reached& reached) {
  constexpr std::size_t most_arrays = 1 << 14;
  const Run& run = reached.run;
  const auto block = reached.is_on_host ? std::nullopt : block_holding(run);
  if (run.bytes() > records::most_array_bytes ||
      !(reached.is_on_host ? is_mapped(run.start, run.bytes()) : block.has_value()))
    return;
  const auto use = [&](const Group& group) {
    for (const std::shared_ptr<Array>& array : group) {
      if (array->label == nullptr || reached.label->variable || !array->label->variable) array->label = reached.label;
      uses.push_back({array, array->label, reached.mapping, reached.may_write});
    }
  };
  const std::vector<Shape> shapes = shapes_for(reached);
  const std::uint64_t buffer = block ? block->buffer : 0;
  if (const auto known = by_end_.find(run.end); known != by_end_.end() && reached.is_lasting) {
    const Array& array = *known->second.front();
    const Label& label = *reached.label;
    const bool is_alike = std::ranges::equal(known->second, shapes, {}, &Array::shape) ||
                          (label.content == Content::unknown_words && label.members.empty() && !reached.is_mixed);
    if (array.run == run && array.is_on_host == reached.is_on_host && array.buffer == buffer && is_alike)
      return use(known->second);
  }
  if (reached.is_on_host && !host_can_read_pages(run.start, run.bytes())) return;
  forget(run);
  if (by_end_.size() == most_arrays) by_end_.clear();
  Group group;
  group.reserve(shapes.size());
  for (const Shape& shape : shapes) {
    group.push_back(
        std::make_shared<Array>(Array{++made_, run, shape, reached.is_on_host,
                                      block && block->block->kind == Kind::managed, buffer, !group.empty()}));
  }
  use(group);
  if (reached.is_lasting) by_end_[run.end] = std::move(group);
}

std::vector<ArrayUse> Arrays::uses_of(const Reach& reach) {
  std::vector<ArrayUse> uses;
  uses.reserve(reach.size());
  for (const Reached& reached : reach) add_uses(uses, reached);
  return uses;
}

// On the host, the program writes its arrays between operations without a sign. Its values are then the baseline.
void Arrays::look_before(ArrayUse& use, bool renews_baseline, const std::shared_ptr<OwnKernel>& kernel) {
  Array& array = *use.array;
  const bool has_moved = array.is_on_host && array.reader.look(array.run.start, array.shape);
  use.was_sent = std::exchange(array.was_sent, false);
  use.has_new_baseline = use.may_write && (has_moved || renews_baseline || !array.has_had_baseline);
  if (use.has_new_baseline) {
    array.has_had_baseline = true;
    array.baseline.reset();
    auto copy = memory_.take(array.is_on_host ? nullptr : kernel, array.shape.bytes);
    const std::uint32_t size = array.shape.size();
    if (copy != nullptr) {
      array.baseline = std::make_shared<Baseline>(
          Baseline{std::move(copy), static_cast<PartSet>((Word{1} << size) - 1), std::vector<std::uint64_t>(size)});
    }
  }
  const bool is_known = array.is_on_host ? !has_moved : array.known_in == epoch_ && !array.is_managed;
  if (use.has_new_baseline || !is_known) use.before = look_at(array, use.has_new_baseline);
  array.known_in = epoch_;
}

void Arrays::look_after(ArrayUse& use) {
  Array& array = *use.array;
  if (!use.may_write) return;
  if (!array.is_on_host || array.reader.look(array.run.start, array.shape)) use.after = look_at(array, false);
}

records::Sighting Arrays::sighting_of(ArrayUse& use) {
  Array& array = *use.array;
  records::Sighting sighting{array.number,     use.label->name,      array.shape,    array.is_on_host,
                             use.is_disturbed, use.has_new_baseline, array.is_sequel};
  sighting.before = use.before ? fingerprint_from(*use.before, array.last, !use.is_disturbed) : array.last;
  array.last = sighting.after =
      use.after ? fingerprint_from(*use.after, sighting.before, !use.is_disturbed) : sighting.before;
  if (sighting.before == nullptr || sighting.after == nullptr) {
    sighting.is_disturbed = true;
    sighting.before = sighting.after =
        std::make_shared<const Fingerprint>(Fingerprint{std::vector<fingerprints::Part>(array.shape.size())});
    array.known_in.reset();
    array.baseline.reset();
  } else if (use.may_write) {
    drop_baseline_if_quiet(array, sighting);
  }
  return sighting;
}

void Arrays::note_copy_to(const Run& run) {
  for (auto next = by_end_.upper_bound(run.start); next != by_end_.end() && next->second[0]->run.start < run.end;
       ++next) {
    for (const std::shared_ptr<Array>& array : next->second) {
      array->known_in.reset();
      array->was_sent = true;
    }
  }
}

void Arrays::forget(const Run& run) {
  for (auto next = by_end_.upper_bound(run.start); next != by_end_.end() && next->second[0]->run.start < run.end;) {
    for (const std::shared_ptr<Array>& array : next->second) array->known_in.reset();
    next = by_end_.erase(next);
  }
}

}  // namespace cusleuth::divergence
