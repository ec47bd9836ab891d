#include "core/checks/divergence/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

namespace cusleuth::divergence {
namespace {

using records::Entry;
using records::Place;

// By name where both have one, and the rest in their order. Gives how many have found a partner.
std::size_t pair_arrays(std::span<ArrayUse> uses, const Entry& theirs) {
  std::bitset<records::most_sightings> taken;
  const bool are_as_many = uses.size() == theirs.sightings.size();
  const auto pair_if = [&](const auto& fits) {
    for (std::size_t i = 0; i < uses.size(); ++i) {
      for (std::size_t k = 0; k < theirs.sightings.size() && !uses[i].theirs; ++k) {
        const records::Sighting& other = theirs.sightings[k];
        if (taken[k] || other.shape.bytes != uses[i].array->shape.bytes ||
            !fits(uses[i].label->name, other.name, i == k))
          continue;
        taken[k] = true;
        uses[i].theirs = k;
      }
    }
  };
  pair_if([](const std::string& name, const std::string& other, bool) { return !name.empty() && name == other; });
  pair_if([&](const std::string&, const std::string&, bool is_same_place) { return are_as_many && is_same_place; });
  return taken.count();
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
  const auto known = places_.find(&site);
  const bool is_new = known == places_.end() && !sites_.contains(theirs.place);
  const Place& place = decoder_->place(theirs.place);
  // A build that inlines or clones a procedure has several sites for one text.
  const bool is_same_text = site.place.name == place.name && site.place.body == place.body && place.body != 0;
  const bool is_alike = is_new
                            ? are_alike(site.place, place, paired == uses.size() && paired == theirs.sightings.size())
                            : (known != places_.end() && known->second == theirs.place) || is_same_text;
  if (!is_alike) return std::nullopt;
  std::string other_size = other_size_among(uses, theirs);
  const auto is_paired_array = [](const ArrayUse& use) { return use.theirs && use.array->shape.bytes > 16; };
  if (!other_size.empty() && std::ranges::none_of(uses, is_paired_array)) {
    other_size_ = std::move(other_size);
    return std::nullopt;
  }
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
