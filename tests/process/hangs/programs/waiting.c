// Usage: waiting WAY MILLISECONDS [HANDLER]. Waits in some way for a kernel that takes so long, after a line "waiting".
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cusleuth/cusleuth.h"
#include "kernel.h"

static long milliseconds;
static sigjmp_buf escape;

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void last_for(long duration) {
  for (const long end = now() + duration; now() < end;) usleep(1000);
}

static void announce(void) {
  puts("waiting");
  fflush(stdout);
}

static int linger(const struct StandInKernel* kernel, void** arguments, const struct StandInDevice* device) {
  (void)kernel, (void)arguments, (void)device;
  announce();
  last_for(milliseconds);
  return 0;
}

static int step(const struct StandInKernel* kernel, void** arguments, const struct StandInDevice* device) {
  (void)kernel, (void)arguments, (void)device;
  last_for(milliseconds / 100);
  return 0;
}

static struct StandInKernel prepare = {.symbol = "prepare", .is_queued = true};
static struct StandInKernel settle = {.symbol = "settle", .body = linger, .is_queued = true};
static struct StandInKernel finish = {.symbol = "finish", .is_queued = true};
static struct StandInKernel advance = {.symbol = "advance", .body = step, .is_queued = true};
static struct StandInKernel hasty = {.symbol = "hasty"};

#define LAUNCH(kernel) cudaLaunchKernel(&(kernel), (dim3){2, 1, 1}, (dim3){64, 1, 1}, NULL, 0, NULL)

static void* one(void* unused) {
  LAUNCH(settle);           // the launch
  cudaDeviceSynchronize();  // the wait
  return unused;
}

static void queue(void* device) {
  char host[8];
  LAUNCH(prepare);                             // before
  LAUNCH(settle);                              // among others
  for (int i = 0; i < 3; i++) LAUNCH(finish);  // behind
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
}

static void in_thread(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, one, NULL);
  if (sleep(1 + milliseconds / 1000) != 0) puts("woken");
  fflush(stdout);
  pthread_join(thread, NULL);
}

static void* end_process(void* unused) {
  kill(getpid(), SIGTERM);
  _exit(0);
  return unused;
}

static void* talk(void* unused) {
  char byte = 0;
  if (read(STDIN_FILENO, &byte, 1) >= 0) abort();
  return unused;
}

static void beside(void* (*work)(void*)) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
}

static volatile sig_atomic_t has_signal;

static void in_child(void) {
  const pid_t child = fork();
  if (child == 0) _exit(raise(SIGTERM));
  int status = 0;
  waitpid(child, &status, 0);
  printf("%d\n", status);
}

static void stall(void) { last_for(milliseconds); }

static void say(int number) {
  has_signal = number;
  if (write(STDOUT_FILENO, "handled\n", 8) != 8) _exit(1);
}
static void say_and_exit(int number) { say(number), exit(3); }
static void say_and_end(int number) { say(number), _exit(4); }
static void say_and_raise(int number) { say(number), signal(number, SIG_DFL), raise(number); }
static void say_and_jump(int number) { say(number), siglongjmp(escape, 1); }

static void install(const char* name) {
  const struct {
    const char* name;
    void (*handler)(int);
  } handlers[] = {{"returns", say},         {"exit", say_and_exit},  {"_exit", say_and_end},
                  {"raise", say_and_raise}, {"jumps", say_and_jump}, {"ignored", SIG_IGN}};
  for (size_t i = 0; i < sizeof handlers / sizeof handlers[0]; i++) {
    if (strcmp(name, handlers[i].name) == 0) signal(SIGTERM, handlers[i].handler);
  }
}

static void show_actions(void) {
  const int numbers[] = {SIGTERM, SIGINT, SIGXCPU};
  for (int i = 0; i < 3; i++) {
    struct sigaction action;
    sigaction(numbers[i], NULL, &action);
    printf("%d %x\n", action.sa_handler == SIG_DFL, (unsigned)action.sa_flags);
  }
}

static void suspend(void) {
  sigset_t all, none;
  sigfillset(&all), sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &all, NULL);
  announce();
  sigsuspend(&none);
}

int main(int count, char** arguments) {
  if (count < 3) return 2;
  const char* way = arguments[1];
  milliseconds = atol(arguments[2]);
  void* device = NULL;
  cudaMalloc(&device, 8);
  install(count > 3 ? arguments[3] : "");
  if (sigsetjmp(escape, 1) != 0) {
    last_for(milliseconds);
    return 5;
  }
#define IS(name) (strcmp(way, name) == 0)
  if (IS("paused")) cusleuth_pause();
  if (IS("one") || IS("paused") || IS("twice")) one(NULL);
  if (IS("twice")) last_for(milliseconds), one(NULL);
  if (IS("queue")) queue(device);
  if (IS("thread")) in_thread();
  if (IS("own end")) beside(end_process), pause();
  if (IS("reader")) beside(talk), one(NULL);
  if (IS("checkpoint")) {
    for (beside(one); !has_signal;) usleep(1000);
  }
  if (IS("small stack")) {
    static char stack[2048];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    one(NULL);
  }
  if (IS("probing")) {
    for (const long end = now() + milliseconds; now() < end; cudaStreamQuery(NULL)) {
      for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 50;) continue;
    }
  }
  if (IS("child")) in_child();
  if (IS("actions")) show_actions();
  if (IS("suspend")) suspend();
  if (IS("no kernel")) stand_in_during_next_call(stall), cudaDeviceSynchronize();
  if (IS("slow call")) stand_in_during_next_call(stall), cudaMalloc(&device, 8);
  if (IS("host")) {
    cudaFree((char*)device + 1);
    announce();
    last_for(milliseconds);  // on the host
  }
  if (IS("long") || IS("short")) {
    announce();
    for (int i = 0; i < 100; i++) LAUNCH(advance), IS("short") ? cudaDeviceSynchronize() : cudaSuccess;
    cudaDeviceSynchronize();
  }
  if (IS("poll")) {
    for (const long end = now() + milliseconds; now() < end; usleep(1000)) cudaStreamQuery(NULL);  // the poll
  }
  if (IS("busy")) {
    announce();
    for (;;) LAUNCH(hasty), cudaFree(device), cudaMalloc(&device, 8), free(malloc(5000));
  }
  if (IS("last thread")) pthread_exit(NULL);
  puts("done");
  return 0;
}
