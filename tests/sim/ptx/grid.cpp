// Schedules a grid's threads, and completes the instructions for which they wait on each other.
#include "ptx/grid.hpp"

#include <algorithm>
#include <bit>
#include <list>

#include "ptx/arithmetic.hpp"
#include "ptx/thread.hpp"

namespace sim::ptx {
namespace {

using Warp = std::span<Thread>;
using State = Thread::State;

constexpr unsigned steps_in_a_turn = 2000;
constexpr size_t shared_granule = 128;
constexpr Type type_of_votes{'p', 1};

template <class Test>
std::uint32_t lanes_where(Warp warp, Test test) {
  std::uint32_t lanes = 0;
  for (size_t lane = 0; lane < warp.size(); ++lane) lanes |= std::uint32_t{test(warp[lane])} << lane;
  return lanes;
}

std::uint64_t input(const Thread& thread, size_t index) { return thread.read(thread.next().operands[index]); }

std::uint32_t member_mask(const Thread& thread) { return thread.read(thread.next().operands.back()); }

struct Outcome {
  std::uint64_t value = 0;
  bool predicate = false;
};

Outcome shuffle(Warp warp, std::uint32_t members, int lane) {
  const Instruction& it = warp[lane].next();
  const int distance = static_cast<int>(input(warp[lane], 2) & 31);
  const int limits = static_cast<int>(input(warp[lane], 3)), segment = limits >> 8 & 31;
  const int limit = (lane & segment) | (limits & 31 & ~segment);
  int source = (lane & segment) | (distance & ~segment);
  if (it.has(Word::up)) source = lane - distance;
  if (it.has(Word::down)) source = lane + distance;
  if (it.has(Word::bfly)) source = lane ^ distance;
  const bool is_in_range = it.has(Word::up) ? source >= limit : source <= limit;
  return {input(warp[is_in_range && members >> source & 1 ? source : lane], 1), is_in_range};
}

Outcome outcome_for(Warp warp, std::uint32_t members, int lane) {
  const Instruction& it = warp[lane].next();
  if (it.has(Word::warp)) return {};
  if (it.operation == Word::shfl) return shuffle(warp, members, lane);
  const Type type = it.operation == Word::vote ? type_of_votes : it.type;
  const std::uint64_t own = type.of(input(warp[lane], 1));
  std::uint64_t total = own;
  std::uint32_t equal = 0;
  for (std::uint32_t rest = members; rest != 0; rest &= rest - 1) {
    const int other = std::countr_zero(rest);
    const std::uint64_t value = type.of(input(warp[other], 1));
    if (value == own) equal |= 1U << other;
    if (it.operation == Word::redux && other != lane) total = combine(it, total, value, 0);
  }
  if (it.operation == Word::redux) return {total};
  if (it.operation == Word::match) return {it.has(Word::any) || equal == members ? equal : 0, equal == members};
  const std::uint32_t ballot = own ? equal : members & ~equal;
  if (it.has(Word::ballot)) return {ballot};
  if (it.has(Word::uni)) return {equal == members};
  return {it.has(Word::all) ? ballot == members : ballot != 0};
}

// Lanes that have exited need not come.
void complete_warp_waits(Warp warp) {
  std::uint32_t waiting = lanes_where(warp, [](const Thread& it) { return it.state() == State::awaits_warp; });
  const std::uint32_t alive = lanes_where(warp, [](const Thread& it) { return it.state() != State::exited; });
  while (waiting != 0) {
    const Thread& first = warp[std::countr_zero(waiting)];
    const std::uint32_t mask = member_mask(first);
    const std::uint32_t members = lanes_where(warp, [&](const Thread& it) {
      return it.state() == State::awaits_warp && it.next().operation == first.next().operation &&
             member_mask(it) == mask;
    });
    waiting &= ~members;
    if (members != (mask & alive)) continue;
    Outcome outcomes[warp_size];
    for (size_t lane = 0; lane < warp.size(); ++lane) {
      if (members >> lane & 1) outcomes[lane] = outcome_for(warp, members, static_cast<int>(lane));
    }
    for (size_t lane = 0; lane < warp.size(); ++lane) {
      if (members >> lane & 1) warp[lane].resume(outcomes[lane].value, outcomes[lane].predicate);
    }
  }
}

// The running thread that is farthest behind, so that lanes which have parted meet again.
const Thread* hindmost(Warp warp) {
  const Thread* found = nullptr;
  for (const Thread& it : warp) {
    if (it.state() != State::running) continue;
    if (!found || it.depth() > found->depth() || (it.depth() == found->depth() && &it.next() < &found->next()))
      found = &it;
  }
  return found;
}

class RunningBlock {
 public:
  RunningBlock(const Grid& grid, std::uint64_t number) : state_{grid, number} {
    state_.shared.resize(aligned(shared_start + grid.kernel.shared_bytes + grid.dynamic_shared, shared_granule));
    const unsigned count = grid.threads[0] * grid.threads[1] * grid.threads[2];
    threads_.reserve(count);
    for (unsigned i = 0; i < count; ++i) threads_.emplace_back(state_, i);
  }

