#include "tools/report/log_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <utility>

#include "core/report/formats.hpp"
#include "core/stack/paths.hpp"
#include "tools/report/parse.hpp"
#include "tools/report/words.hpp"

namespace cusleuth::merging {
namespace {

std::string explanation(Flaw flaw) {
  switch (flaw) {
    case Flaw::foreign:
      return "the line is no record of cusleuth's";
    case Flaw::cut_short:
      return "the line is cut short, as a killed job leaves it";
    case Flaw::unknown_record:
      return "this release does not know the line's kind of record";
    case Flaw::newer_schema:
      return fmt::format("the line's schema is newer than {}, and takes a newer cusleuth", json_schema);
    case Flaw::malformed:
      return "the finding has no valid rule or severity";
    case Flaw::too_long:
      return fmt::format("the line is longer than {} MiB", max_record_bytes >> 20);
    case Flaw::too_deep:
      return fmt::format("the line is nested more than {} deep", max_depth);
  }
  return "";
}

// A stump does not count: a job that ran out of time would otherwise never pass.
bool may_hide_findings(Flaw flaw) { return flaw >= Flaw::newer_schema; }

bool is_compressed_log(std::string_view path) {
  constexpr std::string_view endings[] = {".gz", ".xz", ".zst", ".bz2"};
  return base_name(path).find(".json") != path.npos &&
         std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

// Core files and results may be huge, and a core file may hold a copy of a finding.
bool is_binary(std::string_view head) {
  head.remove_prefix(std::min(head.find_first_not_of('\0'), head.size()));
  if (head.starts_with("\177ELF")) return true;
  return head.find('\0') != std::string_view::npos && head.find(record_start) == std::string_view::npos;
}

// A pipe that nobody has opened to write gives no hang-up.
bool is_deserted_pipe(int descriptor) {
  struct stat status {};
  pollfd events{descriptor, POLLIN, 0};
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) && poll(&events, 1, 0) == 0;
}

class LogReader {
 public:
  LogReader(const Input& input, Merger& merger, std::vector<Notice>& notices)
      : input_(input), merger_(merger), notices_(notices) {}

  bool read() {
    const int file =
        input_.path == "-" ? dup(STDIN_FILENO) : open(input_.path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (file < 0) return fail();
    if (input_.path != "-") fcntl(file, F_SETFL, 0);
    const bool is_ours = read_from(file);
    close(file);
    return is_ours;
  }

 private:
  struct Skipped {
    std::uint64_t first_line = 0;
    std::uint64_t last_line = 0;
    std::uint64_t lines = 0;
  };

  bool read_from(int file) {
    std::array<char, 64 << 10> buffer;
    bool is_empty = true;
    for (ssize_t count = 0; (count = ::read(file, buffer.data(), buffer.size())) != 0; is_empty = false) {
      if (count < 0) return fail();
      const std::string_view block(buffer.data(), count);
      if (is_empty && block.starts_with("\x1f\x8b"))
        return pass_over("is compressed (try: zcat FILE | cusleuth report -)");
      if (is_empty && is_binary(block)) return pass_over(is_compressed_log(input_.path) ? "is compressed" : not_a_log);
      take_block(block);
    }
    if (is_empty && is_deserted_pipe(file)) return pass_over("is a pipe that nobody writes to");
    end_line();
    if (!is_ours_ && !skipped_.empty()) return pass_over(not_a_log);
    for (const auto& [flaw, where] : skipped_) {
      const std::string more = where.lines > 1 ? ", with " + counted(where.lines - 1, "more such line") : "";
      notices_.push_back(
          {input_.path, where.first_line, explanation(flaw) + "; skipped" + more, may_hide_findings(flaw)});
    }
    return true;
  }

  void take_block(std::string_view block) {
    for (std::size_t end = 0; (end = block.find('\n')) != std::string_view::npos; block.remove_prefix(end + 1)) {
      line_ += block.substr(0, end);
      end_line();
    }
    line_ += block;
    if (line_.size() > 2 * max_record_bytes) shorten_line();
  }

  // Takes the records that have ended, and of an endless one keeps only what may be the start of the next.
  void shorten_line() {
    std::size_t end = line_.rfind(record_start);
    if (end == std::string::npos || line_.size() - end > max_record_bytes) end = line_.size() - record_start.size();
    take_records(std::string_view(line_).substr(0, end));
    line_.erase(0, end);
    is_within_long_record_ = !line_.starts_with(record_start);
  }

  void end_line() {
    take_records(line_);
    line_.clear();
    is_within_long_record_ = false;
    ++line_number_;
  }

  void take_records(std::string_view text) {
    if (is_within_long_record_) text.remove_prefix(std::min(text.find(record_start), text.size()));
    for (Record& record : parse_line(text)) std::visit([&](auto& content) { take(std::move(content)); }, record);
    // A lone brace starts any indented JSON file, so it is no sign of a log.
    if (line_number_ == 1 && skipped_.contains(Flaw::cut_short) && text.starts_with("{\"")) is_ours_ = true;
  }

  template <typename Content>
  void take(Content content) {
    is_ours_ = true;
    merger_.add(input_.log, std::move(content));
  }

  void take(Flaw flaw) {
    is_ours_ = is_ours_ || flaw > Flaw::cut_short;
    Skipped& where = skipped_.try_emplace(flaw, Skipped{line_number_}).first->second;
    if (std::exchange(where.last_line, line_number_) != line_number_) ++where.lines;
  }

  // To name a file is to say that it holds findings.
  bool pass_over(const char* why) {
    notices_.push_back(
        {input_.path, 0, fmt::format("{}; skipped", why), input_.is_named || is_compressed_log(input_.path)});
    return false;
  }

  bool fail() {
    notices_.push_back({input_.path, 0, fmt::format("cannot be read: {}", std::strerror(errno)), true});
    return is_ours_;
  }

  static constexpr const char* not_a_log = "is not a log that --json wrote";

  const Input& input_;
  Merger& merger_;
  std::vector<Notice>& notices_;
  std::string line_;
  std::uint64_t line_number_ = 1;
  bool is_within_long_record_ = false;
  bool is_ours_ = false;
  std::map<Flaw, Skipped> skipped_;
};

}  // namespace

bool read_log(const Input& input, Merger& merger, std::vector<Notice>& notices) {
  return LogReader(input, merger, notices).read();
}

}  // namespace cusleuth::merging
