// --deep=stale, on the host's side: warns when the host reads an array whose device copy has newer values.
#include "core/checks/check.hpp"

#include "core/base/addresses.hpp"
#include "core/base/options/current.hpp"
#include "core/checks/host_copies/finding.hpp"
#include "core/checks/host_copies/watcher.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/report/reporter.hpp"
#include "core/state/data_scopes.hpp"
#include "core/state/host/heap_map.hpp"
#include "core/state/host/stack_frames.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace host_copies {
namespace {

Run host_of(const OwnArray& array) { return {array.view.twin, array.view.twin + array.view.bytes}; }

// The part as it is before it is cut to a read.
Run uncut(const NewerOnDevice& part) {
  for (const NewerOnDevice& each : copies->newer_on_device(part.mirror.mapping.run())) {
    if (each.host.meets(part.host)) return each.host;
  }
  return part.host;
}

// A host that fills an array anew may leave one word as it was, but hardly all around it.
bool is_neighbourhood_unchanged(const NewerOnDevice& part, const Run& word) {
  constexpr std::uint64_t reach = 256 << 10;
  return copies->host_is_unchanged(
      overlap_of(uncut(part), {word.start - std::min(word.start, reach), word.end + reach}));
}

// Sending the host's values to their own device copy is how a program resets an array.
bool resets_device_copy(const Operation& operation, const Mirror& mirror) {
  const Run copy = device_side(mirror.mapping, mirror.mapping.run());
  const auto writes_it = [&](const Access& access) { return access.writes() && access.footprint.hull().meets(copy); };
  return !mirror.end && operation.function->behaviour.work == Work::copy &&
         std::ranges::any_of(operation.footprints(), writes_it);
}

bool is_on_host(const Access& access) {
  return access.side != Side::device &&
         (access.placement == Placement::pageable || access.placement == Placement::pinned);
}

// No hook hears of munmap, and new pages hold zeros.
bool may_be_new_pages(const NewerOnDevice& part, const Clue& clue) {
  const Region& mapping = part.mirror.mapping;
  const bool may_be_small_block = mapping.bytes < HeapMap::least_bytes && mapping.start % HeapMap::least_bytes != 0;
  return part.mirror.end && clue.on_host == 0 && !may_be_small_block && !host_array_around(mapping.start) &&
         !frame_around(mapping.start);
}

bool is_one_word(const Operation& operation, const Access& access) {
  return operation.channel == Channel::host_access && access.bytes <= watchpoints::word_bytes;
}

// A load that may have taken only one half of the word needs both to be stale.
std::optional<Clue> confirm_load(const NewerOnDevice& part, const Run& bytes, const Access& access,
                                 const Standing& standing) {
  if (access.likelihood != Likelihood::certain) {
    const std::uintptr_t middle = bytes.start + bytes.bytes() / 2;
    if (bytes != access.run() || !confirm(part, {middle, bytes.end}, standing.clues)) return std::nullopt;
    return confirm(part, {bytes.start, middle}, standing.clues);
  }
  return confirm(part, bytes, standing.clues);
}

// The first word of the run that is known to be stale.
std::optional<Clue> search_in(NewerOnDevice part, const Run& run, const Standing& standing) {
  part.host = run;
  std::vector<Clue> clues;
  if (!part.mirror.end) clues = find_clues({&part, 1}, standing.clues, 0, standing.effort);
  for (const Clue& clue : standing.clues) {
    const bool is_left = part.mirror.end && clue.host.meets(run);
    if (auto kept = is_left ? confirm(part, overlap_of(clue.host, run), standing.clues) : std::nullopt)
      clues.push_back(*kept);
  }
  std::erase_if(clues, [](const Clue& clue) { return !clue.is_written; });
  if (clues.empty()) return std::nullopt;
  return std::ranges::min(clues, {}, [](const Clue& clue) { return clue.host.start; });
}

class HostCopyCheck final : public Check {
  void before(Operation& operation) override {
    // A program that maps nothing pays nothing.
    if (operation.directive) has_directives_.store(true, std::memory_order_relaxed);
    if (!copies->has_mirrors() && !has_directives_.load(std::memory_order_relaxed)) return;
    watcher_.note_operation(operation);
    if (operation.is_inner || operation.is_faulty) return;
    if (operation.directive) {
      judge_uploads(operation);
      if (wants_lost_values()) watch_if_lost(value_lost_by(operation));
      return keep_evidence_at_exit(operation);
    }
    if (operation.launch != nullptr) return;
    for (const Access& access : operation.accesses) {
      const bool is_in_place = operation.mpi != nullptr && access.reading == Reading::all;
      if ((access.direction != Direction::reads && !is_in_place) || !is_on_host(access) || operation.finding) continue;
      access.has_footprint() ? judge_read(operation, access) : judge_ends(operation, access);
    }
    for (const Access& access : operation.accesses) {
      if (access.writes() && is_on_host(access)) watcher_.note_store(access.run());
    }
  }

