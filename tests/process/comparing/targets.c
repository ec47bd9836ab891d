// OpenMP programs for cases.py and files_test.py. The arguments are a case, a size, and 1 for the run that has the
// case's mistake.
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int n;
static int is_wrong;

// Its multiply-adds are fused only on the GPU.
static void relax(double* field, int wrong_index) {
  const int count = n;
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(2) map(tofrom : field [0:count])  // @relax
  for (int i = 0; i < count; i++) field[i] = 0.9 * field[i] + 0.1 / (i + 1) + (i == wrong_index ? 0.5 : 0);
}

static double* new_field(void) {
  double* field = malloc(n * sizeof *field);
  for (int i = 0; i < n; i++) field[i] = 1 + 1.0 / (i + 3);
  return field;
}

static void steps(int count) {
  double* field = new_field();
#pragma omp target data map(tofrom : field [0:n])
  for (int step = 0; step < count; step++) relax(field, is_wrong && step == count - 1 ? 41 : -1);
  free(field);
}

static void floats(void) {
  const int count = n;
  const int wrong = is_wrong;
  float* ramp = malloc(count * sizeof *ramp);
  float total = 0;
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(2) map(from : ramp[0 : count]) reduction(+ : total)
  for (int i = 0; i < count; i++) total += ramp[i] = 0.3f / (i % 50 + 1) * (wrong && i % 8 == 2 ? -0.7f : 0.7f) + 0.01f;
  free(ramp);
}

static void counts(void) {
  const int count = n;
  const int wrong = is_wrong;
  int* marks = malloc(count * sizeof *marks);
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(2) map(from : marks [0:count])
  for (int i = 0; i < count; i++) marks[i] = i % 1000 + (wrong && i == 10);
  free(marks);
}

static void probe(void) {
  int is_on_host = -1;
#pragma omp target map(from : is_on_host)
  is_on_host = omp_is_initial_device();
  steps(3);
}

// Chance decides which thread takes which field.
static void threads(void) {
  // A thread that starts before libgomp has counted the devices gets none.
  omp_get_num_devices();
#pragma omp parallel for num_threads(3) schedule(dynamic)
  for (int k = 0; k < 6; k++) {
    double* field = new_field();
    field[0] = k;
    relax(field, -1);
    free(field);
  }
  steps(2);
}

static void with_child(char* program, int starts_anew) {
  steps(2);
  if (fork() == 0) {
    if (starts_anew) execl(program, "child", "floats", "64", "0", NULL);
    steps(5);
    exit(0);
  }
  wait(NULL);
  steps(1);
}

int main(int count, char** arguments) {
  if (count != 4) return 2;
  const char* name = arguments[1];
  n = atoi(arguments[2]);
  is_wrong = atoi(arguments[3]);
  if (strcmp(name, "steps") == 0) steps(3);
  if (strcmp(name, "probe") == 0) probe();
  if (strcmp(name, "floats") == 0) floats();
  if (strcmp(name, "counts") == 0) counts();
  if (strcmp(name, "threads") == 0) threads();
  if (strcmp(name, "fork") == 0) with_child(arguments[0], 0);
  if (strcmp(name, "exec") == 0) with_child(arguments[0], 1);
  if (strcmp(name, "killed") == 0) {
    steps(2);
    raise(SIGKILL);
  }
  return puts("done") < 0;
}
