#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "core/rewriter/layout.hpp"
#include "core/rewriter/rewriter.hpp"
#include "tests/sim/ptx/grid.hpp"

namespace cusleuth::test {

// An object with one kernel, k, whose parameters are loaded into %a, %b and %c. %i is the thread's number in the grid.
std::string object_with(const std::string& body, const std::string& declarations = {}, int architecture = 80);

// Runs the twin of k on the stand-in's interpreter. All arrays lie side by side, as those of an OpenACC region do.
class Launch {
 public:
  struct Stray {
    ptx::Group group;
    ptx::Root root;
    ptx::Post post;
    ptx::Record record;
  };

  using Bytes = std::pair<std::uint64_t, std::uint64_t>;  // from and to

  explicit Launch(const std::string& object, bool has_hashes = true);

  std::uint64_t array(std::size_t bytes);

  template <typename T>
  T& at(std::uint64_t address) {
    return *reinterpret_cast<T*>(address);
  }

  sim::ptx::Fault run(std::vector<std::uint64_t> arguments, std::uint32_t blocks, std::uint32_t threads);

  std::vector<Stray> strays();

  // What has been read or written from any root, as far as it starts in this array.
  std::optional<Bytes> touched(std::uint64_t array, bool writes);

  ptx::Rewritten rewritten;
  std::vector<std::uint64_t> variables;  // the original's, as rewritten.variables has them
  std::uint32_t dynamic_shared = 0;
  ptx::TwinArguments own;

 private:
  std::uint64_t take(std::size_t bytes);
  ptx::TableAddresses make_table();
  ptx::Bounds bounds_of(std::uint64_t root) const;

  bool has_hashes_;
  std::vector<ptx::Bounds> arrays_;
  std::size_t used_ = 0;
};

}  // namespace cusleuth::test
