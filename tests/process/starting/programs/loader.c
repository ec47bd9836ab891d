// Usage: loader [data|link|file CODE]. Gives the driver a file's code, and goes on whatever comes of that.
#include <cuda.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%d\n", (int)(call))

static char code[1 << 20];

int main(int count, char** words) {
  SHOW(cuInit(0));
  if (count < 3) return 0;
  CUcontext context = NULL;
  if (cuDevicePrimaryCtxRetain(&context, 0) != CUDA_SUCCESS) return 1;
  SHOW(cuCtxSetCurrent(context));
  FILE* file = fopen(words[2], "rb");
  const size_t bytes = file == NULL ? 0 : fread(code, 1, sizeof code - 1, file);
  CUmodule module = NULL;
  CUlinkState link = NULL;
  for (int turn = 0; turn < 2; turn++) {
    if (strcmp(words[1], "data") == 0) SHOW(cuModuleLoadData(&module, code));
    if (strcmp(words[1], "file") == 0) SHOW(cuModuleLoad(&module, words[2]));
    if (strcmp(words[1], "link") != 0) continue;
    SHOW(cuLinkCreate(0, NULL, NULL, &link));
    SHOW(cuLinkAddData(link, CU_JIT_INPUT_PTX, code, bytes + 1, "code", 0, NULL, NULL));
  }
  if (strcmp(words[1], "link") != 0) SHOW(cuLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
}
