#include "core/symbols/device/ptx_program.hpp"

#include <algorithm>
#include <optional>

#include "core/base/prefixes.hpp"
#include "core/symbols/device/ptx_lexer.hpp"
#include "core/symbols/device/runtime_names.hpp"

namespace cusleuth::binary {
namespace {

// Whether the word is no directive, number, register, label or instruction with a suffix.
bool may_be_symbol(std::string_view word) {
  return ptx::is_name(word) && word[0] != '%' && !word.starts_with("$L") && !has_part(word, ".");
}

// Every OpenMP kernel allocates its team, and any Fortran check can print: following these would make all such
// programs heap users.
bool allocates_for_itself(std::string_view function) {
  if (function == "GOMP_alloc") return false;
  return function == "exit" || function == "abort" || function == "__assert_func" ||
         starts_with_any(function, {"gomp_", "GOMP_", "_gfortran_runtime_", "_gfortran_os_error", "_gfortran_stop_",
                                    "_gfortran_error_stop_", "_gfortran_st_", "_gfortran_transfer_",
                                    "_gfortrani_runtime_", "_gfortrani_internal_error", "omp_set_"});
}

}  // namespace

class PtxProgram::Parser {
 public:
  explicit Parser(PtxProgram& program) : program_(program) {}

  void take(std::string_view token) {
    const char first = token[0];
    if (first == '{') {
      if (braces_++ == 0 && owner_) program_.defined_[*owner_] = true;
    } else if (first == '}') {
      if (braces_ > 0 && --braces_ == 0) end_statement();
    } else if (braces_ > 0) {
      mention(token);
    } else if (first == '(') {
      ++parentheses_;
    } else if (first == ')') {
      if (parentheses_ > 0) --parentheses_;
    } else if (first == ';') {
      end_statement();
    } else if (parentheses_ == 0) {
      take_in_heading(token);
    }
  }

 private:
  void take_in_heading(std::string_view token) {
    if (owner_) {
      mention(token);
    } else if (token == ".entry" || token == ".func" || token == ".global" || token == ".const" || token == ".alias") {
      keyword_ = token;
    } else if (!keyword_.empty() && may_be_symbol(token)) {
      owner_ = program_.node_named(token);
      is_followed_ = !allocates_for_itself(token);
      if (keyword_ == ".entry") program_.kernels_.push_back(*owner_);
    }
  }

  void mention(std::string_view token) {
    if (owner_ && is_followed_ && may_be_symbol(token)) {
      program_.mentions_.push_back({*owner_, program_.node_named(token)});
    }
  }

  void end_statement() {
    keyword_ = {};
    owner_.reset();
    parentheses_ = 0;
  }

  PtxProgram& program_;
  std::string_view keyword_;
  std::optional<Node> owner_;
  bool is_followed_ = false;
  std::size_t braces_ = 0;
  std::size_t parentheses_ = 0;
};

Node PtxProgram::node_named(std::string_view name) {
  if (const auto found = nodes_.find(name); found != nodes_.end()) return found->second;
  const auto node = static_cast<Node>(nodes_.size());
  nodes_.emplace(name, node);
  defined_.push_back(false);
  if (is_heap_import(name)) heap_names_.push_back(node);
  return node;
}

void PtxProgram::add(std::string_view text, const Deadline& deadline) {
  constexpr unsigned tokens_between_clock_reads = 4096;
  ptx::Lexer lexer(text);
  Parser parser(*this);
  unsigned count = 0;
  for (std::string_view token = lexer.next(); !token.empty(); token = lexer.next()) {
    if (++count % tokens_between_clock_reads == 0 && deadline.has_passed()) return;
    parser.take(token);
  }
}

bool PtxProgram::kernel_reaches_heap() const {
  if (heap_names_.empty()) return false;
  NodeSet heap(nodes_.size());
  for (const Node node : heap_names_) heap[node] = !defined_[node];
  const NodeSet reaching = nodes_reaching(std::move(heap), mentions_);
  return std::ranges::any_of(kernels_, [&](Node kernel) { return reaching[kernel]; });
}

}  // namespace cusleuth::binary
