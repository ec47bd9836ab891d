#pragma once

#include <cstddef>
#include <string_view>

#include "core/report/finding.hpp"
#include "core/report/json_writer.hpp"

// The JSON log, and the file of totals beside it, which lets `cusleuth report` tell a clean run from a lost log.
// Without --json these do nothing. A forked child has records of its own. For the cold path.
namespace cusleuth {

// Beside the log's name. The file that ends in `.lost` is empty, and says that something could not be written.
constexpr std::string_view totals_suffix = ".totals";
constexpr std::string_view lost_suffix = ".lost";

// Makes the log at a process's first CUDA call, and says that an end record must follow. A process that logs
// something starts by itself. After the end record it starts again, for a process that goes on after all.
void write_start_record();

void log_finding(const Finding& finding, std::size_t id);

// Another stack that led to the finding `id`.
void write_caller_record(std::size_t id, StackId stack);

// Writes any other record.
void write_totals(std::string_view record, const JsonObject& members);

// The same for one that a clean run writes too, and so must not go to standard error if the file cannot take it.
void write_totals_quietly(std::string_view record, const JsonObject& members);

// Whether this very process has started and not ended. For any thread, also after vfork.
bool awaits_end_record();

// The last record, with the number of findings that were logged and lost. `incomplete` is why some calls went
// unchecked, such as "cusleuth ran out of memory". It does nothing unless this very process has started and not ended,
// and uses neither stdio nor the locale.
void write_end_record(std::size_t errors, std::string_view incomplete = {});

}  // namespace cusleuth