  // A compute construct has yet to make its waits.
  void after(Operation& operation) override {
    if (operation.function->effect == Effect::computes || operation.is_faulty) return;
    for (const Step& wait : operation.waits) watcher_.note_wait(wait);
  }

  void heard(Operation& event) override {
    watcher_.note_operation(event);
    std::vector<Run> ending;
    for (const auto& [what, clause, mapping] : event.changes) {
      if (what == MappingChange::What::ended) ending.push_back(mapping.run());
    }
    watcher_.keep_evidence(ending);
  }

  // A construct's own arrays are in the model only while its launch is recorded.
  void recorded(const Operation& operation) override {
    if (operation.run == nullptr) return operation.step.is_wait() ? void() : watcher_.choose_words();
    std::vector<Run> ending;
    for (const OwnArray& array : operation.run->own_arrays) {
      if (!array.copies_out && copies->mirror_at(array.view.twin)) ending.push_back(host_of(array));
    }
    watcher_.keep_evidence(ending);
  }

  void waited(const Operation& wait) override {
    if (!copies->has_mirrors()) return;
    watcher_.note_wait(wait.step);
    watcher_.choose_words();
  }

  void completed(Operation& launch) override {
    watcher_.note_completion(launch);
    for (const OwnArray& array : launch.run->own_arrays) {
      if (array.copies_in && !launch.is_faulty) judge_input(launch, array.view);
      if (!array.copies_out) continue;
      watcher_.note_store(host_of(array));
      if (!launch.is_faulty && launch.run->stream == legacy_stream && wants_lost_values())
        watch_if_lost(value_lost_by(launch, array));
    }
  }

  void host_accessed(Operation& operation) override {
    const Pace::Clock::time_point start = Pace::Clock::now();
    const Access& access = *operation.accesses.begin();
    judge_lost(operation, access);
    access.writes() ? watcher_.note_store(access.footprint.hull()) : judge_read(operation, access);
    if (is_one_word(operation, access)) watcher_.charge(start);
  }

  // An update over newer values may be a reset. It is none if the host has set one part, and left the rest as it was.
  void judge_uploads(const Operation& update) {
    if (update.function->effect != Effect::updates) return;
    for (const Access& clause : update.clauses()) {
      const Run sent = clause.run();
      for (const NewerOnDevice& part :
           clause.copies_in ? copies->newer_on_device(sent) : std::vector<NewerOnDevice>()) {
        const std::optional<Standing> standing = part.mirror.end ? std::nullopt : watcher_.standing_of(update, part);
        if (!standing || standing->effort != Effort::thorough) continue;
        for (const Watch& watch : standing->watches) {
          if (!watch.host.meets(part.host) || !watch.has_seen_all_since(part.write.by)) continue;
          const std::optional<Clue> clue = confirm(part, overlap_of(watch.host, part.host), standing->clues);
          if (clue && (standing->has_stored || copies->has_host_changed({&sent, 1}).front())) {
            report_read(update, {.part = part, .newer = uncut(part), .clue = *clue, .is_upload = true});
          }
          break;
        }
      }
    }
  }

  bool wants_lost_values() { return options().deep.unwritten && watcher_.is_at_novel_place(); }

  void watch_if_lost(const std::optional<LostValue>& lost) {
    if (lost) watcher_.watch_lost(*lost);
  }

  // A hook tells of whole arrays, which a program may write out or send with their unused corners.
  void judge_lost(const Operation& operation, const Access& access) {
    if (!is_one_word(operation, access) && !access.writes()) return;
    const std::optional<LostValue> lost = watcher_.take_lost(access.footprint);
    if (!lost || access.writes() || !is_still_lost(*lost)) return;
    report_and_stop(Rule::never_written, operation, lost->mapping.stack, 0,
                    [&] { return explain_lost_value(operation, *lost); });
  }

  void keep_evidence_at_exit(const Operation& directive) {
    std::vector<Run> ending;
    for (const Access& clause : directive.clauses()) {
      const auto mirror = clause.is_exit() && !clause.copies_out ? copies->mirror_at(clause.address) : std::nullopt;
      if (mirror) ending.push_back(mirror->mapping.run());
    }
    if (directive.function->effect == Effect::closes_data && open_scopes != nullptr) {
      for (const Hold& hold : open_scopes->holds) {
        if (hold.clause.use == Use::maps && !hold.clause.copies_out) ending.push_back(hold.clause.run());
      }
    }
    watcher_.keep_evidence(ending);
  }

