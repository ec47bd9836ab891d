#pragma once

#include <cstdint>
#include <span>

#include "core/api/kind.hpp"

// The form that a catalogue entry takes in C++. The generator fills these in.
namespace cusleuth {

using Word = std::uint64_t;
using Value = std::int64_t;
using ParameterSet = std::uint32_t;
using Formula = Value (*)(const Value* values);

constexpr int max_parameters = 28;
constexpr int no_parameter = -1;

constexpr ParameterSet only(int parameter) { return ParameterSet{1} << parameter; }

enum class Library : std::uint8_t { runtime, driver, cublas, openacc };
enum class Returns : std::uint8_t { status, address, nothing };
enum class Passing : std::uint8_t { value, pointer, struct_value };
enum class Width : std::uint8_t { int32, uint32, word };
enum class Access : std::uint8_t { reads, writes, covers };

enum class Role : std::uint8_t {
  opaque,
  plain,  // a number of which every value is legal
  count,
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
  by_kind,  // as the cudaMemcpyKind says
  symbol,   // the host shadow of a device variable
  present,  // host memory that has an OpenACC device copy
};

enum class Effect : std::uint8_t {
  none,
  allocates,
  releases,
  releases_range,
  creates,
  destroys,
  resets,
  decodes,  // turns a status into text
  recalls,  // returns an earlier call's status
  maps,
  unmaps,
  finalizes,
  opens_region,
  closes_region,
  applies_clauses,
};

struct Choice {
  const char* name;
  Value value;
};

// As the prototype has it.
struct Argument {
  const char* name;
  const char* fortran_type;
  Passing passing;
  std::uint8_t bytes;
};

// One number or address: an argument, or a member of one.
struct Parameter {
  const char* name;
  const char* fortran_type;
  std::span<const Choice> choices;
  Role role;
  Width width;
  Kind kind;
  bool nullable;
  std::uint8_t minimum;
  std::uint8_t argument;
  std::uint16_t offset;
};

struct Operand {
  int parameter;
  Access access;
  Side side;
  ParameterSet inputs;
  Formula bytes;
  Formula offset;  // null for none
};

// A parameter that may not be less than a formula of the others.
struct Bound {
  int parameter;
  ParameterSet inputs;
  const char* text;
  Formula least;
};

struct Function {
  const char* name;  // as the manual and the user write it
  const char* symbol;
  const char* binds;  // the symbol for a Fortran interface
  Library library;
  Returns returns;
  bool flat;  // each argument is one parameter, passed by value
  std::span<const Argument> arguments;
  std::span<const Parameter> parameters;
  std::span<const Operand> operands;
  std::span<const Bound> bounds;
  int direction;
  int stream;
  Effect effect;
  Kind kind;
  int subject;
  KindSet accepts;
  Formula asked;
  Formula granted;  // valid once the call has succeeded

  [[nodiscard]] int parameter_count() const { return static_cast<int>(parameters.size()); }
  [[nodiscard]] const Argument& argument_of(int parameter) const { return arguments[parameters[parameter].argument]; }
};

std::span<const Function* const> catalogue();

}  // namespace cusleuth
