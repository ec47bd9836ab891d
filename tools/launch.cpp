#include "tools/launch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/support/own_files.hpp"
#include "tools/complain.hpp"

namespace cusleuth {
namespace {

// A run inside a run adds nothing twice.
void prepend(const char* variable, const std::string& item) {
  const char* old = std::getenv(variable);
  if (old == nullptr || *old == 0) {
    setenv(variable, item.c_str(), 1);
  } else if (!fmt::format("{}:", old).starts_with(item + ':')) {
    setenv(variable, fmt::format("{}:{}", item, old).c_str(), 1);
  }
}

int fail(int status, const std::string& message) {
  complain(message);
  return status;
}

}  // namespace

int launch(char** command) {
  const std::filesystem::path library = std::filesystem::path(private_file("../libcusleuth.so")).lexically_normal();
  if (access(library.c_str(), R_OK) != 0) return fail(2, fmt::format("{}: {}", library.string(), std::strerror(errno)));
  if (library.string().find_first_of(":;$") != std::string::npos) {
    return fail(
        2, fmt::format("the loader cannot preload {}: move it to a path without ':', ';' or '$'", library.string()));
  }
  // LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not. That folder holds nothing that a program asks for.
  if (library.string().find(' ') == std::string::npos) {
    prepend("LD_PRELOAD", library);
  } else {
    prepend("LD_LIBRARY_PATH", private_file(""));
    prepend("LD_PRELOAD", "libcusleuth.so");
  }
  // A program's own __asan_default_options would hide the library's.
  prepend("ASAN_OPTIONS", "verify_asan_link_order=0");

  execvp(command[0], command);
  const int cause = errno;
  const bool is_here = cause == ENOENT && std::strchr(command[0], '/') == nullptr && access(command[0], X_OK) == 0;
  return fail(cause == ENOENT ? 127 : 126, fmt::format("cannot run {}: {}{}", command[0], std::strerror(cause),
                                                       is_here ? fmt::format("; did you mean ./{}?", command[0]) : ""));
}

}  // namespace cusleuth
