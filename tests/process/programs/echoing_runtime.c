// An OpenACC runtime that prints the arguments it gets.
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

void GOACC_enter_data(int flags, size_t mapnum, void* hosts, void* sizes, void* kinds, int async, int waits, ...) {
  va_list queues;
  va_start(queues, waits);
  printf("%d %zu %p %p %p %d:", flags, mapnum, hosts, sizes, kinds, async);
  for (int i = 0; i < waits; ++i) printf(" %d", va_arg(queues, int));
  va_end(queues);
  // A variadic call with a double needs an aligned stack.
  printf(" (%.1f)\n", (double)waits);
}
