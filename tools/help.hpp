#pragma once

#include <string>

namespace cusleuth {

std::string help_text();

// The manual's table of options, in Markdown. tests/docs checks that the manual has it as it is.
std::string options_table();

}  // namespace cusleuth
