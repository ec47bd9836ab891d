// Stands in for the GPUs' files in /dev. GPU_FILES is their number, and GPU_FILES_DENIED keeps them from this process.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int access(const char* path, int mode) {
  int number = 0;
  if (sscanf(path, "/dev/nvidia%d", &number) != 1) return faccessat(AT_FDCWD, path, mode, 0);
  const int is_there = number < atoi(getenv("GPU_FILES"));
  if (is_there && (mode == F_OK || getenv("GPU_FILES_DENIED") == NULL)) return 0;
  errno = is_there ? EPERM : ENOENT;
  return -1;
}
