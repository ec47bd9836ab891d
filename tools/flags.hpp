#pragma once

#include "core/base/options/table.hpp"

namespace cusleuth {

// Refuses a flag that is not in the table. `whose` is empty for the launcher's, or such as " of report".
const Option& option_named(std::string_view flag, std::span<const Option> options, std::string_view whose);

// Turns the leading flags into their variables, and gives what follows them. It exits on a wrong flag, and after
// answering one such as --help.
char** take_flags(char** arguments);

// Checks the files that the options name, and makes their paths absolute.
void settle_files();

// So that a run which records nothing does not leave an older run's record to be taken for its own.
void empty_old_record();

// Says so if a flag does nothing without another.
void mention_idle_flags(const Options& options);

}  // namespace cusleuth
