#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/state/fingerprints/fingerprint.hpp"

// What --record writes and --against reads. docs/comparing.md describes the file.
namespace cusleuth::records {

// The file's limits.
constexpr std::size_t most_text_bytes = 255;
constexpr std::size_t most_sightings = 255;
constexpr std::size_t most_places = 1 << 16;
constexpr std::size_t most_frame_bytes = 4 << 20;
constexpr std::uint64_t most_array_bytes = std::uint64_t{1} << 48;

struct Heading {
  std::string program;
  std::uint32_t rank = 0;
  std::uint32_t ranks = 1;
};

// A compute construct, a kernel or a library's function, by what another build of the program has too.
struct Place {
  enum class Kind : std::uint8_t { construct, kernel, graph, call };

  Kind kind = Kind::construct;
  std::string name;      // the kernel's or the function's, or that of the procedure around the construct
  std::string title;     // such as "the parallel loop"
  std::string position;  // such as "flow.f90:12"
  std::string text{};    // a construct's directive, or its first line

  // Digests of the source, or 0.
  std::uint64_t directive = 0;
  std::uint64_t body = 0;
};

// One array that an operation can reach.
struct Sighting {
  std::uint32_t array = 0;  // it lasts as long as the array
  std::string name;         // may be empty
  fingerprints::Shape shape;
  bool is_on_host = false;
  bool is_disturbed = false;  // other work may have been writing it, so the fingerprints prove nothing
  bool has_new_baseline = false;
  bool is_sequel = false;  // other members of the structures that the sighting before it has
  fingerprints::Shared before{};
  fingerprints::Shared after{};
};

struct Entry {
  enum class Kind : std::uint8_t {
    operation,
    settling,  // a second look at arrays that were disturbed
    threads,   // from here on, other threads have had work too
    end,
  };

  Kind kind = Kind::operation;
  std::uint32_t place = 0;
  std::vector<Sighting> sightings{};
};

}  // namespace cusleuth::records
