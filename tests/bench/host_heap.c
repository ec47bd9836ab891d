// Prints the nanoseconds of a malloc with its free, for sizes in several ranges. standins.py runs it.
// A shared core changes its speed by more than the hooks cost, so batches that go straight to glibc take turns with
// them.
#include <stdio.h>
#include <stdlib.h>

#include "timing.h"

enum { live = 64, sizes = 4096, pairs = 1 << 15, rounds = 101 };

// NOLINTBEGIN(bugprone-reserved-identifier)
void* __libc_malloc(size_t);
void __libc_free(void*);
// NOLINTEND(bugprone-reserved-identifier)

// With `held` blocks alive, each pair replaces the oldest. Both sides run this same code.
static __attribute__((noinline)) double time_pairs(const size_t* bytes, int held, void* (*allocate)(size_t),
                                                   void (*release)(void*)) {
  void* volatile blocks[live] = {0};
  const double start = nanoseconds();
  for (int i = 0; i < pairs; ++i) {
    release(blocks[i & (held - 1)]);
    blocks[i & (held - 1)] = allocate(bytes[i % sizes]);
  }
  const double each = (nanoseconds() - start) / pairs;
  for (int i = 0; i < held; ++i) release(blocks[i]);
  return each;
}

// The sizes are even in their logarithm.
static void measure(const char* name, size_t least, size_t most, int held) {
  static size_t bytes[sizes];
  uint64_t state = 1;
  for (int i = 0; i < sizes; ++i) {
    size_t from = least;
    for (uint32_t doublings = next_random(&state) % (__builtin_ctzl(most / least)); doublings > 0; --doublings)
      from *= 2;
    bytes[i] = from + next_random(&state) % from;
  }
  double native[rounds], ratios[rounds];
  for (int round = 0; round < rounds; ++round) {
    native[round] = time_pairs(bytes, held, __libc_malloc, __libc_free);
    ratios[round] = time_pairs(bytes, held, malloc, free) / native[round];
  }
  const double alone = median(native, rounds);
  printf("native-%s %f\n%s %f\n", name, alone, name, alone * median(ratios, rounds));
}

int main(void) {
  measure("small", 8, 256, live);
  measure("cached", 256, 1024, live);
  measure("large", 1024, 1 << 17, live);
  measure("mixed", 8, 1 << 17, live);
  measure("small-at-once", 8, 256, 1);
  measure("cached-at-once", 256, 1024, 1);
  measure("large-at-once", 1024, 1 << 17, 1);
  return 0;
}
