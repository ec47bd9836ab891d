#include "core/checks/divergence/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

namespace cusleuth::divergence {
namespace {

using records::Entry;
using records::Place;

bool can_compare(const fingerprints::Shape& one, const fingerprints::Shape& other) {
  return one.members == other.members && (one.members.are_all() || one.content == other.content);
}

// By name where both have one, and the rest in their order. Gives how many have found a partner.
std::size_t pair_arrays(std::span<ArrayUse> uses, const Entry& theirs) {
  std::bitset<records::most_sightings> taken;
  const auto is_own_sequel = [](const ArrayUse& use) { return use.array->is_sequel; };
  const auto own_place = [&](std::size_t i) { return i - std::ranges::count_if(uses.first(i), is_own_sequel); };
  const auto their_place = [&](std::size_t k) {
    return k - std::ranges::count_if(std::span(theirs.sightings).first(k), &records::Sighting::is_sequel);
  };
  const auto pair_if = [&](const auto& fits) {
    for (std::size_t i = 0; i < uses.size(); ++i) {
      for (std::size_t k = 0; k < theirs.sightings.size() && !uses[i].theirs; ++k) {
        const records::Sighting& other = theirs.sightings[k];
        if (taken[k] || other.shape.bytes != uses[i].array->shape.bytes ||
            !can_compare(other.shape, uses[i].array->shape) || !fits(i, k))
          continue;
        taken[k] = true;
        uses[i].theirs = k;
      }
    }
  };
  pair_if([&](std::size_t i, std::size_t k) {
    return !uses[i].label->name.empty() && uses[i].label->name == theirs.sightings[k].name;
  });
  if (own_place(uses.size()) == their_place(theirs.sightings.size()))
    pair_if([&](std::size_t i, std::size_t k) { return own_place(i + 1) == their_place(k + 1); });
  return taken.count();
}

// One build may know a structure's members, and the other have other ones or none.
std::string other_layout_among(std::span<const ArrayUse> uses, const Entry& theirs) {
  for (const ArrayUse& use : uses) {
    const auto is_unlike = [&](const records::Sighting& other) {
      const std::string& name = use.label->name;
      return other.shape.bytes == use.array->shape.bytes && !can_compare(other.shape, use.array->shape) &&
             (name == other.name || name.empty() || other.name.empty());
    };
    if (!use.theirs && std::ranges::any_of(theirs.sightings, is_unlike))
      return fmt::format("the type of {} is not known to be the same in both runs",
                         use.label->name.empty() ? "an array" : use.label->name);
  }
  return "";
}

std::string other_size_among(std::span<const ArrayUse> uses, const Entry& theirs) {
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const std::string& name = uses[i].label->name;
    const auto named = std::ranges::find(theirs.sightings, name, &records::Sighting::name);
    const std::size_t k = name.empty() ? i : named - theirs.sightings.begin();
    if (name.empty() && uses.size() != theirs.sightings.size()) continue;
    if (uses[i].theirs || k >= theirs.sightings.size() || theirs.sightings[k].shape.bytes == uses[i].array->shape.bytes)
      continue;
    return fmt::format("{} has {} bytes here, and had {} there", name.empty() ? "an array" : name,
                       uses[i].array->shape.bytes, theirs.sightings[k].shape.bytes);
  }
  return "";
}

// Another build may have changed a construct's clauses, its loop or its procedure's name, but hardly two of them.
bool are_alike(const Place& ours, const Place& theirs, bool has_same_arrays) {
  if (ours.kind != theirs.kind) return false;
  if (ours.kind != Place::Kind::construct) return ours.name == theirs.name;
  const bool has_sources = ours.body != 0 && theirs.body != 0;
  if (has_sources && ours.body == theirs.body) return true;
  const bool is_in_same_procedure = ours.name == theirs.name || !has_sources;
  return has_same_arrays ? is_in_same_procedure
                         : ours.name == theirs.name && (ours.position == theirs.position ||
                                                        (has_sources && ours.directive == theirs.directive));
}

}  // namespace

const std::optional<Entry>& Reference::upcoming() {
  while (!upcoming_ && (upcoming_ = decoder_->next()) && upcoming_->kind == Entry::Kind::threads) upcoming_.reset();
  return upcoming_;
}

std::optional<Reference::Match> Reference::take(const Site& site, std::span<ArrayUse> uses) {
  constexpr std::size_t most_settlings = 256;
  while (upcoming() && upcoming_->kind != Entry::Kind::operation) upcoming_.reset();
  if (!upcoming_) return std::nullopt;
  const Entry& theirs = *upcoming_;
  const std::size_t paired = pair_arrays(uses, theirs);
  const std::string other_layout = other_layout_among(uses, theirs);
  const bool has_same_arrays = (paired == uses.size() && paired == theirs.sightings.size()) || !other_layout.empty();
  const auto known = places_.find(&site);
  const bool is_new = known == places_.end() && !sites_.contains(theirs.place);
  const Place& place = decoder_->place(theirs.place);
  // A build that inlines or clones a procedure has several sites for one text.
  const bool is_same_text = site.place.name == place.name && site.place.body == place.body && place.body != 0;
  const bool is_alike = is_new ? are_alike(site.place, place, has_same_arrays)
                               : (known != places_.end() && known->second == theirs.place) || is_same_text;
  if (!is_alike) return std::nullopt;
  std::string other_size = other_size_among(uses, theirs);
  const auto is_paired_array = [](const ArrayUse& use) { return use.theirs && use.array->shape.bytes > 16; };
  if (!other_size.empty() && std::ranges::none_of(uses, is_paired_array)) {
    other_size_ = std::move(other_size);
    return std::nullopt;
  }
  if (other_size.empty()) other_size = other_layout;
  places_[&site] = theirs.place;
  sites_[theirs.place] = &site;
  Match match{*std::exchange(upcoming_, std::nullopt), {}, std::move(other_size)};
  while (match.settlings.size() < most_settlings && upcoming() && upcoming_->kind == Entry::Kind::settling)
    match.settlings.push_back(*std::exchange(upcoming_, std::nullopt));
  return match;
}

std::optional<Parting> Reference::parting(const std::optional<Occurrence>& ours) {
  while (upcoming() && upcoming_->kind != Entry::Kind::operation) upcoming_.reset();
  if (!upcoming_ && !ours) return std::nullopt;
  Parting parting{ours, std::nullopt, nullptr, 0, decoder_->stop(), decoder_->offset(), other_size_};
  if (!upcoming_) return parting;
  parting.theirs = decoder_->place(upcoming_->place);
  if (const auto site = sites_.find(upcoming_->place); site != sites_.end()) {
    parting.their_site = site->second;
    parting.their_launches = site->second->launches;
  }
  return parting;
}

}  // namespace cusleuth::divergence
