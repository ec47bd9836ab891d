#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Writes a twin of a kernel: a copy of its PTX that checks each access. All of it is pure, and takes any bytes at all.
namespace cusleuth::ptx {

// A place in the kernel's source. The file is empty if the PTX has no lines.
struct SourceLine {
  std::string function;  // as the PTX spells it
  std::string file;
  int line = 0;

  bool operator==(const SourceLine&) const = default;
};

// A statement by which a kernel ends its launch with an error.
struct Stop {
  static constexpr std::size_t most_text_bytes = 200;

  // CUDA's own assertion has a status of its own. All the others end in a trap.
  enum class Kind : std::uint8_t { assertion, library_assertion, stop, error_stop, abort, exit, runtime_error, trap };

  Kind kind = Kind::trap;
  std::string text{};              // its condition, code or message, where that is a constant
  std::vector<SourceLine> frames;  // as a Site's
};

// Those of a kernel, and of all that it can call.
struct Stops {
  std::vector<Stop> statements;
  bool is_complete = true;        // it calls nothing that is unknown
  bool runtime_may_trap = false;  // as libgomp does when it gives up
  bool may_fail_alike = false;    // it has other instructions whose faults give a trap's status
};

// One instruction that a twin checks.
struct Site {
  enum class Act : std::uint8_t { reads, writes, updates, traps };  // an atomic updates

  Act act = Act::reads;
  std::int64_t offset = 0;  // from its group's base
  std::uint32_t bytes = 0;
  std::uint32_t element_bytes = 0;     // less than `bytes` in a vector
  std::vector<SourceLine> frames;      // innermost first, through inlined calls; never empty
  bool is_edge = false;                // it stands for the first or last of many elements
  bool is_ordered = false;             // an atomic or volatile access, by which kernels may rightly meet
  bool is_exchange = false;            // an update that takes no part of the old value into the new
  std::shared_ptr<const Stop> stop{};  // for one that traps
};

// Eight bytes of a kernel's parameter.
struct ParameterWord {
  std::uint32_t parameter = 0;  // from 0
  std::uint32_t offset = 0;

  bool operator==(const ParameterWord&) const = default;
};

// See layout.hpp for roots and groups.
struct Root {
  enum class Source : std::uint8_t {
    parameter,
    variable,  // global or constant. Its bounds are its own
    loaded,
    varying,  // loaded from a table of pointers, or a routine's parameter: it has many values in one launch
    unknown,  // the base is its own root, and so any array will do
    shared,   // a shared variable, or else the block's shared memory
    none,     // a trap's
  };

  Source source = Source::none;
  ParameterWord word{};    // for a parameter
  std::string variable{};  // as the PTX spells it
  std::uint64_t variable_bytes = 0;

  [[nodiscard]] bool has_many_values() const { return source == Source::varying || source == Source::unknown; }
};

struct Group {
  std::uint32_t root = 0;
  std::vector<Site> sites;
};

// An operation that can make a NaN or an infinity of ordinary values.
struct Hazard {
  enum class Kind : std::uint8_t {
    zero_by_zero,
    by_zero,
    root_of_negative,
    logarithm_of_negative,
    logarithm_of_zero,
    power_of_negative,
    routine,
  };

  Kind kind = Kind::routine;
  std::uint32_t bit = 0;  // in a NonFinite
  std::string routine{};  // of the math library
  Site site{};
};

// Where a floating-point value leaves a thread's registers: a store, an atomic, a shuffle, a call or a return.
struct Outlet {
  Site site;
  Root source;
  bool is_scratch = false;             // it does not go to global memory
  bool computes = false;               // otherwise it copies or converts
  bool is_from_others = false;         // some of it comes from shared memory or a shuffle, which are not tested
  bool may_be_marker = false;          // a constant NaN can reach it, or another thread's unchanged
  std::uint32_t infinite_markers = 0;  // the signs of the constants that can, as in a NonFinite
  std::shared_ptr<const std::vector<Hazard>> hazards{};  // all of its function's, in order
};

// A load or store that a watched launch compares with those of other threads.
struct Watch {
  Site site;
  Root source;
  bool is_real = false;
  bool is_scalar = false;               // its distance from its root is constant
  std::vector<std::uint32_t> inputs{};  // the records of loads that a stored value is computed from
  std::string combiner{};               // the last step of that, as a reduction clause has it; or empty
};

// A kernel with the parameter of layout.hpp after its own. Its name is the original's.
struct Twin {
  std::string symbol;
  std::vector<std::uint32_t> parameter_bytes;    // of the original's parameters
  std::vector<std::uint32_t> parameter_offsets;  // and last, that of its own
  std::vector<ParameterWord> bounded_words;      // the parameter roots, in the order of their Bounds
  std::vector<Root> roots;                       // by their place among the ranges
  std::vector<Group> groups;                     // by their place among the records. One with no sites is not its own
  std::map<std::uint32_t, Outlet> outlets;       // these two by their first records
  std::map<std::uint32_t, Watch> watches;
  bool needs_table = false;
  bool may_wait = false;         // it has atomics or volatile loads, so one block may wait for another
  bool has_unchecked = false;    // it touches global memory in a way that has no site, as a tensor copy does
  bool writes_edges = false;     // of some writes it sees only the first and the last element
  bool shares_untested = false;  // it copies to shared memory what may be reals, without testing them
  bool has_markers = false;      // NaNs as constants
  bool is_watching = false;
};

// A kernel that has no twin. The reason completes "it ...", as in "calls through a function pointer".
struct Refusal {
  std::string symbol;
  std::string reason;
};

// What a launch needs of a twin's use of registers.
struct Occupancy {
  std::uint32_t threads = 0;  // in a block
  std::uint32_t blocks = 0;   // on each multiprocessor
};

struct Request {
  std::vector<std::string> kernels;
  std::vector<std::string> missing_variables;  // those of variables_of() that the loaded original does not show
  std::optional<Occupancy> occupancy;
  int capability = 0;         // the device's, such as 90. It lets twins of older PTX use quicker instructions
  bool checks_words = false;  // the twins can make exact launches
  bool checks_values = false;
  bool watches_threads = false;  // at every launch of these twins
};

struct Rewritten {
  std::string text;  // one whole module; empty if there is no twin. Equal requests give equal text
  std::vector<Twin> twins;
  std::vector<Refusal> refusals;
  std::vector<std::string> variables;  // whose addresses the loader must store in `variables_symbol`, in this order

  // Compiled as a whole program, such text would have all its routines compiled again for each kernel.
  bool is_better_linked = false;
};

// The PTX of one module: one object, or several that are linked by name.
class Program {
 public:
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  explicit Program(std::vector<std::string> objects);
  ~Program();

  // Why the text cannot be read, with its line; or empty.
  [[nodiscard]] const std::string& error() const;
  [[nodiscard]] std::vector<std::string> kernels() const;
  [[nodiscard]] bool has_lines() const;

  // The kernels that are compiled together with this one, which is among them. Empty for an unknown kernel.
  [[nodiscard]] std::vector<std::string> batch_of(std::string_view kernel) const;

  // The global and constant variables that their twins would share with the original.
  [[nodiscard]] std::vector<std::string> variables_of(std::span<const std::string> kernels) const;

  // Nothing for an unknown kernel.
  [[nodiscard]] std::optional<Stops> stops_of(std::string_view kernel) const;

  [[nodiscard]] Rewritten rewrite(const Request& request) const;

 private:
  struct Linked;
  std::unique_ptr<Linked> linked_;
};

}  // namespace cusleuth::ptx
