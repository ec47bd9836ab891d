#pragma once

#include <cstddef>
#include <vector>

#include "core/rewriter/body.hpp"

namespace cusleuth::ptx {

// Which registers keep a value from one turn of a loop for the next.
class Liveness {
 public:
  explicit Liveness(const Body& body);

  // Whether the statement may run again while the register holds a value that is still to be used. In doubt it may.
  bool may_outlast(int reg, int statement);

  [[nodiscard]] int loops_around(int statement) const { return loops_around_[statement]; }

 private:
  struct Block {
    int start = 0;
    int end = 0;
    std::vector<int> predecessors{};
    int last_visit = 0;
  };

  void find_blocks(const Body& body);

  std::vector<Block> blocks_;
  std::vector<int> block_of_;  // these two for each statement
  std::vector<int> loops_around_;
  std::vector<std::vector<int>> reads_;  // and these for each register, in order
  std::vector<std::vector<int>> overwrites_;
  bool has_jump_table_ = false;
  int visit_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace cusleuth::ptx
