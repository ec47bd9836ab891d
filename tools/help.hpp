#pragma once

#include <string>

namespace cusleuth {

std::string help_text();

// The manual's tables, in Markdown. tests/docs checks that the manual has them as they are.
std::string options_table();
std::string functions_table();

}  // namespace cusleuth
