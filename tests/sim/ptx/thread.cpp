#include "ptx/thread.hpp"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <mutex>

#include "ptx/arithmetic.hpp"

namespace sim::ptx {
namespace {

constexpr std::uint64_t page_size = 4096;
constexpr unsigned multiprocessor_count = 132;

// Kernels of several host threads run at once.
constinit std::mutex atomic_lock;

std::uint64_t coordinate(std::uint64_t number, const std::array<std::uint32_t, 3>& extent, unsigned axis) {
  for (unsigned i = 0; i < axis; ++i) number /= extent[i];
  return number % extent[axis];
}

}  // namespace

Thread::Thread(BlockState& block, unsigned number) : block_(&block), number_(number) {
  frame_ = frame_for(block.grid.kernel);
  std::ranges::copy(block.grid.arguments, stack_.begin());
}

std::uint64_t Thread::special(unsigned which) const {
  const Grid& grid = block_->grid;
  if (which < ntid) return coordinate(number_, grid.threads, which - tid);
  if (which < ctaid) return grid.threads[which - ntid];
  if (which < nctaid) return coordinate(block_->number, grid.blocks, which - ctaid);
  if (which < laneid) return grid.blocks[which - nctaid];
  const std::uint32_t lane = 1U << number_ % warp_size;
  switch (which) {
    case laneid:
      return number_ % warp_size;
    case warpid:
      return number_ / warp_size;
    case smid:
      return block_->number % multiprocessor_count;
    case nsmid:
      return multiprocessor_count;
    case lanemask_eq:
      return lane;
    case lanemask_lt:
      return lane - 1;
    case lanemask_le:
      return lane | (lane - 1);
    case lanemask_gt:
      return ~(lane | (lane - 1));
    case lanemask_ge:
      return ~(lane - 1);
    case dynamic_smem_size:
      return grid.dynamic_shared;
    case total_smem_size:
      return block_->shared.size() - shared_start;
    case reserved_smem_size:
      return shared_start;
    default:
      return std::clock() * std::uint64_t{1000};
  }
}

std::uint64_t Thread::read(const Operand& it) const {
  switch (it.kind) {
    case Operand::Kind::reg:
      return (registers_[frame_.registers + it.index] ^ it.is_negated) + it.value;
    case Operand::Kind::frame:
      return frame_.stack + it.index + it.value;
    case Operand::Kind::special:
      return special(it.index);
    case Operand::Kind::function:
      return function_address(it.index);
    case Operand::Kind::variable:
      return block_->grid.addresses[it.index] + block_->grid.kernel.shared_addresses[it.index] + it.value;
    default:
      return it.value;
  }
}

void Thread::write(const Operand& it, std::uint64_t value) {
  if (it.kind != Operand::Kind::reg) give_up("finds no register for the result of", next().opcode);
  registers_[frame_.registers + it.index] = value;
}

std::uint64_t Thread::window_of(Space space) const {
  if (space != Space::shared && space != Space::local) return 0;
  return block_->grid.device.windows + (space == Space::local ? window_bytes : 0);
}

Space Thread::space_at(std::uint64_t address) const {
  for (const Space space : {Space::shared, Space::local}) {
    if (address - window_of(space) < window_bytes) return space;
  }
  return Space::global;
}

char* Thread::reach(Space space, std::uint64_t address, size_t bytes) {
  if (space == Space::generic) address -= window_of(space = space_at(address));
  char* found = nullptr;
  if (space == Space::shared || space == Space::local) {
    std::vector<char>& memory = space == Space::shared ? block_->shared : stack_;
    address = static_cast<std::uint32_t>(address);
    if (address + bytes <= memory.size()) found = &memory[address];
  } else {
    const std::uint64_t page = address - address % page_size;
    if (page != block_->page) block_->page_bytes = block_->grid.device.reach(block_->page = page);
    if (block_->page_bytes) found = block_->page_bytes + address % page_size;
  }
  if (found && address % bytes == 0) return found;
  block_->fault = address % bytes == 0 ? Fault::illegal_address : Fault::misaligned_address;
  return nullptr;
}

void Thread::move(const Instruction& it) {
  const Operand &to = it.operands[0], &from = it.operands[1];
  if (!to.items.empty() && !from.items.empty()) {
    for (size_t i = 0; i < to.items.size(); ++i) write(to.items[i], it.type.of(read(from.items[i])));
    return;
  }
  std::uint64_t value = read(from);
  for (size_t i = 0; i < from.items.size(); ++i) {
    const Type part{'b', static_cast<unsigned>(it.type.bits / from.items.size())};
    value |= part.of(read(from.items[i])) << i * part.bits;
  }
  if (to.items.empty()) write(to, it.type.of(value));
  for (size_t i = 0; i < to.items.size(); ++i) {
    const Type part{'b', static_cast<unsigned>(it.type.bits / to.items.size())};
    write(to.items[i], part.of(value >> i * part.bits));
  }
}

void Thread::load_or_store(const Instruction& it, const Operand& address, const Operand& data) {
  const std::span<const Operand> elements = data.items.empty() ? std::span(&data, 1) : std::span(data.items);
  const size_t bytes = it.type.bits / 8;
  char* memory = reach(it.space, read(address), bytes * elements.size());
  if (!memory) return;
  for (const Operand& element : elements) {
    std::uint64_t value = read(element);
    if (it.operation == Word::st) {
      std::memcpy(memory, &value, bytes);
    } else {
      std::memcpy(&value, memory, bytes);
      write(element, it.type.of(value));
    }
    memory += bytes;
  }
}

void Thread::update(const Instruction& it) {
  const auto operands = std::span(it.operands).subspan(it.operation == Word::atom ? 1 : 0);
  const size_t bytes = it.type.bits / 8;
  char* memory = reach(it.space, read(operands[0]), bytes);
  if (!memory) return;
  const std::lock_guard guard(atomic_lock);
  std::uint64_t old = 0;
  std::memcpy(&old, memory, bytes);
  const std::uint64_t value = combine(it, old, read(operands[1]), read(operands.back()));
  std::memcpy(memory, &value, bytes);
  if (it.operation == Word::atom) write(it.operands[0], it.type.of(old));
}

Thread::Frame Thread::frame_for(const Function& function) {
  const Frame frame{&function, function.code.data(), registers_.size(), stack_.size()};
  registers_.resize(frame.registers + function.registers);
  stack_.resize(aligned(frame.stack + function.frame_bytes + 1, 64));
  return frame;
}

char* Thread::bytes_of(const Operand& it, const Frame& frame) {
  if (it.kind == Operand::Kind::frame) return &stack_[frame.stack + it.index];
  return reinterpret_cast<char*>(&registers_[frame.registers + it.index]);
}

void Thread::call(const Instruction& it) {
  const std::vector<Function>& functions = block_->grid.program.functions;
  const std::uint64_t index = read(it.operands[1]) / function_address(0) - 1;
  if (index >= functions.size() || stack_.size() > window_bytes / 16) {
    block_->fault = Fault::illegal_address;
    return;
  }
  const Function& callee = functions[index];
  const std::vector<Operand>& arguments = it.operands[2].items;
  std::vector<std::uint64_t> values;
  for (const Operand& argument : arguments) {
    std::uint64_t& value = values.emplace_back(argument.bytes ? 0 : read(argument));
    if (argument.bytes) std::memcpy(&value, bytes_of(argument, frame_), std::min<size_t>(argument.bytes, sizeof value));
  }
  if (callee.code.empty()) {
    const std::uint64_t value = system_call(*this, callee.name, values);
    for (const Operand& result : it.operands[0].items)
      std::memcpy(bytes_of(result, frame_), &value, result.bytes ? result.bytes : sizeof value);
    ++frame_.next;
    return;
  }
  const Frame frame = frame_for(callee);
  for (size_t i = 0; i < std::min(arguments.size(), callee.parameters.size()); ++i) {
    const Operand& parameter = callee.parameters[i];
    const void* from =
        parameter.bytes > sizeof values[i] ? static_cast<void*>(bytes_of(arguments[i], frame_)) : &values[i];
    std::memcpy(bytes_of(parameter, frame), from, parameter.bytes ? parameter.bytes : sizeof values[i]);
  }
  callers_.push_back(frame_);
  frame_ = frame;
}

void Thread::leave() {
  if (callers_.empty()) {
    state_ = State::exited;
    return;
  }
  const Frame callee = frame_;
  frame_ = callers_.back();
  callers_.pop_back();
  const std::vector<Operand>& results = next().operands[0].items;
  for (size_t i = 0; i < std::min(results.size(), callee.function->results.size()); ++i) {
    std::memcpy(bytes_of(results[i], frame_), bytes_of(callee.function->results[i], callee),
                results[i].bytes ? results[i].bytes : sizeof(std::uint64_t));
  }
  registers_.resize(callee.registers);
  stack_.resize(callee.stack);
  ++frame_.next;
}

void Thread::step(std::uint32_t active) {
  const Instruction& it = next();
  const std::vector<Operand>& operands = it.operands;
  const auto inputs = [&] {
    Inputs values{};
    for (size_t i = 1; i < operands.size() && i <= values.size(); ++i) values[i - 1] = read(operands[i]);
    return values;
  };
  switch (read(it.guard) & 1 ? it.operation : Word::fence) {
    case Word::fence:
    case Word::membar:
    case Word::nanosleep:
    case Word::prefetch:
      break;
    case Word::unknown:
      give_up("does not know the instruction", it.opcode);
    case Word::bra:
      frame_.next = &frame_.function->code[operands[0].value];
      return;
    case Word::call:
      return call(it);
    case Word::ret:
      return leave();
    case Word::exit:
      state_ = State::exited;
      return;
    case Word::trap:
      block_->fault = Fault::trap;
      return;
    case Word::bar:
    case Word::barrier:
      if (it.has(Word::arrive)) {
        ++block_->passed[read(operands[0]) % block_->passed.size()];
        break;
      }
      state_ = it.has(Word::warp) ? State::awaits_warp : State::awaits_block;
      return;
    case Word::match:
    case Word::redux:
    case Word::shfl:
    case Word::vote:
      state_ = State::awaits_warp;
      return;
    case Word::activemask:
      write(operands[0], active);
      break;
    case Word::mov:
      move(it);
      break;
    case Word::ld:
    case Word::ldu:
      load_or_store(it, operands[1], operands[0]);
      break;
    case Word::st:
      load_or_store(it, operands[0], operands[1]);
      break;
    case Word::atom:
    case Word::red:
      update(it);
      break;
    case Word::isspacep:
      write(operands[0], space_at(read(operands[1])) == it.space);
      break;
    case Word::cvta:
      write(operands[0], it.type.of(read(operands[1]) + (it.has(Word::to) ? -1 : 1) * window_of(it.space)));
      break;
    case Word::setp: {
      const Inputs values = inputs();
      return resume(compare(it, values), !operands[0].items.empty() && compare(it, values, true));
    }
    default: {
      const std::uint64_t result = compute(it, inputs(), carry_);
      write(operands[0], result);
    }
  }
  ++frame_.next;
}

void Thread::resume(std::uint64_t result, bool predicate) {
  const Instruction& it = next();
  const bool has_result = (it.operation != Word::bar && it.operation != Word::barrier) || it.has(Word::red);
  if (has_result && it.operands[0].items.empty()) {
    write(it.operands[0], result);
  } else if (has_result) {
    write(it.operands[0].items[0], result);
    write(it.operands[0].items[1], predicate);
  }
  state_ = State::running;
  ++frame_.next;
}

}  // namespace sim::ptx
