#include "core/state/records/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/base/text.hpp"

namespace cusleuth::records {
namespace {

using fingerprints::Fingerprint;
using fingerprints::Part;
using fingerprints::Shared;

static_assert(std::endian::native == std::endian::little);

// Those before them are an entry's kinds.
constexpr std::uint8_t place_frame = 16;
constexpr std::uint8_t heading_frame = 17;

constexpr std::size_t sums_words = std::tuple_size_v<fingerprints::SumsWords>;
using PartWords = std::array<std::uint64_t, 2 * sums_words>;

// Most parts' `written` is their `all`, so this makes it zeros, or turns it back. Only the other words are stored.
PartWords folded(PartWords words) {
  for (std::size_t i = 0; i < sums_words; ++i) words.at(sums_words + i) ^= words.at(i);
  return words;
}

class FrameWriter {
 public:
  FrameWriter(std::string& bytes, std::uint8_t kind) : bytes_(bytes), start_(bytes.size()) {
    put(FrameHead{});
    put(kind);
  }

  void seal() {
    const std::string_view body = std::string_view(bytes_).substr(start_ + sizeof(FrameHead));
    const FrameHead head{static_cast<std::uint32_t>(body.size()), checksum_of(body)};
    std::memcpy(&bytes_[start_], &head, sizeof head);
  }

  void put(const auto& value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }

  void put_text(std::string_view text) {
    text = text.substr(0, most_text_bytes);
    put(static_cast<std::uint8_t>(text.size()));
    bytes_ += text;
  }

  void put_fingerprint(const Fingerprint& fingerprint, const Fingerprint* last) {
    fingerprints::PartSet changed = 0;
    for (std::size_t i = 0; &fingerprint != last && i < fingerprint.parts.size(); ++i) {
      if (last == nullptr || std::bit_cast<PartWords>(fingerprint.parts[i]) != std::bit_cast<PartWords>(last->parts[i]))
        changed |= 1U << i;
    }
    put(static_cast<std::uint8_t>(fingerprint.has_baseline));
    put(changed);
    for (; changed != 0; changed &= changed - 1) {
      const PartWords words = folded(std::bit_cast<PartWords>(fingerprint.parts[std::countr_zero(changed)]));
      std::uint32_t stored = 0;
      for (std::size_t i = 0; i < words.size(); ++i) stored |= words.at(i) != 0 ? 1U << i : 0;
      put(stored);
      for (; stored != 0; stored &= stored - 1) put(words.at(std::countr_zero(stored)));
    }
  }

 private:
  std::string& bytes_;
  std::size_t start_;
};

// Past the frame's end it gives zeros, and is no longer sound.
class FrameReader {
 public:
  explicit FrameReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_sound() const { return is_sound_; }
  [[nodiscard]] bool is_done() const { return is_sound_ && rest_.empty(); }
  void require(bool condition) { is_sound_ &= condition; }

