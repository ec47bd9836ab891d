#pragma once

#include "ptx/grid.hpp"

namespace sim::ptx {

constexpr unsigned warp_size = 32;

// What the threads of a block have in common.
struct BlockState {
  const Grid& grid;
  std::uint64_t number = 0;
  std::vector<char> shared{};
  std::array<unsigned, 16> passed{};  // by barrier, the threads that have arrived and gone on
  Fault fault = Fault::none;
  std::uint64_t page = ~std::uint64_t{0};  // the last global one that was reached
  char* page_bytes = nullptr;
};

class Thread {
 public:
  enum class State : std::uint8_t { running, awaits_warp, awaits_block, exited };

  Thread(BlockState& block, unsigned number);

  // Runs the next instruction, together with the `active` lanes. One that needs other threads only starts to wait.
  void step(std::uint32_t active);
  // Ends that wait.
  void resume(std::uint64_t result = 0, bool predicate = false);

  std::uint64_t read(const Operand& operand) const;
  const Instruction& next() const { return *frame_.next; }
  size_t depth() const { return callers_.size(); }
  State state() const { return state_; }

  // These are for system calls. The first gives null after a fault.
  char* reach(Space space, std::uint64_t address, size_t bytes);
  std::uint64_t special(unsigned which) const;
  BlockState& block() const { return *block_; }

 private:
  struct Frame {
    const Function* function = nullptr;
    const Instruction* next = nullptr;
    size_t registers = 0;  // where its own start
    size_t stack = 0;
  };

  void write(const Operand& operand, std::uint64_t value);
  Frame frame_for(const Function& function);
  char* bytes_of(const Operand& parameter, const Frame& frame);
  std::uint64_t window_of(Space space) const;
  Space space_at(std::uint64_t address) const;
  void move(const Instruction& instruction);
  void load_or_store(const Instruction& instruction, const Operand& address, const Operand& data);
  void update(const Instruction& instruction);
  void call(const Instruction& instruction);
  void leave();

  BlockState* block_;
  unsigned number_;
  State state_ = State::running;
  bool carry_ = false;
  Frame frame_;
  std::vector<Frame> callers_;
  std::vector<std::uint64_t> registers_;
  std::vector<char> stack_;
};

std::uint64_t system_call(Thread& thread, std::string_view name, std::span<const std::uint64_t> arguments);

}  // namespace sim::ptx
