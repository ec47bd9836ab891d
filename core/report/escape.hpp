#pragma once

#include <string>
#include <string_view>

// Names, paths and source lines come from the user's program, and must stay text.
namespace cusleuth {

// With control characters and invalid UTF-8 written as \xNN, so that a terminal takes no orders from it.
std::string printable(std::string_view text);

// A JSON string with its quotes. Invalid UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

}  // namespace cusleuth
