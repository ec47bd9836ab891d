// Sections of C's pointers, whose offsets gcc subtracts inside the kernel. It does so in another way when it optimises.
// env for all: CUSLEUTH_DEEP=kernels GOMP_OPENACC_DIM=4
#include <stdlib.h>

#include "../scenario.h"

static double* ones(int count) {
  double* array = malloc(count * sizeof *array);
  for (int i = 0; i < count; ++i) array[i] = 1;
  return array;
}

SCENARIO(section_with_a_start_that_is_computed) {
  double *from = ones(100), *to = ones(100);
  const int first = PICK(9, 10);
#pragma acc parallel loop copyin(from [first:80]) copy(to [10:80])
  for (int i = 10; i < 90; ++i) {
    // expect: out-of-bounds [] reads past\ the\ end only\ such\ read
    to[i] = 2 * from[i];
  }
  SHOW(to[88] != 2);
  free(from);
  free(to);
}

SCENARIO(section_far_too_short_before_a_scalar) {
  double* values = ones(64);
  double total = 0;
#pragma acc parallel loop copyin(values [0:PICK(8, 64)]) reduction(+ : total)
  for (int i = 0; i < 32; ++i) {
    // expect: out-of-bounds [] reads past\ the\ end 24\ reads
    total += values[i];
  }
  SHOW(fixed && total != 32);
  free(values);
}
