#include "model/transfer.hpp"

#include <cstring>

#include "model/arena.hpp"
#include "model/log.hpp"
#include "model/memory.hpp"
#include "model/sizes.hpp"

namespace sim {
namespace {

size_t row_offset(const Operand& operand, size_t row, size_t slice) {
  return plus(times(row, operand.row_pitch), times(slice, operand.slice_pitch));
}

template <class Visit>
Status for_each_row(const Shape& shape, Visit visit) {
  for (size_t slice = 0; slice < shape.depth; ++slice) {
    for (size_t row = 0; row < shape.height; ++row) visit(row, slice);
  }
  return cudaSuccess;
}

}  // namespace

Status locate(char*& bytes, const Operand& operand, const Shape& shape, bool capturing) {
  const auto block = find_block(operand.address, capturing);
  if (!block) {
    bytes = advance(operand.address, 0);
    return require(bytes && !operand.on_device);
  }
  const size_t offset = block->offset_of(operand.address);
  const size_t span = plus(row_offset(operand, shape.height - 1, shape.depth - 1), shape.width);
  bytes = block->backing + offset;
  return require(span <= block->size - offset);
}

Status copy(const Operand& to, const Operand& from, const Shape& shape, Queue queue) {
  Stream* stream;
  SIM_TRY(find_stream(stream, queue));
  if (shape.empty()) return cudaSuccess;
  if (queue.blocks) SIM_TRY(finish_work(*stream));
  char* target;
  char* source;
  SIM_TRY(locate(target, to, shape, stream->capturing()));
  SIM_TRY(locate(source, from, shape, stream->capturing()));
  return submit(*stream, [=] {
    return for_each_row(shape, [&](size_t row, size_t slice) {
      std::memmove(target + row_offset(to, row, slice), source + row_offset(from, row, slice), shape.width);
    });
  });
}

Status fill(const Operand& to, int value, const Shape& shape, Queue queue) {
  Stream* stream;
  SIM_TRY(find_stream(stream, queue));
  if (shape.empty()) return cudaSuccess;
  char* target;
  if (const Status status = locate(target, to, shape, stream->capturing())) {
    return find_block(to.address, stream->capturing()) ? because(status, "Memset extends beyond allocation range")
                                                       : status;
  }
  // Clearing gigabytes of the device must not need as much host memory.
  const bool discard = value == 0 && shape.width >= worth_discarding && target != to.address;
  return submit(*stream, [=] {
    return for_each_row(shape, [&](size_t row, size_t slice) {
      char* start = target + row_offset(to, row, slice);
      if (discard) return discard_pages(start, shape.width);
      std::memset(start, value, shape.width);
    });
  });
}

}  // namespace sim
