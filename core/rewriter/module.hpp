#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/rewriter/declaration.hpp"
#include "core/rewriter/rewriter.hpp"

// The top level of a module's PTX. Bodies stay text until a twin needs them.
namespace cusleuth::ptx {

constexpr int none = -1;  // for an index

struct Item {
  enum class Kind : std::uint8_t { kernel, function, variable };
  enum class Linkage : std::uint8_t { local, visible, weak, external };

  Kind kind = Kind::variable;
  Linkage linkage = Linkage::local;
  int object = 0;
  bool is_defined = false;
  bool is_ambiguous = false;  // another object defines something else of this name
  std::string_view name;
  std::string unique_name;  // in a twin's module

  Declaration variable;

  std::string_view results;  // these four of a function, without their brackets
  std::string_view parameters;
  std::string_view directives;
  std::string_view body;
};

struct Object {
  std::string_view text;
  int version = 0;  // 78 for 7.8
  int architecture = 0;
  std::string_view target;
  bool is_debug = false;
  bool is_from_gcc = false;
  bool has_kernels = false;
  std::map<std::uint64_t, std::string> files;
  std::unordered_map<std::string_view, std::string> strings;  // of .debug_str, by their labels
  std::unordered_map<std::string_view, int> items;            // what each name means here, once linked
  std::vector<std::pair<std::string_view, std::string_view>> aliases;

  // GCC always names one file, which is no source.
  [[nodiscard]] bool has_lines() const {
    return std::ranges::any_of(files, [](const auto& file) { return file.second != "<dummy>"; });
  }

  // GCC compiles all of the user's code into the object that has the kernels. The others are its libraries'.
  [[nodiscard]] bool is_runtime() const { return is_from_gcc && !has_kernels; }
};

class Module {
 public:
  static constexpr std::size_t most_items = 1 << 20;

  // The texts must outlive it. With an error, it has no items.
  explicit Module(const std::vector<std::string>& texts);

  [[nodiscard]] int find(int object, std::string_view name) const;
  [[nodiscard]] const Object& object_of(const Item& item) const { return objects[item.object]; }

  std::string error;
  std::vector<Object> objects;
  std::vector<Item> items;
  std::vector<int> kernels;  // one of each name

 private:
  void link();
};

}  // namespace cusleuth::ptx
