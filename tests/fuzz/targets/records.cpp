// The input is a record. Its checksums are mended first, so that a change reaches what lies behind them.
#include <cstring>

#include "core/checks/divergence/gaps.hpp"
#include "core/state/records/format.hpp"
#include "tests/fuzz/targets/fuzzing.hpp"

using namespace cusleuth;

namespace {

records::Decoder decoder_of(std::string_view bytes) {
  return records::Decoder([bytes](std::uint64_t offset, std::size_t count) {
    return std::string(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), count));
  });
}

std::string with_checksums(std::string_view input) {
  std::string bytes(input);
  records::FrameHead head{};
  for (std::size_t at = bytes.find('\n') + 1; at + sizeof head <= bytes.size(); at += sizeof head + head.bytes) {
    std::memcpy(&head, &bytes[at], sizeof head);
    head.checksum = records::checksum_of(std::string_view(bytes).substr(at + sizeof head, head.bytes));
    std::memcpy(&bytes[at], &head, sizeof head);
  }
  return bytes;
}

// Gives it written anew.
std::string read_all(std::string_view bytes) {
  records::Decoder decoder = decoder_of(bytes);
  records::Encoder encoder(decoder.heading());
  std::uint32_t places = 0;
  while (const std::optional<records::Entry> entry = decoder.next()) {
    MUST(decoder.objection().empty());
    for (; entry->kind == records::Entry::Kind::operation && places <= entry->place; ++places)
      encoder.add(decoder.place(places));
    for (const records::Sighting& sighting : entry->sightings) {
      const divergence::Sample before{sighting.shape, sighting.before};
      const divergence::Sample after{sighting.shape, sighting.after};
      MUST(sighting.shape.parts() <= fingerprints::most_parts &&
           sighting.before->parts.size() == sighting.shape.size());
      for (const fingerprints::Lens lens : common_lenses(before, after)) {
        MUST(gaps_between(before, after, lens, true).parts.size() == sighting.shape.parts());
        // The search for an integer takes as long as the array, which in a real run exists.
        const auto wrong =
            sighting.shape.bytes < 1 << 20 ? sole_wrong_element(before, after, lens, 0, 0) : std::nullopt;
        MUST(!wrong || wrong->index < sighting.shape.length_of(0, lens));
      }
    }
    encoder.add(*entry);
  }
  MUST(decoder.stop() != records::Decoder::Stop::none && decoder.offset() <= bytes.size());
  return encoder.bytes;
}

}  // namespace

FUZZ(input) {
  read_all(input);
  const std::string rewritten = read_all(with_checksums(input));
  MUST(read_all(rewritten) == rewritten);
}
