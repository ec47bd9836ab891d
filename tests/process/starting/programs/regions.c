// Runs two regions, of OpenACC or OpenMP. An argument chooses the device.
#include <stdio.h>
#include <string.h>
#ifdef _OPENACC
#include <openacc.h>
#else
#include <omp.h>
#endif

int main(int count, char** words) {
  const char* choice = count > 1 ? words[1] : "";
  const int is_offloaded = strcmp(choice, "if") != 0;
  int a[4] = {0};
#ifdef _OPENACC
  if (strcmp(choice, "set-host") == 0) acc_set_device_type(acc_device_host);
  if (strcmp(choice, "set-number") == 0) acc_set_device_num(0, acc_device_host);
  if (strcmp(choice, "init-host") == 0) acc_init(acc_device_host);
  if (strcmp(choice, "init-default") == 0) acc_init(acc_device_default);
  if (strcmp(choice, "init-nvidia") == 0) acc_init(acc_device_nvidia);
#elif defined(ASKS_FOR_HOST)
  omp_set_default_device(omp_get_initial_device());
#endif
  for (int turn = 0; turn < 2; turn++) {
#ifdef _OPENACC
#pragma acc data copy(a) if (is_offloaded)
#pragma acc parallel loop if (is_offloaded)
#else
#pragma omp target map(a) if (is_offloaded)
#endif
    for (int i = 0; i < 4; i++) a[i] += i;
  }
  printf("%d\n", a[3]);
}
