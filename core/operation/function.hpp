#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/operation/behaviour.hpp"

// The form that a catalogue entry takes in C++. The generator fills these in.
namespace cusleuth {

using Value = std::int64_t;
using ParameterSet = std::uint32_t;
using Formula = Value (*)(const Value* values);

constexpr int max_parameters = 32;
constexpr int max_words = 32;
constexpr int no_parameter = -1;
constexpr int no_field = -1;
constexpr std::int16_t no_alias = -1;

constexpr ParameterSet only(int parameter) { return ParameterSet{1} << parameter; }

enum class Library : std::uint8_t { runtime, driver, cublas, openacc, openmp, cusolver, cufft, cusparse, mpi };
constexpr int library_count = 9;

constexpr bool is_math(Library library) {
  return library == Library::cublas || (library > Library::openmp && library != Library::mpi);
}
constexpr bool is_offload(Library library) { return library == Library::openacc || library == Library::openmp; }

enum class Returns : std::uint8_t { status, address, value, nothing };
enum class Width : std::uint8_t { int8, int32, uint32, word };

// What an access does to its bytes. One that covers them neither reads nor writes, as far as is known.
enum class Direction : std::uint8_t { reads, writes, covers };

// Whether the values in an operand's shape enter a computation. Those that are only moved are `in_doubt`.
enum class Reading : std::uint8_t { none, all, in_doubt };

struct Footprint;

namespace mpi {
struct Routine;
}

// What a number stands for, where a finding's advice depends on that.
enum class Meaning : std::uint8_t { other, batch_count, leading_dimension, pitch, slice_rows, element_bytes, beta };

enum class Passing : std::uint8_t {
  value,
  scalar,   // the address of a variable, which is the parameter
  pointer,  // the address of the parameters
  struct_value,
  floating,
};

enum class Role : std::uint8_t {
  opaque,
  plain,  // a number of which every value is legal
  real,   // a floating-point number, of which only zero matters
  count,
  increment,
  choice,
  flags,
  device,
  status,
  memory,  // has an Operand
  result,
  released,
  handle,
};

// Where an operand must lie.
enum class Side : std::uint8_t {
  device,
  host,
  any,
  by_kind,    // as the cudaMemcpyKind says
  by_mode,    // as the handle's pointer mode says
  by_number,  // as the OpenMP device number says: the first for what is written, the last for what is read
  symbol,     // the host shadow of a device variable
  present,    // host memory that has an OpenACC device copy
};

enum class Effect : std::uint8_t {
  none,
  allocates,
  releases,
  releases_range,
  creates,
  destroys,
  resets,
  decodes,   // turns a status into text
  recalls,   // returns an earlier call's status
  locates,   // returns an array's device address
  connects,  // gives the current device access to a peer
  disconnects,
  selects_stream,  // for the routines that take no handle
  // The rest concern mappings. A directive's subject is its number of clauses, and a routine's is its one array.
  maps,
  unmaps,
  finalizes,
  attaches,  // its subject is the address of a pointer
  detaches,
  detaches_finally,
  opens_data,
  closes_data,
  applies_clauses,
  updates,
  computes,
  binds,  // a host array to device memory that the user allocated
  unbinds,
  declares,
  undeclares,
  shuts_down,
};

struct Choice {
  const char* name;
  Value value;
  std::array<std::int16_t, 3> aliases;  // what other BLAS interfaces pass for it
};

// Arguments and parameters are many, and hold no pointers: each would be relocated at every process's start.
constexpr int longest_text = 39;

// The generator's tables, of which the first entries are empty.
extern const std::span<const Choice> choice_lists[];
extern const Formula held_formulas[];

// As the prototype has it.
struct Argument {
  char name[longest_text + 1];
  char fortran_type[longest_text + 1];
  Passing passing;
  std::uint8_t bytes;
  bool has_value_attribute;
};

// One number or address: an argument, a member of one, or something that a handle holds.
struct Parameter {
  char name[longest_text + 1];
  char fortran_type[longest_text + 1];
  std::uint16_t choice_list;
  std::uint16_t held_formula;
  Role role;
  Meaning meaning;
  Width width;
  Kind kind;
  bool lenient;  // an address or handle may be null; the library may accept a count or choice out of range
  std::uint8_t minimum;
  std::uint8_t argument;
  std::uint8_t slot;  // in Call::words
  std::uint16_t offset;

