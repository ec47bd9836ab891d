// Device code that the Sanitizer API runs after each malloc and before each free in a patched module.
#include <sanitizer_patching.h>

#include "cupti/probe/layout.hpp"

using namespace cusleuth::probe;

namespace {

__device__ __forceinline__ Word current(const Word& word) { return *static_cast<const volatile Word*>(&word); }

__device__ __forceinline__ Site* site_of(void* user_data) {
  return reinterpret_cast<Site*>(reinterpret_cast<Word>(user_data) & value_mask);
}

__device__ __forceinline__ Block* window_of(Heap& heap, Word address) {
  return heap.blocks + (address * 0x9e3779b97f4a7c15ULL >> (64 - block_bits));
}

__device__ __forceinline__ Word add(Word& counter, Word stamp, Word amount) {
  if (current(counter) < stamp) atomicMax(&counter, stamp);
  return atomicAdd(&counter, amount) + amount;
}

__device__ __forceinline__ void raise_to(Word& word, Word value) {
  if (current(word) < value) atomicMax(&word, value);
}

__device__ __forceinline__ void remember(Heap& heap, Word address, Word bytes) {
  Block* window = window_of(heap, address);
#pragma unroll 1
  for (Block* block = window; block != window + block_window; block++) {
    if (atomicCAS(&block->address, 0, address) != 0) continue;
    atomicExch(&block->bytes, bytes);
    atomicAdd(&heap.held, bytes);
    return;
  }
}

// `failures` goes last, since the host takes it as the sign that the rest is there.
__device__ __forceinline__ void publish(const Counts& counts, Counts& published) {
  atomicMax(&published.calls, current(counts.calls));
  atomicMax(&published.smallest_failed, current(counts.smallest_failed));
  atomicMax(&published.largest_failed, current(counts.largest_failed));
  atomicMax(&published.least_held, current(counts.least_held));
  atomicMax(&published.most_held, current(counts.most_held));
  atomicExch(&published.failed_at, current(counts.failed_at));
  __threadfence_system();
  atomicMax(&published.failures, current(counts.failures));
  __threadfence_system();
}

}  // namespace

extern "C" __device__ __noinline__ SanitizerPatchResult cusleuth_after_malloc(void* user_data, uint64_t pc, void* block,
                                                                              uint64_t requested) {
  Site* site = site_of(user_data);
  if (site == nullptr || requested == 0) return SANITIZER_PATCH_SUCCESS;
  const Word stamp = reinterpret_cast<Word>(user_data) & ~value_mask;
  const Word bytes = requested < largest_size ? requested : largest_size;
  Counts& counts = site->counts;

  raise_to(counts.least_held, stamp | (value_mask - current(site->heap->held)));
  __threadfence();
  if (block != nullptr) {
    remember(*site->heap, reinterpret_cast<Word>(block), bytes);
  } else {
    raise_to(counts.smallest_failed, stamp | (value_mask - bytes));
    raise_to(counts.largest_failed, stamp | bytes);
    atomicExch(&counts.failed_at, pc);
    add(counts.failures, stamp, 1);
  }
  raise_to(counts.most_held, stamp | current(site->heap->held));
  __threadfence();
  const Word calls = add(counts.calls, stamp, 1);
  __threadfence();
  if (current(counts.failures) <= stamp) return SANITIZER_PATCH_SUCCESS;

  // Of many threads at once, the last speaks for all. But none may go on to fault before one has spoken.
  if (calls == current(counts.calls) || current(site->announced) < stamp) {
    publish(counts, *site->published);
    raise_to(site->announced, stamp);
  }
  return SANITIZER_PATCH_SUCCESS;
}

extern "C" __device__ __noinline__ SanitizerPatchResult cusleuth_before_free(void* user_data, uint64_t, void* freed) {
  Site* site = site_of(user_data);
  const Word address = reinterpret_cast<Word>(freed);
  if (site == nullptr || address == 0) return SANITIZER_PATCH_SUCCESS;
  Block* window = window_of(*site->heap, address);
#pragma unroll 1
  for (Block* block = window; block != window + block_window; block++) {
    if (current(block->address) != address) continue;
    const Word bytes = current(block->bytes);
    if (atomicCAS(&block->address, address, 0) == address) atomicAdd(&site->heap->held, -bytes);
    break;
  }
  return SANITIZER_PATCH_SUCCESS;
}
