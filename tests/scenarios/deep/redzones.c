// env for all: CUSLEUTH_DEEP=all
#include <cuda.h>

#include "streams.h"

// needs: stand-ins
SCENARIO(one_past_the_end) {
  char* block = device_block(440);
  // expect: out-of-bounds [] kernel\ fill\ wrote\ past 440 4\ bytes found\ by\ cudaDeviceSynchronize
  LAUNCH_WRITER("fill", NULL, block, block + PICK(440, 436), 4);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(block));
}

// needs: stand-ins
SCENARIO(one_before_the_start) {
  char* block = device_block(bytes);
  // expect: out-of-bounds [] kernel\ shift\ wrote\ before offset\ -8
  LAUNCH_WRITER("shift", NULL, block, block - PICK(8, 0), 8);
  SHOW(cudaMemcpy(host, zeros(1), 1, cudaMemcpyDeviceToHost));
}

// needs: stand-ins
SCENARIO(found_at_the_free) {
  char* block = device_block(4 << 20);
  // expect: out-of-bounds [] 4194304 or\ more found\ by\ cudaFree
  LAUNCH_WRITER("fill", new_stream(), block, block + PICK(4 << 20, 0), 512);
  SHOW(cudaFree(block));
}

// needs: stand-ins
// env: SIM_DEVICES=2
SCENARIO(found_at_a_free_from_another_device) {
  SHOW(cudaSetDevice(1));
  char* block = device_block(440);
  // expect: out-of-bounds [] 440 found\ by\ cudaFree
  LAUNCH_WRITER("fill", NULL, block, block + PICK(440, 436), 4);
  SHOW(cudaSetDevice(0));
  SHOW(cudaFree(block));
}

// No hook sees it. It is weak, so that the program still starts on a GPU.
__attribute__((weak)) cudaError_t stand_in_cudaMalloc(void** block, size_t size);

// needs: stand-ins
SCENARIO(static_runtime) {
  SHOW(cudaFree(NULL));
  char* block = NULL;
  SHOW(stand_in_cudaMalloc((void**)&block, 512));
  // expect: out-of-bounds [] 512 allocated\ by\ cudaMalloc
  LAUNCH_WRITER("fill", NULL, block, block + PICK(512, 511), 1);
  SHOW(cuStreamSynchronize(NULL));
}

// needs: stand-ins
SCENARIO(stream_ordered_block) {
  cudaStream_t stream = new_stream();
  char* block = pooled_block(100, stream);
  // expect: out-of-bounds [] 100 found\ by\ cudaFreeAsync
  LAUNCH_WRITER("fill", stream, block, block + PICK(100, 0), 1);
  SHOW(cudaFreeAsync(block, stream));
}

SCENARIO(managed_block_is_attached_whole) {
  cudaStream_t stream = new_stream();
  SHOW(cudaStreamAttachMemAsync(stream, managed_block(bytes), bytes, cudaMemAttachSingle));
  SHOW(cudaStreamSynchronize(stream));
}

// needs: stand-ins
SCENARIO(kernel_outlasts_a_wait_for_another_stream) {
  char* block = device_block(100);
  cudaStream_t slow = new_stream(), quick = new_stream();
  // expect: out-of-bounds [] kernel\ late 100 found\ by\ cudaStreamSynchronize
  LAUNCH(slow_kernel_that_writes("late", block + PICK(100, 99), 1), slow, block);
  SHOW(cudaStreamSynchronize(quick));
  SHOW(cudaStreamSynchronize(slow));
}

// To pad the large block would take a free, which waits for a kernel that may be waiting for the host.
// needs: stand-ins
// env: CUSLEUTH_DEEP=redzones
SCENARIO(allocation_frees_nothing_while_a_kernel_runs) {
  size_t before = 0, after = 0, total = 0;
  SHOW(cudaMemGetInfo(&before, &total));
  LAUNCH(slow_kernel_that_writes("spin", NULL, 0), non_blocking_stream(), NULL);
  char *small = device_block(2 << 20), *large = device_block(1 << 30);
  size_t large_bytes = 0;
  SHOW(cuMemGetAddressRange(NULL, &large_bytes, (CUdeviceptr)large));
  SHOW(large_bytes != 1 << 30);
  SHOW(cudaFree(small) + cudaFree(large) + cudaMemGetInfo(&after, &total));
  SHOW(after < before);
}

