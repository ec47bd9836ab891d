#pragma once

#include <string>

#include "core/report/counted.hpp"
#include "tools/report/report.hpp"

// Phrases that the formats share.
namespace cusleuth::merging {

// Ranks must come in ascending order.
void add_rank(RankRuns& runs, std::uint64_t rank);
RankRuns runs_of(const std::vector<std::uint64_t>& ranks);

// "rank 3", "ranks 0-2,5,..."
constexpr std::size_t most_runs_listed = 16;
std::string rank_list(const RankRuns& runs, std::size_t most_runs = most_runs_listed);

// "ranks 0-62 (63 of 64)", "only rank 63 (1 of 64)", "3 processes"
std::string spread_of(const MergedFault& fault);

// The spread, with the count and the bytes leaked where they add something.
std::string extent_of(const MergedFault& fault);

// "rank 3, pid 4711 on node7"
std::string name_of(const Writer& writer);

// A place with its whole path, for telling places apart. Empty for no frame.
std::string exact_place(const Frame* frame);

// "2 errors, 1 warning, from 64 logs"
std::string summary_of(const Report& report);

// "file:line: text"
std::string sentence_of(const Notice& notice);

}  // namespace cusleuth::merging
