// Works on the device whose number it is given, by OpenMP, OpenACC, or the stand-in for NVIDIA's runtime.
// A second argument keeps the work on the host.
#include <stdlib.h>

#ifdef _OPENMP
#include <omp.h>
#elif defined(_OPENACC)
#include <openacc.h>
#else
#include "../../../sim/pgi/directives.h"
void acc_set_device_num(int number, int type);
#endif

static double cells[64];

int main(int count, char** arguments) {
  const int device = atoi(arguments[1]);
#ifdef _OPENMP
  omp_set_default_device(device);
#pragma omp target map(tofrom : cells) if (count == 2)
  cells[0] = 1;
#elif defined(_OPENACC)
  acc_set_device_num(device, acc_device_nvidia);
#pragma acc parallel copy(cells) if (count == 2)
  cells[0] = 1;
#else
  const int acc_device_nvidia = 4;
  acc_set_device_num(device, acc_device_nvidia);
  if (count == 2) stand_in_enter_data((struct StandInClause){.host = cells, .bytes = sizeof cells, .copies = 1});
#endif
  return 0;
}
