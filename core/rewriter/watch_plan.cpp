#include "core/rewriter/watch_plan.hpp"

#include <algorithm>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/reals.hpp"

namespace cusleuth::ptx {
namespace {

std::optional<Sync::Kind> sync_by_routine(std::string_view name) {
  using enum Sync::Kind;
  if (name.starts_with("GOMP_parallel")) return fork;
  if (starts_with_any(name, {"GOMP_barrier", "GOMP_single_copy", "GOMP_loop_end", "GOMP_sections_end"}))
    return name.ends_with("nowait") ? std::nullopt : std::optional(block);
  if (starts_with_any(name, {"GOMP_teams", "GOMP_loop", "GOMP_sections", "GOMP_single", "GOMP_alloc", "GOMP_free"}))
    return std::nullopt;
  const bool is_lock = name.starts_with("omp_") && has_part(name, "_lock");
  return is_lock || starts_with_any(name, {"GOMP_", "__atomic_", "__sync_"}) ? std::optional(acquire) : std::nullopt;
}

std::string combiner_of(const Statement& statement) {
  const std::string_view verb = verb_of(statement);
  if (is_among(verb, {"add", "sub", "fma", "mad"})) return "+";
  if (verb == "mul") return "*";
  return is_among(verb, {"max", "min"}) ? std::string(verb) : "";
}

class WatchPlanner {
 public:
  WatchPlanner(const Probed& function, Plan& plan)
      : function_(function),
        body_(function.body),
        plan_(plan),
        writers_(body_.registers.size()),
        is_read_(writers_.size()) {}