  // A construct that copies an array in, and then only reads it, uses the host's values.
  void judge_input(const Operation& launch, const Region& view) {
    const Access* input = nullptr;
    for (const Access& access : launch.accesses) {
      if (!view.contains(access.start())) continue;
      if (access.writes()) return;
      if (access.likelihood == Likelihood::certain) input = &access;
    }
    if (input == nullptr) return;
    Operation construct(*launch.run->construct, Channel::hook);
    construct.known_stack = construct.known_record_stack = launch.known_stack;
    const std::uintptr_t host = input->start() - view.start + view.twin;
    judge_read(construct,
               {.address = host, .bytes = input->bytes, .footprint = footprint_of({host, host + input->bytes})});
  }

  // Of a datatype with gaps, MPI surely reads the first element and the last.
  void judge_ends(const Operation& operation, Access access) {
    constexpr std::int64_t element = 4;
    if (operation.mpi == nullptr || access.likelihood != Likelihood::certain || access.type.size < element) return;
    for (const std::uintptr_t start : {access.start(), access.run().end - element}) {
      access.footprint = footprint_of({start, start + element});
      judge_read(operation, access);
    }
  }

  void judge_read(const Operation& operation, const Access& access) {
    const Run hull = access.footprint.hull();
    bool keeps_watch = false;
    for (const NewerOnDevice& part : copies->newer_on_device(hull)) {
      // A runtime's own upload is told of by its directive.
      if (operation.is_callback() && caller_of(operation.stack_for_record()) != Caller::user) return;
      if (resets_device_copy(operation, part.mirror)) continue;
      const std::optional<Standing> standing = watcher_.standing_of(operation, part);
      if (!standing) continue;
      const auto [verdict, clue] = judge_part(operation, access, part, *standing);
      keeps_watch |= verdict == Verdict::wait;
      const int argument = operation.call != nullptr ? access.argument : no_parameter;
      if (verdict != Verdict::report || may_be_new_pages(part, clue)) continue;
      const bool is_vector = operation.channel == Channel::host_access && access.element != 0;
      report_read(operation, {part, uncut(part), clue, argument, standing->has_waited, is_vector});
    }
    if (!keeps_watch && is_one_word(operation, access)) watcher_.drop_watches(hull);
  }

  // A word that has been watched since the device wrote it is proof. Other words serve where a hook tells of the read.
  std::pair<Verdict, Clue> judge_part(const Operation& operation, const Access& access, const NewerOnDevice& part,
                                      const Standing& standing) {
    const auto weigh = [&](const std::optional<Clue>& clue, bool is_trusted) -> std::pair<Verdict, Clue> {
      if (!clue || !is_neighbourhood_unchanged(part, clue->host)) return {Verdict::pass, {}};
      return {watcher_.weigh_late_read(part, *clue, is_trusted), *clue};
    };
    for (const Watch& watch : standing.watches) {
      if (!watch.host.meets(part.host)) continue;
      const Run word = overlap_of(watch.host, part.host);
      const std::optional<Run> read = access.footprint.run_from(word.start);
      if (!read || !read->meets(word)) continue;
      const std::optional<Clue> clue = confirm_load(part, overlap_of(*read, word), access, standing);
      if (clue && watch.has_seen_all_since(part.write.by)) return {Verdict::report, *clue};
      if (is_one_word(operation, access)) return weigh(clue, watch.is_trusted_for(part.write.by));
    }
    const std::optional<Run> first = access.footprint.run_from(part.host.start);
    const bool is_sure = first && first->meets(part.host) && access.likelihood == Likelihood::certain;
    if (!is_sure || !standing.may_search) return {Verdict::pass, {}};
    const Pace::Clock::time_point start = Pace::Clock::now();
    const std::optional<Clue> clue = search_in(part, overlap_of(*first, part.host), standing);
    watcher_.charge(start);
    // A program often writes its results out only once, so there the values have to do.
    return weigh(clue, true);
  }

  void report_read(const Operation& operation, const StaleRead& read) {
    if (!watcher_.begin_report(read.part)) return;
    const Region& mapping = read.part.mirror.mapping;
    const Occasion occasion{operation.stack_for_record(),
                            {static_cast<Word>(Rule::stale_copy), number(operation.function), mapping.bytes},
                            {mapping.stack},
                            {mapping.start}};
    const std::optional<Reported> reported = report_once(occasion, [&] { return explain_stale_read(operation, read); });
    if (reported) stop_if_asked(*reported);
    watcher_.end_report(read.part, !reported || reported->severity == Severity::note);
  }

  Watcher watcher_;
  std::atomic<bool> has_directives_{false};
};

}  // namespace
}  // namespace host_copies

Check* new_host_copy_check() { return new host_copies::HostCopyCheck; }

}  // namespace cusleuth
