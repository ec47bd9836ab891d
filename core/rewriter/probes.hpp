#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/rewriter/code.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/provenance.hpp"

// What the checks of values and of threads have in common. Their probes stand at single instructions, since they need
// the values, which a check of bounds is too early for.
namespace cusleuth::ptx {

struct Probed {
  const Module& module;
  const Body& body;
  const Provenance& provenance;

  [[nodiscard]] bool is_from_gcc() const { return module.object_of(*body.item).is_from_gcc; }
  [[nodiscard]] int statement_count() const { return static_cast<int>(body.statements.size()); }
  [[nodiscard]] Site site_at(int at) const { return {.frames = frames_of(module, body, body.statements[at])}; }
};

// A load, store or atomic that may reach memory which other threads see.
struct OpenAccess {
  MemoryAccess access;
  Address address;
  Root source;
  bool is_scalar = false;  // its distance from its root is constant
  Site site;
};

// Nothing for a thread's own stack, and for what the compiler manages.
std::optional<OpenAccess> open_access_at(const Probed& function, int at);

// The parts of an operand that a vector instruction moves; or the operand alone.
std::vector<Operand> elements_of(const Statement& statement, std::size_t place);

// The register that an element is or lies in, or none.
int register_of(const Operand& element);

// Code to go around a function's statements.
struct Insertions {
  std::string declarations;
  std::map<int, Code> before;
  std::map<int, Code> after;
  Code cold;
  std::set<int> branches;  // the statements before which there is one
};

// Sets %thread to its block's number times 1,024, plus its number in the block. It changes %a, %b, %c and %x.
extern const char* const thread_number_text;

// A block that fills the Post of `record` with `root` and %address, unless a thread has done so. It needs %records.
std::string post_text(std::string_view record, std::string_view root);

}  // namespace cusleuth::ptx
