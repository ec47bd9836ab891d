#pragma once

#include <string>

// The programs of one job take turns with a record's name: the first has the name itself, and the second adds
// ".program2". They count their turns in a temporary file, which the launcher names in their environment.
namespace cusleuth::records {

// For the launcher.
void begin_job();

// This program's file. A process asks once for each name.
std::string take_turn(const std::string& path);

// Removes what the later programs of an earlier job have recorded, except a file that --against may read.
void remove_later_turns(const std::string& path, const std::string& other_in_use);

}  // namespace cusleuth::records
