#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/state/records/format.hpp"

// Records as files. No descriptor stays open, since the program may close or count its own.
namespace cusleuth::records {

// This process's file for an option's value. Two runs must come to the same one, so %r is 0 without a launcher. Where
// the name is the same for all ranks, those after the first add a dot and their number.
std::string path_for(std::string_view name);

// Why the file cannot be used, as a sentence that names it; or nothing. A record replaces only another.
std::string objection_to_reading(const std::string& path);
std::string objection_to_replacing(const std::string& path, const std::string& other_in_use);

std::unique_ptr<Decoder> open_record(const std::string& path);

// Empties the file, which is this process's from now on. Gives an objection, or nothing.
std::string claim_record(const std::string& path, const std::string& other_in_use);

// Gives the cause of a failure, or nothing.
std::string append_to_record(const std::string& path, std::string_view bytes);

}  // namespace cusleuth::records
