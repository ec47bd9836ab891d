// The functions that redirect standard error, or hand it to another program. Each does its work as ever.
#include <alloca.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <type_traits>

#include "core/checks/start/check.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/reporter.hpp"
#include "core/report/standard_error.hpp"
#include "core/report/totals.hpp"
#include "preload/next_definition.hpp"

namespace cusleuth {
namespace {

template <typename... Flags>
int duplicate(auto* next, int from, int to, Flags... flags) {
  if (to == STDERR_FILENO && from != to) mark_data_at_descriptor_2();
  const int result = next(from, to, flags...);
  if (result == STDERR_FILENO) note_redirection();
  return result;
}

// ksh redirects with close and F_DUPFD.
int control(auto* next, int descriptor, int command, long argument) {
  const int result = next(descriptor, command, argument);
  if (command == F_DUPFD && static_cast<int>(argument) == STDERR_FILENO && result == STDERR_FILENO) note_redirection();
  return result;
}

FILE* reopen(auto* next, const char* path, const char* mode, FILE* stream) {
  FILE* result = next(path, mode, stream);
  if (result == stderr && result != nullptr && path != nullptr && fileno(result) == STDERR_FILENO) note_redirection();
  return result;
}

// To the totals, an exec is the end of the process. So is daemon, whose own _exit passes our hook by.
template <typename... Arguments>
int replace_program(auto* next, Arguments... arguments) {
  mark_data_before_exec();
  starting::settle_absence(false);
  const bool has_totals = awaits_end_record();
  if (has_totals) run_cold([] { write_counts(); });
  const int result = next(arguments...);
  if (has_totals && result != 0) run_cold([] { write_start_record(); });
  return result;
}

// The C library's own execl would go on to its execve without coming here.
int replace_program_with_list(auto* next, const char* file, const char* first, std::va_list rest) {
  std::va_list counted;
  va_copy(counted, rest);
  std::size_t count = 1;
  for (const char* word = first; word != nullptr; word = va_arg(counted, const char*)) ++count;
  va_end(counted);
  auto** words = static_cast<char**>(alloca(count * sizeof first));
  for (std::size_t i = 0; i < count; ++i) words[i] = i == 0 ? const_cast<char*>(first) : va_arg(rest, char*);
  if constexpr (std::is_invocable_v<decltype(next), const char*, char**>) {
    return replace_program(next, file, words);
  } else {
    return replace_program(next, file, words, va_arg(rest, char**));
  }
}

}  // namespace

#define CUSLEUTH_SPAWN_HOOK(name)                                                                                  \
  CUSLEUTH_INTERPOSE(                                                                                              \
      int, name, (pid_t * pid, const char* file, void* actions, void* attributes, char** words, char** variables), \
      (mark_data_at_descriptor_2(), next(pid, file, actions, attributes, words, variables)), "GLIBC_2.15")
#define CUSLEUTH_LIST_HOOK(name, with_array)                                                               \
  [[gnu::visibility("default")]] int hook_##name(const char*, const char*, ...) asm(#name);                \
  int hook_##name(const char* file, const char* first, ...) {                                              \
    std::va_list rest;                                                                                     \
    va_start(rest, first);                                                                                 \
    const int result =                                                                                     \
        replace_program_with_list(next_##with_array.as<decltype(hook_##with_array)>(), file, first, rest); \
    va_end(rest);                                                                                          \
    return result;                                                                                         \
  }

CUSLEUTH_INTERPOSE(int, dup2, (int from, int to), duplicate(next, from, to))
CUSLEUTH_INTERPOSE(int, dup3, (int from, int to, int flags), duplicate(next, from, to, flags))
CUSLEUTH_INTERPOSE(int, fcntl, (int descriptor, int command, long argument),
                   control(next, descriptor, command, argument))
CUSLEUTH_INTERPOSE(int, fcntl64, (int descriptor, int command, long argument),
                   control(next, descriptor, command, argument))
CUSLEUTH_INTERPOSE(FILE*, freopen, (const char* path, const char* mode, FILE* stream), reopen(next, path, mode, stream))
CUSLEUTH_INTERPOSE(FILE*, freopen64, (const char* path, const char* mode, FILE* stream),
                   reopen(next, path, mode, stream))
CUSLEUTH_INTERPOSE(int, system, (const char* command), (mark_data_at_descriptor_2(), next(command)))
CUSLEUTH_INTERPOSE(FILE*, popen, (const char* command, const char* mode),
                   (mark_data_at_descriptor_2(), next(command, mode)))
CUSLEUTH_SPAWN_HOOK(posix_spawn)
CUSLEUTH_SPAWN_HOOK(posix_spawnp)
CUSLEUTH_INTERPOSE(int, execve, (const char* file, char** words, char** variables),
                   replace_program(next, file, words, variables))
CUSLEUTH_INTERPOSE(int, execv, (const char* file, char** words), replace_program(next, file, words))
CUSLEUTH_INTERPOSE(int, execvp, (const char* file, char** words), replace_program(next, file, words))
CUSLEUTH_INTERPOSE(int, execvpe, (const char* file, char** words, char** variables),
                   replace_program(next, file, words, variables))
CUSLEUTH_INTERPOSE(int, fexecve, (int file, char** words, char** variables),
                   replace_program(next, file, words, variables))
CUSLEUTH_INTERPOSE(int, daemon, (int keeps_folder, int keeps_files), replace_program(next, keeps_folder, keeps_files))
CUSLEUTH_LIST_HOOK(execl, execv)
CUSLEUTH_LIST_HOOK(execlp, execvp)
CUSLEUTH_LIST_HOOK(execle, execve)

}  // namespace cusleuth
