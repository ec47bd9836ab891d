#include "core/checks/divergence/recorder.hpp"

#include <fmt/format.h>

#include <cerrno>

#include "core/base/options/current.hpp"
#include "core/base/options/rank.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/reporter.hpp"
#include "core/state/records/files.hpp"
#include "core/state/records/turns.hpp"

namespace cusleuth::divergence {

records::Heading own_heading() {
  const Rank rank = own_rank().value_or(Rank{});
  return {program_invocation_short_name, static_cast<std::uint32_t>(rank.number),
          static_cast<std::uint32_t>(rank.of.value_or(1))};
}

std::unique_ptr<Recorder> Recorder::start() {
  std::unique_ptr<Recorder> recorder;
  run_cold([&] {
    const std::string path = records::take_turn(records::path_for(options().record));
    const std::string objection = records::claim_record(path, records::path_for(options().against));
    if (objection.empty()) {
      recorder = std::make_unique<Recorder>(path, own_heading());
    } else {
      tell("--record: nothing is recorded: " + objection);
    }
  });
  if (recorder != nullptr) recorder->write();
  return recorder;
}

void Recorder::add(const records::Entry& entry, const Sites& sites) {
  if (has_failed_) return;
  for (; places_ < sites.all().size(); ++places_) encoder_.add(sites.all()[places_]->place);
  encoder_.add(entry);
  operations_ += entry.kind == records::Entry::Kind::operation ? 1 : 0;
}

// The first operations go at once, since a program that dies young has no later turn.
void Recorder::write_if_due() {
  constexpr std::uint64_t first_operations = 256;
  constexpr std::size_t most_unwritten = 1 << 20;
  constexpr std::chrono::milliseconds longest_delay{50};
  if (encoder_.bytes.empty()) return;
  if (operations_ <= first_operations || encoder_.bytes.size() > most_unwritten ||
      std::chrono::steady_clock::now() - written_at_ > longest_delay) {
    write();
  }
}

void Recorder::finish(const Sites& sites) {
  add({records::Entry::Kind::end}, sites);
  if (!has_failed_) write();
}

void Recorder::write() {
  run_cold([&] {
    const std::string failure = records::append_to_record(path_, encoder_.bytes);
    has_failed_ = !failure.empty();
    if (has_failed_) tell(fmt::format("--record: the record ends here: cannot write to {}: {}", path_, failure));
  });
  encoder_.bytes.clear();
  written_at_ = std::chrono::steady_clock::now();
}

}  // namespace cusleuth::divergence
