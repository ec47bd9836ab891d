// The launch log beside a model of streams that write to their markers.
#include <array>
#include <deque>
#include <random>
#include <thread>

#include "core/state/timeline/launch_log.hpp"
#include "tests/unit/catch.hpp"

namespace {

struct MarkedLog : cusleuth::LaunchLog {
  static constexpr cusleuth::Word context = 7;

  MarkedLog() { add_words(context, words); }

  cusleuth::Launch add_to(cusleuth::Word stream, std::uint64_t begun_at) {
    cusleuth::Launch launch;
    launch.end.queue = {context, cusleuth::key_of(stream)};
    add(launch, begun_at);
    return launch;
  }

  // Gives the launch's end, for the test to write.
  cusleuth::Moment launch_in(cusleuth::Word stream) {
    const cusleuth::Launch launch = add_to(stream, mark());
    last_word = marker_of(launch.end.queue)->word;
    note_marked(launch, launch.end.serial);
    return launch.end;
  }

  std::vector<std::uint64_t> suspects() {
    read_markers();
    std::vector<std::uint64_t> serials;
    for (const auto& each : started()) serials.push_back(each.launch.end.serial);
    return serials;
  }

  std::array<cusleuth::MarkerWord, 2> words{};
  cusleuth::MarkerWord* last_word = nullptr;
};

using Serials = std::vector<std::uint64_t>;

}  // namespace

TEST_CASE("a launch that overtook another's marker is a suspect too") {
  MarkedLog log;
  const std::uint64_t begun_at = log.mark();
  const auto first = log.launch_in(16);
  const cusleuth::Launch rival = log.add_to(16, begun_at);
  log.note_marked(rival, rival.end.serial);
  const auto last = log.launch_in(16);
  CHECK(log.suspects() == Serials{first.serial, rival.end.serial});
  log.last_word->value = rival.end.serial;
  CHECK(log.suspects() == Serials{last.serial});
}

TEST_CASE("the running launch is a suspect, whoever writes the markers") {
  struct Work {
    std::uint64_t launch = 0;
    std::uint64_t writes = 0;  // as it starts
  };
  std::mt19937 random(Catch::rngSeed());
  for (int round = 0; round < 300; ++round) {
    MarkedLog log;
    const cusleuth::Moment first = log.launch_in(16);
    std::deque<Work> stream{{first.serial}, {0, first.serial}};
    for (int i = 0; i < 12; ++i) {
      const std::uint64_t begun_at = log.mark();
      const cusleuth::StreamState state = log.state_of(first.queue);
      REQUIRE(state.word == log.last_word);
      const bool is_handed_over = random() % 2 == 0;
      if (!is_handed_over && state.lacks_write) {
        stream.push_back({0, state.last.serial});
        log.note_write(state.last);
      }
      const cusleuth::Launch launch = log.add_to(16, is_handed_over ? begun_at : log.mark());
      log.note_marked(launch, is_handed_over ? state.last.serial : launch.end.serial);
      stream.push_back({launch.end.serial, is_handed_over ? state.last.serial : 0});
      if (!is_handed_over) stream.push_back({0, launch.end.serial});
    }
    for (const Work& work : stream) {
      // A fault may come before the launch's own write, or after it.
      for (int landed = 0; landed < 2; ++landed) {
        if (landed == 1 && work.writes != 0) log.last_word->value = work.writes;
        if (work.launch == 0) continue;
        const Serials suspects = log.suspects();
        REQUIRE(std::ranges::count(suspects, work.launch) == 1);
        REQUIRE(suspects.size() <= (work.writes == 0 ? 1 : 3));
        REQUIRE_FALSE(log.is_over({first.queue, work.launch}));
      }
    }
  }
}

TEST_CASE("a destroyed stream keeps its word until the last write") {
  MarkedLog log;
  const auto old = log.launch_in(16);
  cusleuth::MarkerWord* old_word = log.last_word;
  log.take({cusleuth::Verb::destroys_stream, 16}, MarkedLog::context, log.mark());
  const auto successor = log.launch_in(16);
  log.last_word->value = successor.serial;
  CHECK(log.suspects() == Serials{old.serial});
  CHECK_FALSE(log.is_over(old));
  CHECK(log.marker_of({MarkedLog::context, 32}) == nullptr);
  old_word->value = old.serial;
  CHECK(log.suspects().empty());
  CHECK(log.is_over(old));
  CHECK(log.marker_of({MarkedLog::context, 32})->word == old_word);
}

TEST_CASE("a new thread's own stream does not vouch for an ended thread's") {
  MarkedLog log;
  cusleuth::Moment ends[2];
  for (cusleuth::Moment& end : ends) std::thread([&] { end = log.launch_in(cusleuth::per_thread_stream); }).join();
  log.last_word->value = ends[1].serial;
  CHECK(log.suspects() == Serials{ends[0].serial});
}

TEST_CASE("a marker's 32 bits may wrap") {
  cusleuth::MarkerWord word{UINT32_MAX};
  cusleuth::LaunchRing ring;
  ring.marker = std::make_shared<cusleuth::Marker>();
  ring.marker->word = &word;
  ring.queued_through = (std::uint64_t{1} << 32) + 5;
  ring.read_marker(ring.queued_through);
  CHECK(ring.finished_through == UINT32_MAX);
  word.value = 5;
  ring.read_marker(ring.queued_through + 1);
  CHECK(ring.is_idle());
}
