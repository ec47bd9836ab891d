#include "core/rewriter/liveness.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"

namespace cusleuth::ptx {

Liveness::Liveness(const Body& body) : reads_(body.registers.size()), overwrites_(body.registers.size()) {
  find_blocks(body);
  for (int at = 0; std::cmp_less(at, body.statements.size()); ++at) {
    const Statement& statement = body.statements[at];
    for (const int reg : registers_read(statement)) reads_[reg].push_back(at);
    if (statement.guard != none) continue;
    for (const int reg : registers_written(statement)) overwrites_[reg].push_back(at);
  }
}

void Liveness::find_blocks(const Body& body) {
  std::unordered_map<std::string_view, int> labels;
  std::vector<int> branches;
  bool has_ended = true;
  bool falls_through = false;
  for (int at = 0; std::cmp_less(at, body.statements.size()); ++at) {
    const Statement& statement = body.statements[at];
    const bool is_label = statement.kind == Statement::Kind::label;
    if (has_ended || is_label) {
      blocks_.push_back({at});
      if (falls_through) blocks_.back().predecessors.push_back(block_of_.back());
    }
    blocks_.back().end = at + 1;
    block_of_.push_back(static_cast<int>(blocks_.size() - 1));
    const std::string_view verb = verb_of(statement);
    if (is_label) labels[statement.name] = at;
    if (verb == "bra" && !statement.operands.empty()) branches.push_back(at);
    has_jump_table_ |= verb == "brx";
    has_ended = is_among(verb, {"bra", "ret", "exit"});
    falls_through = !has_ended || statement.guard != none;
  }
  loops_around_.resize(body.statements.size() + 1);
  for (const int branch : branches) {
    const auto label = labels.find(body.statements[branch].operands[0][0].text);
    if (label == labels.end()) continue;
    blocks_[block_of_[label->second]].predecessors.push_back(block_of_[branch]);
    if (label->second > branch) continue;
    ++loops_around_[label->second];
    --loops_around_[branch + 1];
  }
  std::partial_sum(loops_around_.begin(), loops_around_.end(), loops_around_.begin());
}

// Walks back from each read, as far as the writes that it may see.
bool Liveness::may_outlast(int reg, int statement) {
  constexpr std::size_t most_steps = 1 << 22;
  if (has_jump_table_) return true;
  if (loops_around_[statement] == 0) return false;
  ++visit_;
  const std::vector<int>& overwrites = overwrites_[reg];
  std::vector<std::pair<int, int>> pending;  // a block, and where the walk enters it
  for (const int read : reads_[reg]) pending.emplace_back(block_of_[read], read);
  while (!pending.empty()) {
    const auto [index, end] = pending.back();
    pending.pop_back();
    const Block& block = blocks_[index];
    const auto later = std::ranges::lower_bound(overwrites, end);
    const int write = later == overwrites.begin() ? none : *std::prev(later);
    steps_ += 1 + block.predecessors.size();
    if (steps_ > most_steps || (statement >= block.start && statement > write && statement < end)) return true;
    if (write >= block.start) continue;
    for (const int earlier : block.predecessors) {
      if (std::exchange(blocks_[earlier].last_visit, visit_) != visit_)
        pending.emplace_back(earlier, blocks_[earlier].end);
    }
  }
  return false;
}

}  // namespace cusleuth::ptx