  WatchPlan plan() {
    result_.are_warps_threads = function_.module.find(body_.item->object, "__nvptx_uni") != none;
    for (int at = 0; at < function_.statement_count(); ++at) {
      for (const int reg : registers_written(body_.statements[at])) writers_[reg].push_back(at);
      for (const int reg : registers_read(body_.statements[at])) is_read_[reg] = true;
    }
    for (int at = 0; at < function_.statement_count(); ++at) {
      add_sync(at);
      add_test(at);
    }
    for (WatchTest& test : result_.tests) {
      if (test.access.act == Site::Act::writes && !test.watch.site.is_edge) find_inputs(test);
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Statement* only_writer_of(int reg) const {
    return reg != none && writers_[reg].size() == 1 ? &body_.statements[writers_[reg].front()] : nullptr;
  }

  // GCC puts no barrier after an OpenACC vector loop. It only has all lanes but the first skip what comes next.
  [[nodiscard]] bool leaves_to_one_lane(const Statement& branch) const {
    const Statement* test = function_.is_from_gcc() ? only_writer_of(branch.guard) : nullptr;
    const Statement* lane =
        test != nullptr && test->name == "setp.ne.u32" ? only_writer_of(register_at(*test, 1)) : nullptr;
    return lane != nullptr && constant_at(*test, 2) == 0 && text_of(lane->operands[0]).starts_with("%x") &&
           text_of(lane->operands.back()) == "%tid.x";
  }

  [[nodiscard]] std::optional<Sync::Kind> sync_at(int at) const {
    using enum Sync::Kind;
    const Statement& statement = body_.statements[at];
    const std::string_view verb = verb_of(statement);
    if (const Term* callee = callee_of(statement)) return sync_by_routine(callee->text);
    if (is_among(verb, {"shfl", "vote", "match", "redux", "mma", "wmma", "ldmatrix"}) || has_suffix(statement, "warp"))
      return warp;
    if (verb == "bra" && leaves_to_one_lane(statement)) return join;
    if (is_among(verb, {"membar", "fence"}) || has_suffix(statement, "cluster")) return acquire;
    if (is_among(verb, {"bar", "barrier"})) {
      const std::size_t plain_operands = has_suffix(statement, "red") ? 3 : 1;
      return statement.operands.size() == plain_operands && !has_suffix(statement, "arrive") ? block : unknown;
    }
    if (is_among(verb, {"mbarrier", "wgmma"})) return unknown;
    // GCC puts a fence beside each atomic that orders anything.
    if (!is_among(verb, {"ld", "atom"}) || !is_ordered_access(statement) ||
        (verb == "atom" && function_.is_from_gcc()) ||
        std::ranges::none_of(registers_written(statement), [&](int reg) -> bool { return is_read_[reg]; })) {
      return std::nullopt;
    }
    return space_of(statement) == Space::shared ? unknown : acquire;
  }

  void add_sync(int at) {
    const std::optional<Sync::Kind> kind = sync_at(at);
    if (!kind || (kind == Sync::Kind::warp && result_.are_warps_threads)) return;
    const Statement& statement = body_.statements[at];
    Sync& sync = result_.syncs.emplace_back(Sync{at, at, at, *kind});
    if (verb_of(statement) == "call") {
      while (sync.position > 0 && prepares_call(body_.statements[sync.position - 1])) sync.position--;
      while (sync.end + 1 < function_.statement_count() && body_.statements[sync.end + 1].name.starts_with("ld.param"))
        sync.end++;
    }
    const bool has_mask = has_suffix(statement, "sync") && !statement.operands.empty();
    sync.lanes = has_suffix(statement, "aligned") ? "-1" : (has_mask ? text_of(statement.operands.back()) : "0");
  }

  void add_test(int at) {
    const Statement& statement = body_.statements[at];
    std::optional<OpenAccess> open = open_access_at(function_, at);
    const bool is_edge = verb_of(statement) == edge_written;
    if (!open || open->access.element_bytes > 8 || (is_edge && statement.operands.size() < 2)) return;
    if (is_ordered_access(statement) && open->access.act != Site::Act::updates) return;
    // Only its type tells GCC's atomic store from a plain one.
    if (function_.is_from_gcc() && statement.name.starts_with("st.b")) return;
    const bool is_shared = open->source.source == Root::Source::shared;
    // This is libgomp's own block of arguments.
    if (function_.is_from_gcc() && open->source.source == Root::Source::parameter && !is_shared) return;
    records_[at] = plan_.add_records(open->access.act == Site::Act::writes ? +watch_records : 1U);
    open->site.is_edge = is_edge;
    result_.tests.push_back({at,
                             open->access,
                             records_[at],
                             {open->site, open->source, real_bytes(type_of(statement)) != 0, open->is_scalar}});
  }

  void find_inputs(WatchTest& test) const {
    constexpr std::size_t most_steps = 256;
    std::vector<int> registers;
    for (const Operand& element : elements_of(body_.statements[test.statement], 1))
      registers.push_back(register_of(element));
    std::set<int> seen;
    bool is_copy = true;
    for (std::size_t next = 0; next < registers.size() && seen.size() < most_steps; ++next) {
      if (registers[next] == none) continue;
      for (const int at : writers_[registers[next]]) {
        const Statement& statement = body_.statements[at];
        if (!seen.insert(at).second) continue;
        if (records_.contains(at)) test.watch.inputs.push_back(records_.at(at));
        if (is_among(verb_of(statement), {"ld", "ldu", "atom"})) continue;
        if (!is_among(verb_of(statement), {"mov", "cvt"}) && std::exchange(is_copy, false))
          test.watch.combiner = combiner_of(statement);
        std::ranges::copy(registers_read(statement), std::back_inserter(registers));
      }
    }
  }

  const Probed& function_;
  const Body& body_;
  Plan& plan_;
  std::vector<std::vector<int>> writers_;  // these two by register
  std::vector<bool> is_read_;
  std::map<int, std::uint32_t> records_;  // by statement
  WatchPlan result_;
};

}  // namespace

WatchPlan watch_plan_of(const Probed& function, Plan& plan) { return WatchPlanner(function, plan).plan(); }

}  // namespace cusleuth::ptx
