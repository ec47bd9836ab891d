#pragma once

#include <string>
#include <vector>

#include "core/operation/operation.hpp"

// What the driver has logged as the cause of a failure.
namespace cusleuth {

// For each call that fails, be it an inner one, before any check has made a call of its own.
void note_driver_words(const Operation& failed);

// For the user's call on this thread, once it or a call inside it has failed. Each is a line, "the driver says: ...".
std::vector<std::string> driver_words();
void add_driver_words(Finding& finding);

}  // namespace cusleuth
