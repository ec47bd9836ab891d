#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <ctime>
#include <string>
#include <string_view>

#include "core/report/finding.hpp"
#include "core/report/frames.hpp"
#include "core/report/json_writer.hpp"

// Findings as text and as JSON. All of it is for the cold path.
namespace cusleuth {

// The version of the log, which changes only with a change that an older reader would misread. New fields are none.
constexpr int json_schema = 1;

std::string as_text(const Finding& finding, bool coloured);

// `run` tells this process from others that had its pid.
std::string as_json_line(const Finding& finding, std::size_t id, std::string_view run);

// A line for the file of totals.
std::string as_totals_line(std::string_view record, const JsonObject& members, std::string_view run);

// A fix's code as the lines of the file that the finding points at.
struct FixCode {
  std::vector<std::string> lines;
  bool has_fixed_columns = false;  // so nothing may indent them
};
FixCode fix_code_of(const Finding& finding);

// The parts of a finding's text, which a live and a merged report each put together.
class FindingText {
 public:
  FindingText(const Finding& finding, bool coloured) : finding_(finding), coloured_(coloured) {}

  void heading(std::string_view rule, std::string_view ending);
  void place(const Frame& frame, std::string_view source);
  void facts();
  void site(std::string_view label, const UserStack& stack);
  void advice(const FixCode& code);
  void stack(const UserStack& stack);
  void frames(const std::vector<Frame>& frames);

  // Adds a line, without the blanks at its end.
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text += fmt::format(format, std::forward<Arguments>(arguments)...);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }

  std::string text;

 private:
  [[nodiscard]] std::string alarming(std::string_view words) const;
  void arguments();
  void picture(const Overrun& overrun);

  const Finding& finding_;
  bool coloured_;
};

// The words in printable form, and in a colour that is given as a terminal's code.
std::string painted(bool coloured, const char* colour, std::string_view words);

// The parts of JSON that a log and a merged report write alike.
std::string frame_json(const Frame& frame);
JsonObject argument_members(const Finding& finding);
JsonObject explanation_members(const Finding& finding, const FixCode& code);
JsonObject overrun_members(const Overrun& overrun);

// The members `file` and `line`, which are null without a file.
JsonObject source_members(std::string_view file, int line);

// The members `stack` and `site`.
JsonObject stack_members(StackId stack);

// The members `ranks`, `program` and `time`.
JsonObject program_members();

// Unix seconds, with a fraction.
std::string as_json_time(const timespec& time);
std::string json_time_now();

// " [rank 3]", or nothing.
std::string rank_tag();

}  // namespace cusleuth
