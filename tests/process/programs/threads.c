// Usage: threads correct|faulty [fork]. Many threads use CUDA at once, while the first may fork.
#include <cuda_runtime_api.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { workers = 8, rounds = 500, forks = 20 };

static int faulty;
static atomic_int forking;
static atomic_int failures;

cudaError_t plugin_synchronize_by_tail_call(void);

static void one_round(size_t bytes) {
  char sent[2048];
  char received[sizeof sent];
  void* device = NULL;
  memset(sent, (int)bytes, sizeof sent);
  failures += cudaMalloc(&device, bytes) != cudaSuccess;
  failures += cudaMemcpy(device, sent, bytes, cudaMemcpyHostToDevice) != cudaSuccess;
  failures += cudaMemcpy(received, device, bytes, cudaMemcpyDeviceToHost) != cudaSuccess;
  failures += memcmp(sent, received, bytes) != 0;
  if (faulty) failures += cudaMemcpy(device, sent, sizeof sent, cudaMemcpyHostToDevice) == cudaSuccess;
  failures += cudaFree(device) != cudaSuccess;
}

static void* work(void* index) {
  for (size_t round = 0; round < rounds || forking; ++round) one_round(1 + (round * 37 + (size_t)index) % 1500);
  return NULL;
}

static void fork_and_wait(void) {
  int status = 0;
  if (fork() == 0) {
    alarm(10);
    faulty = 0;
    failures = 0;
    one_round(100);
    exit(failures + plugin_synchronize_by_tail_call());
  }
  wait(&status);
  failures += status != 0;
  if (status != 0) printf("a child ended with wait status %#x\n", status);
  fflush(stdout);
}

static pthread_barrier_t meeting;

static int stay_in_loader(struct dl_phdr_info* object, size_t size, void* data) {
  (void)object, (void)size, (void)data;
  pthread_barrier_wait(&meeting);
  pthread_barrier_wait(&meeting);
  return 1;
}

static void* hold_loader(void* unused) {
  dl_iterate_phdr(stay_in_loader, NULL);
  return unused;
}

// The child inherits a lock that nobody will release.
static void fork_while_loader_is_held(void) {
  pthread_t holder;
  pthread_barrier_init(&meeting, NULL, 2);
  pthread_create(&holder, NULL, hold_loader, NULL);
  pthread_barrier_wait(&meeting);
  fork_and_wait();
  pthread_barrier_wait(&meeting);
  pthread_join(holder, NULL);
}

int main(int count, char** arguments) {
  pthread_t threads[workers];
  faulty = strcmp(arguments[1], "faulty") == 0;
  forking = count > 2;
  for (size_t i = 0; i < workers; ++i) pthread_create(&threads[i], NULL, work, (void*)i);
  for (int i = 0; count > 2 && i < forks; ++i) fork_and_wait();
  forking = 0;
  for (size_t i = 0; i < workers; ++i) pthread_join(threads[i], NULL);
  if (count > 2) fork_while_loader_is_held();
  printf("%d failures\n", failures);
  return 0;
}
