// As much of a driver as the real runtime needs to learn that it does not start.
#include <string.h>

#ifndef STATUS
#define STATUS 100
#define VERSION 99000
#endif

int cuInit(void) { return STATUS; }
int cuDeviceGetCount(void) { return 3; }
int cuDeviceGetAttribute(void) { return 3; }

int cuDriverGetVersion(int* version) {
  *version = VERSION;
  return 0;
}

int cuGetProcAddress_v2(const char* name, void** function, int version, long flags, int* result) {
  *function = cuDeviceGetCount;
  if (strcmp(name, "cuInit") == 0) *function = cuInit;
  if (strcmp(name, "cuDriverGetVersion") == 0) *function = cuDriverGetVersion;
  if (strcmp(name, "cuGetProcAddress") == 0) *function = cuGetProcAddress_v2;
  if (result != NULL) *result = 0;
  return 0;
}
