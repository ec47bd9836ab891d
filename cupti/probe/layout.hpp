#pragma once

// What the probe's device code and the host share. nvcc compiles this too.
namespace cusleuth::probe {

using Word = unsigned long long;  // the type that the device's atomics take

// A stamped word has a launch's number above its value. Taking the maximum of two therefore prefers the later launch,
// and no counter ever has to be reset.
constexpr int stamp_shift = 48;
constexpr Word value_mask = (Word{1} << stamp_shift) - 1;
constexpr Word last_stamp = 0xffff;
constexpr Word largest_size = value_mask;  // stands for any larger one too

// One launch's use of the heap. All but the last are stamped. A minimum is kept as value_mask less the value.
struct Counts {
  Word calls;
  Word failures;
  Word smallest_failed;
  Word largest_failed;
  Word least_held;  // by anyone, at any of this launch's calls: what earlier kernels left
  Word most_held;
  Word failed_at;  // a program counter
};

struct Block {
  Word address;
  Word bytes;
};

constexpr int block_bits = 18;
constexpr unsigned block_window = 16;  // a block lies this near its hash, or is not tracked

// One for each context. free() is not told the size, so live blocks are kept here.
struct Heap {
  Word held;
  Block blocks[(1U << block_bits) + block_window];
};

// One for each kernel and launch stack. A launch's user data is the stamped address of its Site.
struct Site {
  Counts counts;
  Word announced;  // the stamp of the last launch that has published
  Heap* heap;
  Counts* published;  // in host memory, which outlives a fault but is slow, so only written once a call has failed
};

}  // namespace cusleuth::probe