  Fault fault() const { return state_.fault; }
  bool is_over() const { return count_in(State::exited) == threads_.size(); }

  void take_turn() {
    if (count_in(State::running) == 0) give_up("has threads that wait for each other in", state_.grid.kernel.name);
    for (size_t first = 0; first < threads_.size(); first += warp_size) {
      const Warp warp = Warp(threads_).subspan(first, std::min<size_t>(warp_size, threads_.size() - first));
      if (!run_warp(warp, steps_in_a_turn, nullptr)) continue;
      // The hindmost lanes may be spinning until another does something.
      run_warp(warp, steps_in_a_turn / 10, &warp[turn_ % warp.size()]);
    }
    ++turn_;
    if (fault() == Fault::none) complete_barriers();
  }

 private:
  size_t count_in(State state) const { return std::ranges::count(threads_, state, &Thread::state); }

  // Lanes at one instruction run it together, which GCC's OpenMP code relies on. True if the steps ran out.
  bool run_warp(Warp warp, unsigned steps, const Thread* favourite) {
    for (; steps > 0; --steps) {
      const Thread* leader = favourite ? favourite : hindmost(warp);
      if (!leader || leader->state() != State::running || fault() != Fault::none) return false;
      const std::uint32_t active = lanes_where(warp, [&](const Thread& it) {
        return it.state() == State::running && &it.next() == &leader->next() && it.depth() == leader->depth();
      });
      bool has_stopped = false;
      for (std::uint32_t rest = active; rest != 0 && fault() == Fault::none; rest &= rest - 1) {
        Thread& thread = warp[std::countr_zero(rest)];
        thread.step(active);
        has_stopped |= thread.state() != State::running;
      }
      if (has_stopped) complete_warp_waits(warp);
    }
    return true;
  }

  // The operands are [result,] barrier, [count,] [predicate].
  void complete_barriers() {
    std::array<std::vector<Thread*>, 16> waiting;
    for (Thread& it : threads_) {
      if (it.state() == State::awaits_block) waiting[input(it, it.next().has(Word::red)) % 16].push_back(&it);
    }
    const size_t alive = threads_.size() - count_in(State::exited);
    for (const std::vector<Thread*>& arrived : waiting) {
      if (arrived.empty()) continue;
      const Instruction& it = arrived[0]->next();
      const size_t reduces = it.has(Word::red);
      const bool has_count = it.operands.size() > 1 + 2 * reduces;
      unsigned& passed = state_.passed[&arrived - waiting.data()];
      if (arrived.size() < alive && (!has_count || arrived.size() + passed < input(*arrived[0], 1 + reduces))) continue;
      passed = 0;
      size_t votes = 0;
      for (const Thread* thread : arrived) votes += thread->read(thread->next().operands.back()) & 1;
      const bool verdict = it.has(Word::and_) ? votes == arrived.size() : votes > 0;
      for (Thread* thread : arrived) thread->resume(it.has(Word::popc) ? votes : verdict);
    }
  }

  BlockState state_;
  std::vector<Thread> threads_;
  size_t turn_ = 0;
};

}  // namespace

Fault run(const Grid& grid) {
  const std::uint64_t count = std::uint64_t{grid.blocks[0]} * grid.blocks[1] * grid.blocks[2];
  std::list<RunningBlock> resident;
  for (std::uint64_t started = 0; started < count || !resident.empty();) {
    while (started < count && (resident.empty() || grid.is_cooperative)) resident.emplace_back(grid, started++);
    for (RunningBlock& block : resident) {
      block.take_turn();
      if (block.fault() != Fault::none) return block.fault();
    }
    resident.remove_if([](const RunningBlock& block) { return block.is_over(); });
  }
  return Fault::none;
}

}  // namespace sim::ptx
