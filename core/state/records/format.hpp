#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/state/records/record.hpp"

// A record as bytes: a line with the version, and then frames that each have their length and a checksum.
namespace cusleuth::records {

constexpr std::string_view opening = "cusleuth record ";
constexpr int format_version = 1;

// It comes before each frame's bytes.
struct FrameHead {
  std::uint32_t bytes;
  std::uint32_t checksum;
};

std::uint32_t checksum_of(std::string_view bytes);

// A fingerprint is stored by the parts that differ from the array's last. So both ends remember some arrays alike.
class RecentArrays {
 public:
  // Null unless it is that array's.
  fingerprints::Shared& last_of(const Sighting& sighting);

 private:
  struct Recent {
    std::uint32_t array = 0;
    fingerprints::Shape shape;
    fingerprints::Shared last;
  };

  std::array<Recent, 1024> recent_{};
};

class Encoder {
 public:
  explicit Encoder(const Heading& heading);

  // Places are numbered from 0, in this order. One must come before its first entry.
  void add(const Place& place);
  void add(const Entry& entry);

  // What has not been written yet. The caller empties it.
  std::string bytes;

 private:
  RecentArrays recent_;
};

// Any bytes at all may be given.
class Decoder {
 public:
  // Gives so many bytes from that offset on, or fewer at the end.
  using Source = std::function<std::string(std::uint64_t offset, std::size_t bytes)>;

  enum class Stop : std::uint8_t { none, ended, cut, damaged };

  explicit Decoder(Source source);

  // Why this is no record that can be used, to follow its name. Empty if it is one.
  [[nodiscard]] const std::string& objection() const { return objection_; }
  [[nodiscard]] const Heading& heading() const { return heading_; }

  // Nothing once it has stopped.
  std::optional<Entry> next();
  [[nodiscard]] Stop stop() const { return stop_; }
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

  // Each of an operation's entry is there.
  [[nodiscard]] const Place& place(std::uint32_t number) const { return places_[number]; }

 private:
  std::string_view peek(std::size_t bytes);
  std::optional<std::string_view> next_frame();

  Source source_;
  std::string buffer_;
  std::uint64_t buffered_from_ = 0;
  std::uint64_t offset_ = 0;
  Stop stop_ = Stop::none;
  std::string objection_;
  Heading heading_;
  std::deque<Place> places_;
  RecentArrays recent_;
};

}  // namespace cusleuth::records