  template <typename Number>
  Number get() {
    Number value{};
    const std::string_view bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  template <typename Choice>
  Choice get_up_to(Choice last) {
    const auto value = get<std::uint8_t>();
    require(value <= static_cast<std::uint8_t>(last));
    return is_sound_ ? static_cast<Choice>(value) : last;
  }

  std::string get_text() { return std::string(take(get<std::uint8_t>())); }

  Shared get_fingerprint(std::uint32_t size, const Shared& last) {
    const bool has_baseline = get_up_to(true);
    auto changed = get<fingerprints::PartSet>();
    require(std::bit_width(changed) <= size && (last != nullptr || std::cmp_equal(std::popcount(changed), size)));
    if (!is_sound_ || (changed == 0 && has_baseline == last->has_baseline)) return last;
    Fingerprint fingerprint{last != nullptr ? last->parts : std::vector<Part>(size), has_baseline};
    for (; changed != 0; changed &= changed - 1) {
      PartWords words{};
      auto stored = get<std::uint32_t>();
      require(std::bit_width(stored) <= words.size());
      for (; is_sound_ && stored != 0; stored &= stored - 1) words.at(std::countr_zero(stored)) = get<std::uint64_t>();
      fingerprint.parts[std::countr_zero(changed)] = std::bit_cast<Part>(folded(words));
    }
    return std::make_shared<const Fingerprint>(std::move(fingerprint));
  }

 private:
  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    if (!is_sound_) return {};
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::string_view rest_;
  bool is_sound_ = true;
};

Place read_place(FrameReader& frame) {
  // A braced list is evaluated in order.
  return {frame.get_up_to(Place::Kind::call),
          frame.get_text(),
          frame.get_text(),
          frame.get_text(),
          frame.get_text(),
          frame.get<std::uint64_t>(),
          frame.get<std::uint64_t>()};
}

void read_sighting(FrameReader& frame, Sighting& sighting, RecentArrays& recent) {
  sighting.array = frame.get<std::uint32_t>();
  sighting.name = frame.get_text();
  sighting.shape = {frame.get<std::uint64_t>(), frame.get_up_to(fingerprints::Content::unknown_floats)};
  const auto flags = frame.get_up_to<std::uint8_t>(31);
  sighting.is_on_host = (flags & 1) != 0;
  sighting.is_disturbed = (flags & 2) != 0;
  sighting.has_new_baseline = (flags & 4) != 0;
  sighting.is_sequel = (flags & 8) != 0;
  fingerprints::Shape& shape = sighting.shape;
  frame.require(shape.bytes != 0 && shape.bytes <= most_array_bytes &&
                shape == shape_for(0, shape.bytes, shape.content));
  if ((flags & 16) != 0) {
    shape.members = frame.get<fingerprints::Members>();
    frame.require(shape.members.mask != 0 && shape.members.first < shape.members.period &&
                  shape.content < fingerprints::Content::unknown_words);
  }
  if (!frame.is_sound()) return;
  Shared& last = recent.last_of(sighting);
  sighting.before = frame.get_fingerprint(shape.size(), last);
  last = sighting.after = frame.get_fingerprint(shape.size(), sighting.before);
}

}  // namespace

// It goes by words, since a digest of each byte would take as long as a launch.
std::uint32_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof sum) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
    sum = std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  }
  return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

Shared& RecentArrays::last_of(const Sighting& sighting) {
  Recent& recent = recent_.at(sighting.array % recent_.size());
  if (recent.array != sighting.array || recent.shape != sighting.shape) recent = {sighting.array, sighting.shape, {}};
  return recent.last;
}

Encoder::Encoder(const Heading& heading) : bytes(fmt::format("{}{}\n", opening, format_version)) {
  FrameWriter frame(bytes, heading_frame);
  frame.put_text(heading.program);
  frame.put(heading.rank);
  frame.put(heading.ranks);
  frame.seal();
}

void Encoder::add(const Place& place) {
  FrameWriter frame(bytes, place_frame);
  frame.put(place.kind);
  for (const std::string* text : {&place.name, &place.title, &place.position, &place.text}) frame.put_text(*text);
  frame.put(place.directive);
  frame.put(place.body);
  frame.seal();
}

void Encoder::add(const Entry& entry) {
  FrameWriter frame(bytes, static_cast<std::uint8_t>(entry.kind));
  frame.put(entry.place);
  frame.put(static_cast<std::uint8_t>(entry.sightings.size()));
  for (const Sighting& sighting : entry.sightings) {
    frame.put(sighting.array);
    frame.put_text(sighting.name);
    frame.put(sighting.shape.bytes);
    frame.put(sighting.shape.content);
    frame.put(static_cast<std::uint8_t>((sighting.is_on_host ? 1 : 0) | (sighting.is_disturbed ? 2 : 0) |
                                        (sighting.has_new_baseline ? 4 : 0) | (sighting.is_sequel ? 8 : 0) |
                                        (sighting.shape.members.are_all() ? 0 : 16)));
    if (!sighting.shape.members.are_all()) frame.put(sighting.shape.members);
    Shared& last = recent_.last_of(sighting);
    frame.put_fingerprint(*sighting.before, last.get());
    frame.put_fingerprint(*sighting.after, sighting.before.get());
    last = sighting.after;
  }
  frame.seal();
}

