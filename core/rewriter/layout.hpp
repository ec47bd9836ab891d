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

// A twin has one more parameter than its original: this, followed by the Bounds of each of its parameter roots.
struct TwinArguments {
  std::uint64_t records = 0;  // a RecordsHeader, and then a Record for each of the twin's groups
  TableAddresses table;
  std::uint64_t ranges = 0;  // the first row, all zeros; or 0 to collect none
  RangeRows rows;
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

// A group's first stray. It lies in pinned memory, which outlives a fault.
struct Post {
  std::uint64_t root = 0;  // in shared memory, the size of the bounds
  std::uint64_t base = 0;  // a generic address; in shared memory, the offset from the bounds' start, with a sign
  std::uint64_t thread = 0;
  std::uint32_t is_filled = 0;
  std::uint32_t unused = 0;
};

// A group's first stray sets `has_posts`, after it has filled its Post.
struct PostsHeader {
  std::uint32_t has_posts = 0;
  std::uint32_t unused[7]{};
};

struct RecordsHeader {
  std::uint64_t posts = 0;  // a PostsHeader, and then a Post for each group
  std::uint64_t unused[3]{};
};
static_assert(sizeof(Record) == 32 && sizeof(RecordsHeader) == 32 && sizeof(Post) == 32 && sizeof(PostsHeader) == 32);

// Bytes that were touched, strays included. Zeros are empty.
struct Range {
  std::uint64_t inverted_start = 0;
  std::uint64_t end = 0;
};

struct Ranges {
  Range read;
  Range written;
};

}  // namespace cusleuth::ptx
