// The log in which the driver says why a call has failed. Its words and its form are those of driver 580.
#pragma once

#include <cstddef>
#include <string_view>

#include "model/status.hpp"

namespace sim {

// Logs the cause if the status is a failure, and gives the status.
Status because(Status status, std::string_view cause);

// The same for the line that ends a failure of the driver's function.
Status returning(Status status, const char* function);

// For a runtime call, which logs through the driver's function behind it.
struct Call;
Status returning_from_runtime(Status status, const Call& call);

unsigned end_of_log();
Status dump_log(unsigned* iterator, char* buffer, size_t* bytes);

}  // namespace sim
