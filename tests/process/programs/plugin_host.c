// Links no CUDA. Its arguments: a path opens that library and makes it current, +PATH does so globally, "close"
// closes it, "address" says where it lies, and any other word is a function of it to call.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int count, char** arguments) {
  void* library = RTLD_DEFAULT;
  for (int i = 1; i < count; ++i) {
    const char* word = arguments[i];
    if (strchr(word, '/')) {
      const int global = *word == '+';
      library = dlopen(word + global, RTLD_NOW | (global ? RTLD_GLOBAL : RTLD_LOCAL));
    } else if (strcmp(word, "close") == 0) {
      dlclose(library);
    } else if (strcmp(word, "address") == 0) {
      printf("address %p\n", dlsym(library, "plugin_check"));
    } else {
      int (*function)(void) = (int (*)(void))dlsym(library, word);
      printf("%s %d\n", word, function ? function() : -1);
    }
    const char* complaint = dlerror();
    if (complaint) printf("dlerror: %s\n", complaint);
  }
  return 0;
}