// needs: stand-ins
SCENARIO(only_launches_that_had_the_block_are_named) {
  char *block = device_block(64), *other = device_block(64);
  LAUNCH_WRITER("long_ago", NULL, block, block, 1);
  SHOW(cudaDeviceSynchronize());
  LAUNCH_WRITER("first", NULL, block, block + PICK(64, 0), 1);
  // expect: out-of-bounds [] kernel\ second\ or or\ kernel\ first --sync
  LAUNCH_WRITER("second", NULL, block + 8, block, 1);
  LAUNCH_WRITER("elsewhere", NULL, other, other, 1);
  SHOW(cudaDeviceSynchronize());
}

// needs: stand-ins
// env: CUSLEUTH_SYNC=1
SCENARIO(sync_names_the_one_launch) {
  char* block = device_block(64);
  // expect: out-of-bounds [] kernel\ first\ wrote
  LAUNCH_WRITER("first", NULL, block, block + PICK(64, 0), 1);
  LAUNCH_WRITER("second", NULL, block, block, 1);
}

// needs: stand-ins
SCENARIO(address_reaches_the_kernel_through_a_table) {
  char *table = device_block(64), *block = device_block(200);
  // expect: out-of-bounds [] 200 among\ its\ arguments
  LAUNCH_WRITER("gather", NULL, table, block + PICK(200, 0), 1);
  SHOW(cudaDeviceSynchronize());
}

// undefined
SCENARIO(copy_that_overruns_is_reported_once) {
  char* block = device_block(100);
  // expect: out-of-bounds [dst] 100 108
  cudaMemcpy(block, host, PICK(108, 100), cudaMemcpyHostToDevice);
  SHOW(cudaFree(block));
}

static void use_blocks_of_many_sizes(void) {
  for (size_t size = 1; size < 8 << 20; size = size * 3 + 1) {
    char* block = device_block(size);
    CUdeviceptr base = 0;
    cudaIpcMemHandle_t shared;
    SHOW((uintptr_t)block % 512 + cuMemGetAddressRange(&base, NULL, (CUdeviceptr)block));
    SHOW(base != (CUdeviceptr)block);
    SHOW(cudaMemset(block, 1, size) + cudaIpcGetMemHandle(&shared, block));
    SHOW(size % 2 == 0 ? (int)cudaFree(block) : (int)cuMemFree(base));
  }
}

SCENARIO(blocks_look_as_they_would) { use_blocks_of_many_sizes(); }

// A real GPU's free memory moves with every other process on it.
// needs: stand-ins
SCENARIO(freed_blocks_leave_nothing_behind) {
  size_t free_before = 0, free_after = 0, total = 0;
  SHOW(cudaFree(zeros(1)) + cudaMemGetInfo(&free_before, &total));
  use_blocks_of_many_sizes();
  SHOW(cudaMemGetInfo(&free_after, &total));
  SHOW(free_after < free_before);
}

// needs: stand-ins
// env: CUSLEUTH_DEEP=redzones
SCENARIO(no_room_for_a_second_block) {
  size_t room = 0, total = 0;
  SHOW(cudaMemGetInfo(&room, &total));
  SHOW(cudaFree(managed_block(1)) + cudaFree(device_block(room / 4 * 3)));
}

// Holding it twice, even for a moment, could make another thread's allocation fail.
// needs: stand-ins
// env: CUSLEUTH_DEEP=redzones
SCENARIO(large_share_of_the_memory_stays_unpadded) {
  size_t room = 0, total = 0, granted = 0;
  SHOW(cudaMemGetInfo(&room, &total));
  const size_t asked = room / 3 / 512 * 512;
  CUdeviceptr start = 0;
  SHOW(cuMemGetAddressRange(&start, &granted, (CUdeviceptr)device_block(asked)));
  SHOW(granted != asked);
}

// needs: stand-ins
SCENARIO(reset_ends_the_zones) {
  char* block = device_block(100);
  LAUNCH_WRITER("fill", NULL, block, block, 100);
  SHOW(cudaDeviceReset());
  block = device_block(4096);
  LAUNCH_WRITER("fill", NULL, block, block, 4096);
  SHOW(cudaDeviceSynchronize() + cudaFree(block));
}
