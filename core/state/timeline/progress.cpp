#include "core/state/timeline/progress.hpp"

#include <mutex>
#include <utility>

#include "core/base/options/current.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/driver_entry.hpp"
#include "core/state/vendor/module_calls.hpp"

namespace cusleuth::progress {
namespace {

constinit driver::Entry<CUresult(CUstream, CUdeviceptr, std::uint32_t, unsigned)> write_value(
    "cuStreamWriteValue32_v2");

constexpr std::size_t words_at_once = 1024;

// They end with the context, since freeing pinned memory would wait for the whole device.
void add_words(Word context) {
  auto* words = reinterpret_cast<MarkerWord*>(driver::allocate_pinned(words_at_once * sizeof(MarkerWord)));
  if (words != nullptr) timeline->add_words(context, {words, words_at_once});
}

// Such a stream could outlive the word that it writes to.
bool is_of_other_context(Word stream, Word context) {
  const Word own = driver::context_of(stream);
  return own != 0 && own != context;
}

// A launch gets its number once it is in the stream, so a write vouches for all lower numbers too.
bool write_number(const Operation& launch, const Moment& end) {
  std::shared_ptr<Marker> marker = timeline->marker_of(end.queue);
  if (marker == nullptr) {
    add_words(end.queue.context);
    marker = timeline->marker_of(end.queue);
  }
  if (marker == nullptr || !launch.stream) return false;
  auto* stream = reinterpret_cast<CUstream>(*launch.stream);
  const std::lock_guard guard(marker->lock);
  if (end.serial <= marker->written) return true;
  if (marker->written == 0 && is_of_other_context(*launch.stream, end.queue.context)) return false;
  const auto address = reinterpret_cast<CUdeviceptr>(marker->word);
  if (write_value(stream, address, static_cast<std::uint32_t>(end.serial), 0U) != CUDA_SUCCESS) return false;
  marker->written = end.serial;
  return true;
}

// What this thread's launch is to write, if its substitute runs.
constinit thread_local std::uint64_t handed_number = 0;

}  // namespace

bool is_wanted() { return options().deep.any() || options().hang.count() != 0; }

Mark hand_over(const Operation& launch) {
  const StreamState state = timeline->is_capturing() ? StreamState() : timeline->state_of(launch.launch->end.queue);
  if (state.word == nullptr) return {};
  handed_number = state.last.serial;
  return {reinterpret_cast<std::uint64_t>(state.word), static_cast<std::uint32_t>(handed_number)};
}

void prepare(const Operation& launch) {
  if (launch.launch->substitute.function == 0) handed_number = 0;
  if (handed_number != 0 || timeline->is_capturing()) return;
  const StreamState state = timeline->state_of(launch.launch->end.queue);
  if (state.lacks_write && write_number(launch, state.last)) timeline->note_write(state.last);
}

void mark(const Operation& launch) {
  const std::uint64_t handed = std::exchange(handed_number, 0);
  const Moment& end = launch.launch->end;
  // One that is captured, refused or already over has no number.
  if (end.serial == 0 || !launch.has_succeeded()) return;
  if (handed != 0 || write_number(launch, end))
    timeline->note_marked(*launch.launch, handed != 0 ? handed : end.serial);
}

// Without the tracer, a context and its words may have ended unheard.
void catch_up() {
  if (is_tracing.load(std::memory_order_relaxed)) timeline->read_markers();
}

}  // namespace cusleuth::progress