Decoder::Decoder(Source source) : source_(std::move(source)) {
  constexpr std::size_t longest_line = 32;
  const std::string_view start = peek(longest_line);
  const std::string_view line = start.substr(0, start.find('\n'));
  const auto version = line.starts_with(opening)
                           ? parse_number<int>(line.substr(0, line.find('\r')).substr(opening.size()))
                           : std::nullopt;
  if (start.empty()) {
    objection_ = "is empty: the run with --record had no compute construct, kernel or library call, or did not start";
  } else if (opening.starts_with(start) || (version && line == start)) {
    objection_ = "is cut short before its first result";
  } else if (!version) {
    objection_ = "is no record; make one with --record";
  } else if (version != format_version) {
    objection_ =
        fmt::format("has format {}, and this cusleuth reads format {}; record it again", *version, format_version);
  } else if (line.ends_with('\r')) {
    objection_ = "was copied as text, which has changed its line ends; copy it as a binary file";
  } else {
    offset_ = line.size() + 1;
    FrameReader frame(next_frame().value_or(""));
    frame.require(frame.get<std::uint8_t>() == heading_frame);
    heading_ = {frame.get_text(), frame.get<std::uint32_t>(), frame.get<std::uint32_t>()};
    if (!frame.is_done()) objection_ = stop_ == Stop::cut ? "is cut short before its first result" : "is damaged";
  }
  if (!objection_.empty()) stop_ = Stop::damaged;
}

std::string_view Decoder::peek(std::size_t bytes) {
  constexpr std::size_t least_read = 256 << 10;
  if (offset_ + bytes > buffered_from_ + buffer_.size()) {
    buffer_ = source_(offset_, std::max(bytes, least_read));
    buffered_from_ = offset_;
  }
  return std::string_view(buffer_).substr(offset_ - buffered_from_, bytes);
}

std::optional<std::string_view> Decoder::next_frame() {
  FrameReader start(peek(sizeof(FrameHead)));
  const auto head = start.get<FrameHead>();
  const std::string_view whole = head.bytes <= most_frame_bytes ? peek(sizeof head + head.bytes) : "";
  if (!start.is_sound() || (head.bytes <= most_frame_bytes && whole.size() < sizeof head + head.bytes)) {
    stop_ = Stop::cut;
  } else if (whole.empty() || checksum_of(whole.substr(sizeof head)) != head.checksum) {
    stop_ = Stop::damaged;
  } else {
    offset_ += whole.size();
    return whole.substr(sizeof head);
  }
  return std::nullopt;
}

std::optional<Entry> Decoder::next() {
  while (stop_ == Stop::none) {
    const std::optional<std::string_view> bytes = next_frame();
    if (!bytes) break;
    FrameReader frame(*bytes);
    const auto kind = frame.get<std::uint8_t>();
    if (kind == place_frame && places_.size() < most_places) {
      places_.push_back(read_place(frame));
      if (!frame.is_done()) stop_ = Stop::damaged;
      continue;
    }
    frame.require(kind <= static_cast<std::uint8_t>(Entry::Kind::end));
    Entry entry{static_cast<Entry::Kind>(kind), frame.get<std::uint32_t>()};
    frame.require(entry.kind != Entry::Kind::operation || entry.place < places_.size());
    const auto count = frame.get<std::uint8_t>();
    static_assert(most_sightings == UINT8_MAX);
    for (int i = 0; i < count && frame.is_sound(); ++i) read_sighting(frame, entry.sightings.emplace_back(), recent_);
    if (frame.is_done() && entry.kind != Entry::Kind::end) return entry;
    stop_ = frame.is_done() ? Stop::ended : Stop::damaged;
  }
  return std::nullopt;
}

}  // namespace cusleuth::records