  [[nodiscard]] std::span<const Choice> choices() const { return choice_lists[choice_list]; }
  [[nodiscard]] bool is_held() const { return held_formula != 0; }  // by a handle
  [[nodiscard]] Value held(const Value* values) const { return held_formulas[held_formula](values); }
};

struct Operand {
  int parameter;
  Direction direction;
  Side side;
  ParameterSet inputs;
  Formula bytes;
  // Each of these may be null.
  Formula offset;
  Formula alignment;  // only for what kernels touch
  Formula width;      // of a column whose every byte is touched
  Formula pitch;
  Formula matters;      // 0 where the routine turns out not to touch it, 2 where that cannot be known; slow
  Formula entry_bytes;  // for an array of addresses: what each must have room for
  Formula query;        // for a workspace: the question whose answer is its size
  Formula real_bytes;   // of the floats or doubles that its elements consist of; 0 for others
  std::uint16_t shape_formula;
  std::uint16_t reading_formula;

  [[nodiscard]] bool is_for_kernels() const { return alignment != nullptr; }

  // The bytes that are sure to be touched if it matters and has an extent, counted from its address and offset.
  [[nodiscard]] Footprint shape(const Value* values) const;
  [[nodiscard]] Reading reading(const Value* values) const;
};

// Two operands, by their places in Function::operands, that share no byte.
struct Exclusion {
  int written;
  int other;
  Formula may_be_same;
};

// What a successful call leaves in Facts: a handle's field, or the answer to a question.
struct Store {
  Formula key;
  int field;
  Formula value;
  Formula when;
};

// A parameter that may not be less than a formula of the others.
struct Bound {
  int parameter;
  ParameterSet inputs;
  const char* text;
  Formula least;
  bool from_query;  // a workspace's length, which the library may well ignore
};

struct Function {
  const char* name;  // as the manual and the user write it
  const char* symbol;
  const char* binds;  // the symbol for a Fortran interface
  const char* fortran_result;
  const char* title;  // for a directive's entry, which nobody wrote: what stands for it in a sentence
  Library library;
  Returns returns;
  bool flat;                    // no parameter lies behind a pointer
  bool checked;                 // false where only the failures are decoded
  bool has_legacy_twin;         // the symbol without _v2 is a routine that takes no handle
  bool has_settings;            // its cuBLAS handle holds a stream and a pointer mode, as cuBLASLt's does not
  bool has_several_dimensions;  // a cuFFT plan's shape, or a rectangular copy's
  std::uint8_t precision;       // the bytes of its real numbers, or 0
  std::uint8_t frequent;        // its number in with_tables(), or 0
  Behaviour behaviour;
  std::span<const Argument> arguments;
  std::span<const Parameter> parameters;
  std::span<const Operand> operands;
  std::span<const Bound> bounds;
  std::span<const Exclusion> exclusions;
  std::span<const Store> stores;
  int copy_kind;
  int stream;
  int mode_owner;  // the handle whose pointer mode counts
  Effect effect;
  Kind kind;
  int subject;
  KindSet accepts;
  Formula asked;
  Formula granted;  // valid once the call has succeeded
  Formula payload;  // the bytes that a copy moves, without its gaps; null for any other function
  const mpi::Routine* mpi;

  [[nodiscard]] bool is_catalogued() const { return binds != nullptr; }
  [[nodiscard]] bool concerns_mappings() const { return effect >= Effect::maps; }
  [[nodiscard]] int parameter_count() const { return static_cast<int>(parameters.size()); }
  [[nodiscard]] const Argument& argument_of(int parameter) const { return arguments[parameters[parameter].argument]; }
};

// A function of which only the name is known: one outside the catalogue, or a stand-in for a directive.
constexpr Function function_named(const char* name, Library library) {
  Function function{};
  function.name = function.symbol = name;
  function.library = library;
  function.subject = function.stream = no_parameter;
  return function;
}

}  // namespace cusleuth
