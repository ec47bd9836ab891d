#pragma once

#include <cstddef>
#include <cstdint>

// The memory that twins and the host share.
//
// A root is the pointer that an address is computed from: a parameter, a variable's address or a loaded pointer. A
// group is some accesses whose addresses are one base plus constants. A twin tests each group against the bounds of its
// root, and notes those that stray. It judges nothing, since code that did would cost each kernel too many registers.
namespace cusleuth::ptx {

// Twins compare these with a sign, so that empty bounds stay empty when a size is taken from the end.
struct Bounds {
  std::uint64_t start = 0;
  std::uint64_t end = 0;

  bool operator==(const Bounds&) const = default;
};

// The end of the bounds that hold any address.
constexpr std::int64_t no_end = INT64_MAX;

// A row has the Ranges of each of a twin's roots. One that all warps update would be very slow, so blocks take
// different rows. A root that has many values takes its row by its bounds instead, so that arrays stay apart.
struct RangeRows {
  std::uint32_t last = 0;   // one less than a power of two
  std::uint32_t bytes = 0;  // from one to the next
};

// Where a twin finds the bounds of the roots that it loads; or zeros, for one that loads none. A root that is an
// array's start may find it by start_hash(). Any other is searched for.
struct TableAddresses {
  std::uint64_t header = 0;  // a TableHeader
  std::uint64_t hashed = 0;  // 2^(32 - shift) Bounds
  std::uint64_t shift = 0;
};

// An exact launch also looks at each word that it touches, in two ways.
//
// Words that must not be read have a mark, which is a byte of value 1. A write clears it, and a read is noted.
// The touch log has some of the words that launches have touched, so that one can note a word that a rival has there.
struct ExactArguments {
  std::uint64_t sightings = 0;  // one for each group, all zeros; or 0 if the launch is not exact
  std::uint64_t directory = 0;  // a MarkPage for each remainder of a page's number; or 0
  std::uint64_t log = 0;        // the LogEntries; or 0
  std::uint64_t rivals = 0;     // bit i stands for the number that is less by i. Each greater number is a rival too
  std::uint64_t number = 0;
};

// A watched launch looks for races between its threads. The shadow has an entry for each of many elements, and a tag in
// each record tells whose it is, so it is never cleared.
struct WatchArguments {
  std::uint64_t shadow = 0;  // the ShadowEntries
  std::uint32_t index_bits = 0;
  std::uint32_t number = 0;  // among the watched launches
  std::uint64_t budget = 0;  // of accesses, for each warp
};

// A twin has one more parameter than its original: this, followed by the Bounds of each of its parameter roots.
struct TwinArguments {
  std::uint64_t records = 0;  // a RecordsHeader, and then a Record for each of the twin's groups
  TableAddresses table;
  std::uint64_t ranges = 0;  // the first row, all zeros; or 0 to collect none
  RangeRows rows;
  ExactArguments exact{};
  WatchArguments watch{};
  std::uint64_t progress = 0;  // where the first thread stores `finished` as it starts; or 0
  std::uint32_t finished = 0;
  std::uint32_t unused = 0;
};

// A constant array of 8-byte addresses in the twin's module.
constexpr const char* variables_symbol = "__cusleuth_variables";

// A root gets the last of the TableEntries whose `from` is not above it.
struct TableHeader {
  std::uint32_t entry_count = 0;  // at least 1; the first is from 0
  std::uint32_t unused = 0;
  std::uint64_t entries = 0;  // their address
  Bounds everything;          // for a root in shared or local memory
};

struct TableEntry {
  Bounds bounds;  // empty where no array is
  std::uint64_t from = 0;
  std::uint64_t under = 0;  // another TableHeader, whose entries are to be searched instead; or 0
};

constexpr std::uint32_t hash_factor = 0x9e3779b1;

constexpr std::uint32_t start_hash(std::uint64_t start, std::uint32_t shift) {
  return static_cast<std::uint32_t>(start >> 3) * hash_factor >> shift;
}

// A group's strays in one launch. It starts as zeros. Each least value is stored inverted, so that all only grow.
struct Record {
  enum Posting : std::uint32_t { not_begun, begun, done };

