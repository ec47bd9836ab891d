#include "core/report/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "core/options/current.hpp"
#include "core/report/escape.hpp"

namespace cusleuth {
namespace {

using FileIdentity = std::pair<dev_t, ino_t>;

constinit std::optional<FileIdentity> first_stderr;

std::optional<FileIdentity> file_behind_stderr() {
  struct stat file {};
  if (fstat(STDERR_FILENO, &file) != 0) return std::nullopt;
  return FileIdentity(file.st_dev, file.st_ino);
}

// Once descriptor 2 has been closed, the program's next data file takes its place. A redirection differs from that:
// it keeps the stream open, and is meant for children too.
bool descriptor_2_takes_errors() {
  if (!first_stderr) return false;
  if (file_behind_stderr() == first_stderr) return true;
  return fileno(stderr) == STDERR_FILENO && (fcntl(STDERR_FILENO, F_GETFD) & FD_CLOEXEC) == 0;
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written > 0) {
      text.remove_prefix(written);
    } else if (written < 0 && errno == EAGAIN) {
      constexpr int patience_ms = 5000;
      pollfd ready{descriptor, POLLOUT, 0};
      if (poll(&ready, 1, patience_ms) == 0) return false;
    } else if (written == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

void write_stderr(std::string_view text) {
  if (descriptor_2_takes_errors()) write_all(STDERR_FILENO, text);
}

// One write to a file in append mode, so that the lines of several processes do not mix. What the file cannot take
// goes to standard error. Opening a named pipe must not wait for a reader.
void append(const std::string& path, std::string_view text, bool& has_complained) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
  const bool written = file >= 0 && write_all(file, text);
  const int cause = errno;
  if (file >= 0) close(file);
  if (written) return;
  if (!std::exchange(has_complained, true)) {
    write_stderr(
        fmt::format("cusleuth: cannot write to {}: {}; using standard error\n", printable(path), std::strerror(cause)));
  }
  write_stderr(text);
}

}  // namespace

void note_whether_stderr_is_open() { first_stderr = file_behind_stderr(); }

bool text_is_coloured() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  if ((no_colour != nullptr && *no_colour != 0) || (terminal != nullptr && std::strcmp(terminal, "dumb") == 0)) {
    return false;
  }
  return options().log.empty() && isatty(STDERR_FILENO) == 1;
}

void write_text(std::string_view text) {
  static constinit bool has_complained = false;
  if (options().log.empty()) return write_stderr(text);
  append(options().log, text, has_complained);
}

void write_json(std::string_view line) {
  static constinit bool has_complained = false;
  append(options().json, line, has_complained);
}

}  // namespace cusleuth
