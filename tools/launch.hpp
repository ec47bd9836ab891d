#pragma once

namespace cusleuth {

// Replaces this process with the program, under the library. It returns only on failure, with the exit status.
int launch(char** command);

}  // namespace cusleuth