  std::uint32_t posting = not_begun;
  std::uint32_t count = 0;            // of strays, until it passes `most_counted`
  std::uint64_t inverted_lowest = 0;  // these two are bases with the top bit flipped, to order them with a sign
  std::uint64_t highest = 0;
  std::uint64_t inverted_thread = 0;  // the least: its block's number times 1,024, plus its number in the block
};

constexpr std::uint32_t most_counted = 1 << 20;

// A group's first stray, or the first of what a probe has met. It lies in pinned memory, which outlives a fault.
struct Post {
  std::uint64_t root = 0;  // in shared memory, the size of the bounds. A probe's is a NonFinite or an Accessor
  std::uint64_t base = 0;  // a generic address; for a stray in shared memory, the offset from the bounds' start
  std::uint64_t thread = 0;
  std::uint32_t is_filled = 0;
  std::uint32_t order = 0;  // among the probes' posts, in time
};

// Each flag is set after a Post has been filled.
struct PostsHeader {
  std::uint32_t has_strays = 0;
  std::uint32_t has_probed = 0;
  std::uint32_t is_cut_short = 0;  // a warp of a watched launch has spent its budget
  std::uint32_t unused[5]{};
};

struct RecordsHeader {
  std::uint64_t posts = 0;   // a PostsHeader, and then a Post for each group
  std::uint32_t probed = 0;  // how many posts the probes have begun
  std::uint32_t unused[5]{};
};
static_assert(sizeof(Record) == 32 && sizeof(RecordsHeader) == 32 && sizeof(Post) == 32 && sizeof(PostsHeader) == 32);

// A probe is a test at one instruction. It has some records among the groups', by these distances from its first.
enum OutletRecord : std::uint32_t { made_here, nan_passed_on, infinity_passed_on, outlet_records };
enum WatchRecord : std::uint32_t { meets_writer, meets_reader, agrees_with_writer, watch_records };

// What a thread knows of a NaN or an infinity that it is about to store.
struct NonFinite {
  static constexpr std::uint32_t hazard_bits = 26;        // one for each hazard that has struck, or for several
  static constexpr std::uint32_t is_positive = 1U << 26;  // these two for an infinity
  static constexpr std::uint32_t is_negative = 1U << 27;
  static constexpr std::uint32_t may_be_copy = 1U << 28;  // one was loaded that the thread may store unchanged
  static constexpr std::uint32_t scalar_was_loaded = 1U << 29;
  static constexpr std::uint32_t was_loaded = 1U << 30;  // the thread has taken in such a value
  static constexpr std::uint32_t is_nan = 1U << 31;
};

// Who has touched an element, and when. A phase counts barriers. It stops at its most, and then orders everything.
struct Accessor {
  static constexpr int phase_bits = 11;
  static constexpr int probe_bits = 14;
  static constexpr int probe_shift = 2 * phase_bits;  // above the block's phase and the warp's
  static constexpr int thread_shift = probe_shift + probe_bits;
  static constexpr std::uint32_t most_phase = (1 << phase_bits) - 1;

  std::uint64_t bits = 0;

  [[nodiscard]] std::uint32_t record() const { return (bits >> probe_shift) % (1 << probe_bits); }

  // Only its low bits are kept, so this gives the nearest that has them.
  [[nodiscard]] std::uint64_t thread_near(std::uint64_t other) const {
    return other + (static_cast<std::int64_t>((bits >> thread_shift << thread_shift) - (other << thread_shift)) >>
                    thread_shift);
  }
};

// The key has the element's tag, and hashes of the stored value and of the thread.
struct ShadowRecord {
  std::uint64_t key = 0;
  Accessor by;
};

// With two readers, one is not the thread that writes next.
struct ShadowEntry {
  ShadowRecord writer;
  ShadowRecord readers[2];
};

// Bytes that were touched, strays included. Zeros are empty.
struct Range {
  std::uint64_t inverted_start = 0;
  std::uint64_t end = 0;
};

struct Ranges {
  Range read;
  Range written;
};

constexpr std::uint32_t marked_word = 4;  // the bytes that share a mark
constexpr int marked_page_bits = 21;
constexpr std::uint32_t directory_pages = 1 << 16;

struct MarkPage {
  std::uint64_t page = 0;  // its address, shifted by marked_page_bits
  std::uint64_t marks = 0;
};

struct LogTouch {
  std::uint32_t key = 0;
  std::uint32_t number = 0;
};

struct LogEntry {
  LogTouch written;
  LogTouch read;
};

constexpr int log_index_bits = 21;
constexpr std::uint32_t log_entries = 1 << log_index_bits;

// These two together tell an address from every other.
constexpr std::uint32_t log_index(std::uint64_t address) {
  const std::uint64_t word = address / marked_word;
  return (static_cast<std::uint32_t>(word >> log_index_bits) * hash_factor + word) % log_entries;
}
constexpr std::uint32_t log_key(std::uint64_t address) {
  const auto upper = static_cast<std::uint32_t>(address / marked_word >> log_index_bits);
  return (log_index(address) * hash_factor ^ upper ^ static_cast<std::uint32_t>(address) << 30) * hash_factor;
}

// A read of marked words. The greatest is kept: one whose words are all marked, and of those the lowest.
struct MarkedRead {
  static constexpr int site_bits = 10;
  static constexpr std::uint64_t address_mask = (std::uint64_t{1} << 52) - 1;
  static constexpr std::uint64_t whole = std::uint64_t{1} << 62;

  std::uint64_t code = 0;  // or 0, for none

  [[nodiscard]] bool is_whole() const { return (code & whole) != 0; }
  [[nodiscard]] std::uint64_t address() const { return ~code >> site_bits & address_mask; }
  [[nodiscard]] std::uint32_t site() const { return code % (1 << site_bits); }
};

// What one group has met in an exact launch.
struct Sighting {
  MarkedRead marked;
  std::uint32_t rival = 0;  // the first whose word it shared, with one of the two writing; or 0
  std::uint32_t site = 0;
  std::uint64_t shared = 0;
  std::uint64_t unused = 0;
};
static_assert(sizeof(Sighting) == sizeof(Ranges));

}  // namespace cusleuth::ptx
