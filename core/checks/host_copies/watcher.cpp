#include "core/checks/host_copies/watcher.hpp"

#include <mutex>

#include "core/base/addresses.hpp"

namespace cusleuth::host_copies {
namespace {

bool fetches_results(const Operation& operation) {
  if (!operation.directive || operation.function->effect == Effect::computes) return false;
  return operation.function->effect == Effect::closes_data || operation.directive->event == DataEvent::deleted ||
         std::ranges::any_of(operation.clauses(),
                             [](const Access& clause) { return clause.is_exit() || clause.copies_out; });
}

// Zero where it would take a stack to tell. An event's caller is its runtime.
Word place_of(const Operation& operation) {
  if (operation.launch != nullptr) return static_cast<Word>(operation.launch->stack);
  if (operation.channel != Channel::profiling_event) return number(operation.caller);
  return static_cast<Word>(operation.known_record_stack);
}

}  // namespace

void Watcher::note_operation(const Operation& operation) {
  constexpr unsigned most_fetches = 256;
  constexpr Tick ticks_for_a_lost_value = 4;
  if (operation.is_inner) return;
  const Word place = place_of(operation);
  const bool is_work =
      operation.launch != nullptr || (operation.function->behaviour.work == Work::kernels && !operation.directive);
  const std::lock_guard guard(lock_);
  settled_ = copies->settled_turn();
  if (place == 0) return;
  if (is_work) pace_.tick(place);
  if (lost_ && pace_.now() > lost_at_ + ticks_for_a_lost_value) {
    lost_.reset();
    ask_for_words();
  }
  const unsigned visits = pace_.visit(place);
  is_at_novel_place_ = visits <= Pace::novel_visits;
  // A loop may fetch the results, one array after the other.
  is_fetching_ = fetches_results(operation) && (visits == 1 || (fetched_at_ == pace_.now() && fetches_left_ != 0));
  if (is_fetching_) {
    fetches_left_ = visits == 1 ? most_fetches : fetches_left_ - 1;
    fetched_at_ = pace_.now();
    pace_.make_novel();
  }
  if (visits > Pace::novel_visits && !is_fetching_) return;
  has_news_ = true;
  settles_ |= operation.directive && operation.function->effect != Effect::computes;
}

void Watcher::note_completion(const Operation& launch) {
  constexpr Word of_completion = Word{1} << 63;
  const std::lock_guard guard(lock_);
  const unsigned visits = pace_.visit(of_completion | static_cast<Word>(launch.known_stack));
  is_at_novel_place_ = visits <= Pace::novel_visits;
  has_news_ |= is_at_novel_place_;
  if (visits != 1) return;
  for (const Access& access : launch.accesses) {
    if (const auto mirror = copies->mirror_behind(access.start())) suspects_.note_use(mirror->mapping.start);
  }
}

void Watcher::note_wait(const Step& wait) {
  constexpr std::size_t most_streams = 1024;
  if (!wait.is_wait() || wait.verb == Verb::frees) return;
  const bool is_for_one =
      wait.verb == Verb::finishes_stream || wait.verb == Verb::downloads || wait.verb == Verb::may_finish_stream;
  const std::lock_guard guard(lock_);
  if (waits_.size() == most_streams) waits_.clear();
  waits_[is_for_one ? wait.stream : legacy_stream] = copies->current_turn();
}

// The legacy stream stands for all.
bool Watcher::has_waited_for(const Author& write) const {
  const auto has_waited = [&](Word stream) {
    const auto wait = waits_.find(stream);
    return wait != waits_.end() && wait->second >= write.turn;
  };
  return write.stream == legacy_stream || has_waited(write.stream) || has_waited(legacy_stream);
}

void Watcher::note_store(const Run& host) {
  if (!copies->newer_on_device(host).empty()) {
    copies->write_on_host(host);
    const std::lock_guard guard(lock_);
    suspects_.note_store(host, last_store_ = copies->current_turn());
  }
  drop_watches(host);
}

void Watcher::charge(Pace::Clock::time_point since) {
  const std::lock_guard guard(lock_);
  pace_.charge(since);
}

void Watcher::run(std::vector<Search> searches) {
  for (Search& search : searches) {
    search.clues = find_clues(search.parts, search.clues, search.draw, search.effort);
    const std::lock_guard guard(lock_);
    suspects_.take(std::move(search));
  }
}

void Watcher::keep_evidence(std::span<const Run> ending) {
  if (ending.empty()) return;
  const Pace::Clock::time_point start = Pace::Clock::now();
  std::vector<Search> searches;
  {
    const std::lock_guard guard(lock_);
    if (!pace_.may_spend()) return;
    for (const Run& host : ending) {
      for_each_array(copies->newer_on_device(host), [&](Parts parts) {
        if (auto search = suspects_.last_search(parts)) searches.push_back(std::move(*search));
      });
    }
  }
  run(std::move(searches));
  charge(start);
}

void Watcher::ask_for_words() {
  wanted_ = suspects_.words();
  if (lost_)
    wanted_.insert(wanted_.begin(), watchpoints::watch_within(lost_->host.start, lost_->host.end, lost_->host.start));
  watchpoints::want(watchpoints::Purpose::stale, wanted_);
}

// Gives nothing if the words stay as they are. Asking for them now and then keeps them from being put to rest.
std::optional<Round> Watcher::begin_round() {
  constexpr unsigned rounds_between_requests = 16;
  const std::lock_guard guard(lock_);
  const std::uint64_t version = copies->version();
  if (version == version_ && !has_stale_arrays_) return std::nullopt;
  const std::size_t room = watchpoints::room(watchpoints::Purpose::stale);
  const bool rotates = has_stale_arrays_ && pace_.is_rotation_due();
  const bool is_due = room != 0 && (version != version_ || room != room_ || rotates || has_news_);
  if (room >= wanted_.size() && (!is_due || !pace_.may_spend())) {
    if (!wanted_.empty() && ++idle_rounds_ % rounds_between_requests == 0)
      watchpoints::want(watchpoints::Purpose::stale, wanted_);
    return std::nullopt;
  }
  if (rotates || !has_stale_arrays_) pace_.rotate();
  const Pace::Clock::time_point start = Pace::Clock::now();
  Round round{.start = start,
              .parts = copies->newer_on_device(),
              .room = room - (lost_ && room != 0 ? 1 : 0),
              .tick = pace_.now(),
              .fresh = {{}, copies->current_turn(), settled_, std::exchange(is_fetching_, false)},
              .is_novel = pace_.is_novel(),
              .rotates = rotates,
              .settles = std::exchange(settles_, false)};
  suspects_.begin(round);
  has_stale_arrays_ = !round.parts.empty();
  has_news_ = false;
  version_ = version;
  room_ = room;
  return round;
}

// A search may show that an array's copies are the same, and then the next one has its turn.
void Watcher::choose_words() {
  constexpr int most_attempts = 4;
  const std::optional<Round> round = begin_round();
  if (!round) return;
  for (int attempt = 1;; ++attempt) {
    std::unique_lock guard(lock_);
    std::vector<Search> searches = suspects_.choose(*round, attempt == most_attempts);
    if (searches.empty()) {
      ask_for_words();
      pace_.charge(round->start);
      return pace_.end_round();
    }
    guard.unlock();
    run(std::move(searches));
  }
}

void Watcher::drop_watches(const Run& host) {
  const std::lock_guard guard(lock_);
  if (suspects_.drop_watches(host)) ask_for_words();
}

std::optional<Standing> Watcher::standing_of(const Operation& read, const NewerOnDevice& part) {
  const std::lock_guard guard(lock_);
  Suspect& suspect = suspects_.of(part);
  if (suspect.is_reported || suspect.frame.has_gone()) return std::nullopt;
  suspect.was_read = true;
  // A program may write out what it has downloaded while the device goes on.
  const bool has_waited = has_waited_for(part.write.by);
  if (!has_waited && part.mirror.is_transfer_download && !part.mirror.end) return std::nullopt;
  const bool is_novel =
      read.channel == Channel::host_access ? pace_.visit(number(read.caller)) <= Pace::novel_visits : pace_.is_novel();
  return Standing{suspect.clues,
                  suspect.watches,
                  part.write.by.turn > suspect.stored && pace_.may_spend(),
                  has_waited,
                  is_novel ? Effort::thorough : Effort::quick,
                  suspect.stored >= part.write.by.turn};
}

// The host may have stored the value that it had. Where there is a sign of that, or the watch has come only by
// rotation, the word stays watched until another read tells.
Verdict Watcher::weigh_late_read(const NewerOnDevice& part, const Clue& clue, bool is_trusted) {
  constexpr Tick least_ticks_between_reads = 8;
  constexpr unsigned most_reads = 32;
  const std::lock_guard guard(lock_);
  Suspect& suspect = suspects_.of(part);
  const bool host_sets_it = suspect.stored != 0 || part.mirror.host_has_changed;
  const bool is_read_again =
      suspect.read_at && !suspect.watches.empty() && pace_.now() >= *suspect.read_at + least_ticks_between_reads;
  if (!host_sets_it && (is_read_again || (is_trusted && last_store_ < part.write.by.turn))) return Verdict::report;
  if (!suspect.read_at) {
    suspect.read_at = pace_.now();
    suspect.late_reads = 0;
    std::erase_if(suspect.clues, [&](const Clue& other) { return other.host.meets(clue.host); });
    suspect.clues.insert(suspect.clues.begin(), clue);
    has_news_ = true;
  }
  if (++suspect.late_reads <= most_reads) return Verdict::wait;
  suspect.read_at.reset();
  return Verdict::pass;
}

bool Watcher::is_at_novel_place() {
  const std::lock_guard guard(lock_);
  return is_at_novel_place_;
}

void Watcher::watch_lost(const LostValue& lost) {
  const std::lock_guard guard(lock_);
  lost_ = lost;
  lost_at_ = pace_.now();
  has_news_ = true;
  ask_for_words();
}

std::optional<LostValue> Watcher::take_lost(const Footprint& host) {
  const std::lock_guard guard(lock_);
  if (!lost_ || !first_shared_run(host, footprint_of(lost_->host))) return std::nullopt;
  const std::optional<LostValue> lost = std::exchange(lost_, std::nullopt);
  ask_for_words();
  return lost;
}

bool Watcher::begin_report(const NewerOnDevice& part) {
  drop_watches(part.mirror.mapping.run());
  const std::lock_guard guard(lock_);
  return !std::exchange(suspects_.of(part).is_reported, true);
}

// The same mistake may have left other arrays stale. A suppressed finding leaves its array to the next write.
void Watcher::end_report(const NewerOnDevice& part, bool is_suppressed) {
  {
    const std::lock_guard guard(lock_);
    Suspect& suspect = suspects_.of(part);
    suspect.is_reported = !is_suppressed;
    suspect.stored = copies->current_turn();
    suspect.read_at.reset();
    if (is_suppressed) return;
    has_news_ = is_fetching_ = true;
    settled_ = copies->settled_turn();
    pace_.make_novel();
  }
  choose_words();
}

}  // namespace cusleuth::host_copies
