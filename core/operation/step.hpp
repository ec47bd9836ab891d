#pragma once

#include <cstdint>
#include <cstring>

// A step is what a call does to the order of the device's work. It has one form for the runtime, the driver and
// OpenACC.
namespace cusleuth {

using Word = std::uint64_t;

constexpr Word legacy_stream = 1;
constexpr Word per_thread_stream = 2;

constexpr Word explicit_stream(Word stream, bool per_thread) {
  return stream != 0 ? stream : per_thread ? per_thread_stream : legacy_stream;
}

// A stream's key is its handle, except for the threads' own streams, which share one handle.
inline Word key_of(Word stream) {
  static constinit thread_local char own = 0;
  return stream == per_thread_stream ? reinterpret_cast<Word>(&own) : stream;
}

// An OpenACC queue is a stream whose handle no address can equal.
constexpr Word stream_of_queue(int queue) { return Word{1} << 63 | static_cast<std::uint32_t>(queue); }
constexpr bool is_queue(Word stream) { return stream >> 63 != 0; }
constexpr int queue_of(Word stream) { return static_cast<int>(stream); }

enum class Verb : std::uint8_t {
  none,
  creates_stream,  // through the address `object`, with the flags `other`
  destroys_stream,
  shares_stream,  // `object` is another name for it
  records_event,  // `object`, with the flags `other`; likewise the next
  awaits_event,
  exports_event,  // to another process
  destroys_event,
  awaits_stream,  // `object`
  works,          // on memory that is not known
  signals,        // the stream can tell the host how far it has come, by a way that no call shows
  awaits_signal,
  allocates,  // `other` bytes, through the address `object`

  // The host's waits. The first three prove that work is over. The others may have waited, which counts only as order.
  finishes_stream,
  finishes_events,   // `object`, and `other` if there is one
  finishes_context,  // `object`, or else the current one
  downloads,         // `other` bytes. It finishes its stream unless there are none
  may_finish_stream,
  may_finish_all,
  frees,  // `object`

  begins_capture,
  begins_partial_capture,  // into a graph that has other nodes too
  ends_capture,            // and stores the graph through the address `object`
  alters_capture,
  instantiates,    // the graph `other`, through the address `object`
  updates_graph,   // the instance `object`, from the graph `other`
  launches_graph,  // `object`; likewise the next
  destroys_graph,
  alters_graphs,
};

struct Step {
  Verb verb = Verb::none;
  Word stream = legacy_stream;
  Word object = 0;
  Word other = 0;

  // What the call has stored through `object`, once it has succeeded.
  [[nodiscard]] Word made() const { return object == 0 ? 0 : *reinterpret_cast<const Word*>(object); }
  [[nodiscard]] std::uint32_t flags() const { return static_cast<std::uint32_t>(other); }

  [[nodiscard]] bool is_wait() const {
    return verb >= Verb::finishes_stream && verb <= Verb::frees && (verb != Verb::frees || object != 0);
  }
  // Whether it helps to tell which work is surely over.
  [[nodiscard]] bool bears_on_proof() const {
    return (verb >= Verb::finishes_stream && verb <= Verb::downloads) || verb == Verb::records_event ||
           verb == Verb::destroys_event || verb == Verb::destroys_stream || verb == Verb::signals ||
           verb == Verb::awaits_signal;
  }
  [[nodiscard]] bool concerns_graphs() const { return verb >= Verb::begins_capture; }
  [[nodiscard]] bool starts_or_ends_capture() const {
    return verb >= Verb::begins_capture && verb <= Verb::ends_capture;
  }
  [[nodiscard]] bool ends_handle() const {
    return verb == Verb::destroys_stream || verb == Verb::destroys_event || verb == Verb::destroys_graph;
  }
};

// Where a function's arguments have the parts of its step, counted in words of a callback's struct.
struct StepForm {
  static constexpr std::int8_t absent = -1;

  Verb verb = Verb::none;
  std::int8_t stream = absent;
  std::int8_t object = absent;
  std::int8_t other = absent;

  // A callback may come without its arguments.
  [[nodiscard]] Step read(const void* arguments, bool per_thread) const {
    if (arguments == nullptr) {
      const bool needs_some = (stream & object & other) != absent;
      return needs_some ? Step{Verb::may_finish_all} : Step{verb, explicit_stream(0, per_thread)};
    }
    const auto word = [&](std::int8_t index) {
      Word value = 0;
      if (index != absent) std::memcpy(&value, static_cast<const Word*>(arguments) + index, sizeof value);
      return value;
    };
    return {verb, explicit_stream(word(stream), per_thread), word(object), word(other)};
  }
};

}  // namespace cusleuth
