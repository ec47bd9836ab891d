// Waits for a kernel that stands for a hang. It ends by itself after a second and a half.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "scenario.hpp"

__device__ unsigned long long nanoseconds() {
  unsigned long long time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

__global__ void prepare(int* out) { out[0] = 1; }

__global__ void settle(int* out, int milliseconds) {
  for (const unsigned long long start = nanoseconds(); nanoseconds() - start < milliseconds * 1000000ULL;) continue;
  out[0] = 2;
}

__global__ void finish(int* out) { out[0] = 3; }

constexpr int for_ever = 1500;

void first() {
  settle<<<1, 1>>>(device_array<int>(1), for_ever);  // @first-hangs
  wait_and_print();
}

void queue() {
  int* out = device_array<int>(1);
  int result = 0;
  // Loading a kernel would wait for the one that is running.
  finish<<<1, 1>>>(out);
  prepare<<<1, 1>>>(out);
  settle<<<1, 1>>>(out, for_ever);  // @hangs-in-queue
  for (int i = 0; i < 3; i++) finish<<<1, 1>>>(out);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%d\n", result);
}

void behind_event() {
  int* out = device_array<int>(1);
  cudaStream_t one = new_stream();
  cudaStream_t other = new_stream();
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  finish<<<1, 1, 0, other>>>(out);
  settle<<<1, 1, 0, one>>>(out, for_ever);  // @hangs-before-event
  cudaEventRecord(event, one);
  cudaStreamWaitEvent(other, event);
  finish<<<1, 1, 0, other>>>(out);
  cudaStreamSynchronize(other);
}

void in_graph() {
  int* out = device_array<int>(1);
  cudaStream_t stream = new_stream();
  cudaGraphExec_t executable = capture(stream, [&] { settle<<<1, 1, 0, stream>>>(out, for_ever); });
  cudaGraphLaunch(executable, stream);  // @hangs-in-graph
  while (cudaStreamQuery(stream) == cudaErrorNotReady) continue;
}

void short_waits() {
  int* out = device_array<int>(1);
  for (int i = 0; i < 50; i++) {
    settle<<<1, 1>>>(out, 20);
    cudaDeviceSynchronize();
  }
}

// The work runs in a child, whose end the parent prints.
void signalled(void (*handler)(int), bool in_thread) {
  if (fork() != 0) {
    int status = 0;
    wait(&status);
    std::printf("ended with %d\n", status);
    std::exit(0);
  }
  int* out = device_array<int>(1);
  std::signal(SIGTERM, handler);
  std::thread([] { usleep(500000), kill(getpid(), SIGTERM); }).detach();
  const auto work = [&] {
    settle<<<1, 1>>>(out, for_ever);  // @killed-in
    wait_and_print();
  };
  in_thread ? std::thread(work).join() : work();
}

int main(int argc, char** argv) {
  return run_scenario(argc, argv,
                      {{"first", first},
                       {"queue", queue},
                       {"behind-event", behind_event},
                       {"in-graph", in_graph},
                       {"short-waits", short_waits},
                       {"killed", [] { signalled(SIG_DFL, false); }},
                       {"killed-in-thread", [] { signalled(SIG_DFL, true); }},
                       {"handler-exits", [] { signalled([](int) { _exit(3); }, false); }},
                       {"handler-returns", [] { signalled([](int) {}, false); }}});
}
