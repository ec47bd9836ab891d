// OpenACC programs for cases.py: structures, and values of unlike sizes. The arguments are a case, a size, and 1 for
// the run that has the case's mistake. Multiply-adds are fused only on the GPU.
#include <complex.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Point {
  float x, y, z;
};

struct Particle {
  double x;
  float weight;
  int cell;
  void* owner;
  bool is_alive;
  float history[70];
};

static void points(int n, int wrong) {
  struct Point* p = malloc(n * sizeof *p);
  for (int i = 0; i < n; i++) p[i] = (struct Point){0.1f * (i % 100), 1.0f / (i + 1), 0};
#pragma acc parallel loop copy(p [0:n])  // @points
  for (int i = 0; i < n; i++) {
    p[i].z = p[i].x * 0.5f + p[i].y;
    if (wrong && i == 10) p[i].x = 0;
  }
  free(p);
}

// The padding and the pointers differ from run to run. `spoilt` picks the member that is wrong.
static void particles(int n, int spoilt) {
  n /= 10;
  struct Particle* p = malloc(n * sizeof *p);
  memset(p, getenv("IS_RECORDED") != NULL ? 0x45 : 0x46, n * sizeof *p);
#pragma acc parallel loop copyout(p [0:n])  // @particles
  for (int i = 0; i < n; i++) {
    p[i].x = 0.37 * i + 0.1 + (spoilt == 1 && i == 7);
    p[i].weight = (0.37f * i + 0.1f) * (spoilt == 2 ? 2 : 1);
    p[i].cell = i + (spoilt == 3 && i == 7);
    p[i].owner = p;
    p[i].is_alive = !(spoilt == 4 && i == 7);
    for (int k = 0; k < 70; k++) p[i].history[k] = k + (spoilt == 5 && i == 7 && k == 69);
  }
  free(p);
}

static void last_bit(int n, int wrong) {
  double* ramp = malloc(n * sizeof *ramp);
#pragma acc parallel loop copyout(ramp [0:n])  // @last_bit
  for (int i = 0; i < n; i++) ramp[i] = wrong && i == 100 ? 101 + 0x1p-46 : i + 1;
  free(ramp);
}

static void land(int n, int wrong) {
  float* rain = malloc(n * sizeof *rain);
  for (int i = 0; i < n; i++) rain[i] = i % 10 == 0 ? -9999 : 1e-3f;
#pragma acc parallel loop copy(rain [0:n])  // @land
  for (int i = 0; i < n; i++) {
    if (rain[i] > 0) rain[i] = rain[i] * (wrong ? 21.0f : 2.1f) + 1e-4f;
  }
  free(rain);
}

static void species(int n, int wrong) {
  double* density = malloc(n * sizeof *density);
  for (int i = 0; i < n; i++) density[i] = (i < n / 2 ? 6e18 : 1e3) * (1 + 1.0 / (i + 1));
#pragma acc parallel loop copy(density [0:n])  // @species
  for (int i = 0; i < n; i++) density[i] = density[i] * (wrong && i >= n / 2 ? -5 : 0.9) + 0.1 * density[i];
  free(density);
}

// The region writes only a few elements. The wrong zero must not pass for one that it has left alone.
static void zero(int n, int wrong) {
  double* level = malloc(n * sizeof *level);
  for (int i = 0; i < n; i++) level[i] = i + 1;
#pragma acc parallel loop copy(level [0:n])  // @zero
  for (int i = 0; i < n; i++) {
    if (i % 4 == 0) level[i] *= 2;
    if (wrong && i == 9) level[i] = 0;
  }
  free(level);
}

// The profile is a line, so all of the result is rounding. With the mistake, one element is more.
static void laplacian(int n, int wrong) {
  double* line = malloc(n * sizeof *line);
  double* curve = calloc(n, sizeof *curve);
  for (int i = 0; i < n; i++) line[i] = 1 + 1.3 * i / n;
#pragma acc parallel loop copyin(line [0:n]) copy(curve [0:n])  // @laplacian
  for (int i = 1; i < n - 1; i++)
    curve[i] = (0.7 * line[i - 1] - 1.4 * line[i] + 0.7 * line[i + 1]) * 1e4 + (wrong && i == 9 ? 1e-3 : 0);
  free(line);
  free(curve);
}

static void step(int n, double dt) {
  double* x = malloc(n * sizeof *x);
#pragma acc parallel loop copyout(x [0:n])  // @step
  for (int i = 0; i < n; i++) x[i] = dt * i;
  free(x);
}

// The second region may get the address of the first one's device copy.
static void two_queues(int n, int wrong) {
  double* a = calloc(n, sizeof *a);
  double* b = calloc(n, sizeof *b);
#pragma acc parallel loop copy(a [0:n]) async(1)
  for (int i = 0; i < n; i++) a[i] += i;
#pragma acc parallel loop copy(b [0:n]) async(2)  // @two_queues
  for (int i = 0; i < n; i++) b[i] += wrong && i == 7 ? 0 : i;
#pragma acc wait
  free(a);
  free(b);
}

static void waves(int n, int wrong) {
  double complex* z = malloc(n * sizeof *z);
#pragma acc parallel loop copyout(z [0:n])  // @waves
  for (int i = 0; i < n; i++) z[i] = CMPLX(i, wrong && i == 7 ? -1 : 1);
  free(z);
}

static void halo(int n, int wrong) {
  double* edge = malloc(n * sizeof *edge);
  double* mean = calloc(n, sizeof *mean);
  for (int i = 0; i < n; i++) edge[i] = 5;
#pragma acc enter data create(edge [0:n])
#pragma acc update device(edge [0:n]) if (!wrong)
#pragma acc parallel loop present(edge [0:n])
  for (int i = 1; i < n - 1; i++) edge[i] = i;
#pragma acc parallel loop present(edge [0:n]) copy(mean [0:n])  // @halo
  for (int i = 1; i < n - 1; i++) mean[i] = edge[i - 1] + edge[i + 1];
#pragma acc exit data copyout(edge [0:n])
  free(edge);
  free(mean);
}

int main(int count, char** arguments) {
  if (count != 4) return 2;
  const char* name = arguments[1];
  const int n = atoi(arguments[2]);
  const int wrong = atoi(arguments[3]);
  if (strcmp(name, "points") == 0) points(n, wrong);
  if (strncmp(name, "member", 6) == 0) particles(n, wrong * atoi(name + 6));
  if (strcmp(name, "last_bit") == 0) last_bit(n, wrong);
  if (strcmp(name, "land") == 0) land(n, wrong);
  if (strcmp(name, "species") == 0) species(n, wrong);
  if (strcmp(name, "laplacian") == 0) laplacian(n, wrong);
  if (strcmp(name, "zero") == 0) zero(n, wrong);
  if (strcmp(name, "step") == 0) step(n, wrong ? 1 : 0.005);
  if (strcmp(name, "two_queues") == 0) two_queues(n, wrong);
  if (strcmp(name, "waves") == 0) waves(n, wrong);
  if (strcmp(name, "halo") == 0) halo(n, wrong);
  return puts("done") < 0;
}
