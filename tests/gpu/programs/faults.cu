// Kernels that bring the context down. Each dawdles first, so that the launches behind it are sure to be accepted.
#include <cassert>
#include <vector>

#include "scenario.hpp"

struct View {
  long long count;
  int* data;
};

__device__ void dawdle() {
  for (const long long start = clock64(); clock64() - start < 400000000;) continue;
}

__global__ void harmless(int* out) { out[0] = 1; }

__global__ void scatter(int* out, long long stride) {
  dawdle();
  out[threadIdx.x * stride] = 1;
}

__global__ void fill_view(View view) {
  dawdle();
  view.data[0] = 1;
}

__global__ void insist(int value) { assert(value == 0); }

__device__ __noinline__ int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 64];
}

__global__ void recurse(int* out, int depth) { *out = descend(depth); }

constexpr long long wild_stride = 1LL << 32;

// Loading a kernel can wait for the device, which would bring the fault forward.
int* warm_up() {
  int* out = device_array<int>(64);
  harmless<<<1, 1>>>(out);
  scatter<<<1, 1>>>(out, 1);
  fill_view<<<1, 1>>>({1, out});
  cudaDeviceSynchronize();
  return out;
}

void surfaces_late() {
  int* out = warm_up();
  int host[64];
  scatter<<<1, 64>>>(out, wild_stride);  // @surfaces-late
  std::printf("copy %d\n", cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
  std::printf("free %d\n", cudaFree(out));
  wait_and_print();
}

void among_others() {
  int* out = warm_up();
  harmless<<<1, 1>>>(out);               // @first-of-them
  scatter<<<1, 64>>>(out, wild_stride);  // @among-others
  harmless<<<1, 1>>>(out);               // @last-of-them
  wait_and_print();
}

void other_stream_finished() {
  int* out = warm_up();
  cudaStream_t slow = new_stream(), waited = new_stream(), marked = new_stream();
  cudaEvent_t event;
  cudaEventCreate(&event);
  scatter<<<1, 64, 0, slow>>>(out, wild_stride);  // @other-stream
  harmless<<<1, 1, 0, waited>>>(out);
  harmless<<<1, 1, 0, marked>>>(out);
  cudaEventRecord(event, marked);
  cudaStreamSynchronize(waited);
  cudaEventSynchronize(event);
  wait_and_print();
}

void host_pointer_in_struct() {
  int* out = warm_up();
  std::vector<int> host(64);
  fill_view<<<1, 1>>>({64, host.data()});  // @in-struct
  harmless<<<1, 1>>>(out);                 // @after-struct
  wait_and_print();
}

void host_pointer() {
  int* out = warm_up();
  std::vector<int> host(64);
  harmless<<<1, 1>>>(out);
  scatter<<<1, 64>>>(host.data(), 1);  // @fault-by-pointer
  harmless<<<1, 1>>>(out);
  wait_and_print();
}

void assertion_among_others() {
  insist<<<1, 1>>>(0);
  int* out = warm_up();
  scatter<<<1, 1>>>(out, 1);
  insist<<<1, 1>>>(1);  // @sole-assertion
  harmless<<<1, 1>>>(out);
  wait_and_print();
}

void long_queue() {
  insist<<<1, 1>>>(0);
  int* out = warm_up();
  cudaStream_t stream = new_stream(), follower = new_stream();
  cudaEvent_t event;
  cudaEventCreate(&event);
  for (int i = 1; i <= 3000; i++) {
    insist<<<1, 1, 0, stream>>>(i == 2000);  // @long-queue
    insist<<<1, 1, 0, stream>>>(0);
    if (i % 100 != 0) continue;
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(follower, event);
    if (i >= 2000) insist<<<1, 1, 0, follower>>>(0);
  }
  harmless<<<1, 1, 0, stream>>>(out);
  wait_and_print();
}

// The second launch is allowed to start before the first ends.
void early_start() {
  int* out = warm_up();
  cudaLaunchAttribute early{cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{1, 1, 0, new_stream(), &early, 1};
  scatter<<<1, 64, 0, config.stream>>>(out, wild_stride);  // @early-start
  cudaLaunchKernelEx(&config, harmless, out);
  wait_and_print();
}

void recursion(int depth) {
  recurse<<<1, 1>>>(device_array<int>(1), depth);  // @recursion
  wait_and_print();
}

void assertion() {
  insist<<<1, 1>>>(1);  // @assertion
  wait_and_print();
}

void in_graph() {
  int* out = warm_up();
  cudaStream_t stream = new_stream();
  cudaGraphExec_t executable = capture(stream, [&] { scatter<<<1, 64, 0, stream>>>(out, wild_stride); });
  cudaGraphLaunch(executable, stream);  // @in-graph
  wait_and_print();
}

int main(int argc, char** argv) {
  return run_scenario(argc, argv,
                      {{"surfaces-late", surfaces_late},
                       {"among-others", among_others},
                       {"other-stream", other_stream_finished},
                       {"in-struct", host_pointer_in_struct},
                       {"deep-recursion", [] { recursion(10000); }},
                       {"shallow-recursion", [] { recursion(1); }},
                       {"host-pointer", host_pointer},
                       {"assertion", assertion},
                       {"assertion-among-others", assertion_among_others},
                       {"long-queue", long_queue},
                       {"early-start", early_start},
                       {"in-graph", in_graph}});
}
