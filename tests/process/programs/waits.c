// What the compiler writes for "enter data wait(...)".
#include <stddef.h>

void GOACC_enter_data(int flags, size_t mapnum, void* hosts, void* sizes, void* kinds, int async, int waits, ...);

int main(void) {
  GOACC_enter_data(-1, 0, NULL, NULL, NULL, -2, 0);
  GOACC_enter_data(-1, 0, NULL, NULL, NULL, 5, 1, 7);
  GOACC_enter_data(-1, 0, NULL, NULL, NULL, 5, 20, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                   -20);
  return 0;
}
