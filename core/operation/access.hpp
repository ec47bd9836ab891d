#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "core/operation/footprint.hpp"
#include "core/operation/function.hpp"

namespace cusleuth {
namespace mpi {
struct Buffer;
}

// What a directive's clause does with its array.
enum class Use : std::uint8_t {
  none,     // the access is no clause
  touches,  // it may keep a mapping alive, but makes none and needs none
  maps,
  needs,       // present
  translates,  // host_data use_device
  translates_if_present,
  updates,
  updates_if_present,
  updates_unless_absent,  // OpenMP's rule
  releases,
  discards,  // whatever the count
  binds,
};

// How sure it is that the bytes are touched.
enum class Likelihood : std::uint8_t {
  certain,
  at_most,   // a receive: the message decides
  possible,  // a kernel's pointer, which it may never follow; or a buffer that has an error
};

// The kind of memory that an access lies in, by the ledger.
enum class Placement : std::uint8_t { pageable, pinned, managed, device };

// One element of an MPI buffer.
struct Datatype {
  std::int64_t size = 0;
  std::int64_t extent = 0;  // from one element to the next
  std::int64_t span = 0;    // from its first byte to its last
  bool is_predefined = false;
};

// Bytes that an operation touches: an operand of a call, a clause's array, an MPI buffer or a kernel's pointer.
struct Access {
  std::uintptr_t address = 0;   // as it was passed
  std::int64_t offset = 0;      // from there to the first byte
  std::uint64_t bytes = 0;      // from the first byte to the last, with any gaps
  const char* label = "";       // the argument's name; it lasts as long as the process
  int argument = no_parameter;  // the index of the parameter, the clause or the kernel's argument
  Direction direction = Direction::covers;
  Side side = Side::any;  // where it must lie
  Likelihood likelihood = Likelihood::certain;
  bool has_gaps = false;
  bool is_whole_pages = false;  // programs round such a range out, so a host array does not bound it
  bool had_ended = false;       // before the driver loaded the kernel, whose variables may have taken the memory

  // For a catalogued call.
  const Operand* operand = nullptr;

  // For a clause, whose address is the host's.
  Use use = Use::none;
  bool copies_in = false;
  bool copies_out = false;
  bool is_always = false;             // it copies even if the array is present
  bool is_implicit = false;           // OpenMP lets such a clause take the part that is present
  bool host_is_pointer = false;       // it names a pointer or a descriptor, and not what that points to
  bool attaches = false;              // or detaches, which leaves the reference counts alone
  bool detaches = false;              // the device's copy of the pointer gets the host's value back
  bool is_final = false;              // it detaches whatever the count
  bool sets_pointer = false;          // to its target's device copy, without counting
  bool is_member = false;             // of a structure whose other members may not be mapped
  bool was_present = false;           // set only for --trace and --stats
  std::uintptr_t device_address = 0;  // where the call gives or gets one
  std::uint64_t bias = 0;             // from where a pointer points to the section that it is attached to

  // For MPI, whose datatypes and displacements may lead from one array to another on purpose.
  const mpi::Buffer* buffer = nullptr;
  Datatype type{};
  std::int64_t elements = 0;
  int peer = no_parameter;  // whose displacement gave the offset

  // For the checks of --deep. describe_work() sets these.
  Placement placement = Placement::pageable;
  Reading reading = Reading::none;
  std::uint32_t element = 0;    // its bytes, where the call computes with it
  std::uint8_t real_bytes = 0;  // of the floats or doubles that such an element consists of, if it does
  bool is_queued = false;       // touched in the stream's order; otherwise by the host, before the call returns
  Footprint footprint{};        // the bytes that are sure to be touched; empty if they are in doubt

  [[nodiscard]] std::uintptr_t start() const { return address + offset; }
  [[nodiscard]] Run run() const { return {start(), start() + bytes}; }
  [[nodiscard]] bool writes() const { return direction == Direction::writes; }
  [[nodiscard]] bool is_clause() const { return use != Use::none; }
  [[nodiscard]] bool is_exit() const { return use == Use::releases || use == Use::discards; }
  [[nodiscard]] bool has_footprint() const { return footprint.width != 0; }
};

// An operation's accesses. The first few lie inline, so that a call does not allocate.
class Accesses {
 public:
  Accesses() {}  // NOLINT(modernize-use-equals-default): the inline ones stay unset
  Accesses(const Accesses&) = delete;
  Accesses& operator=(const Accesses&) = delete;

  Access& add() {
    if (size_ == capacity_) grow();
    return *new (first_ + size_++) Access;
  }
  void add(const Access& access) { add() = access; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Access* begin() { return first_; }
  [[nodiscard]] Access* end() { return first_ + size_; }
  [[nodiscard]] const Access* begin() const { return first_; }
  [[nodiscard]] const Access* end() const { return first_ + size_; }

 private:
  static constexpr std::uint32_t inline_count = 5;

  [[gnu::noinline]] void grow() {
    auto larger = std::make_unique_for_overwrite<std::byte[]>(std::size_t{4} * capacity_ * sizeof(Access));
    first_ = static_cast<Access*>(std::memcpy(larger.get(), first_, size_ * sizeof(Access)));
    capacity_ *= 4;
    spilled_ = std::move(larger);
  }

  Access* first_ = inline_;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = inline_count;
  std::unique_ptr<std::byte[]> spilled_;
  union {
    Access inline_[inline_count];
  };
};

// Those that pass a test. Clang 14, and so its linter, cannot compile libstdc++'s filter view.
template <bool (Access::*Test)() const>
struct SomeAccesses {
  struct Iterator {
    using value_type = Access;
    using difference_type = std::ptrdiff_t;

    const Access& operator*() const { return *at; }
    const Access* operator->() const { return at; }
    Iterator& operator++() { return *this = {std::find_if(at + 1, last, std::mem_fn(Test)), last}; }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator&) const = default;

    const Access* at;
    const Access* last;
  };

  [[nodiscard]] Iterator begin() const { return {std::find_if(all.begin(), all.end(), std::mem_fn(Test)), all.end()}; }
  [[nodiscard]] Iterator end() const { return {all.end(), all.end()}; }
  [[nodiscard]] bool empty() const { return begin() == end(); }

  const Accesses& all;
};

}  // namespace cusleuth
