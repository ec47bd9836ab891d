#include <algorithm>
#include <charconv>

#include "core/symbols/device/device_code.hpp"
#include "core/symbols/stack/mangling.hpp"
#include "core/symbols/stack/outlined_names.hpp"

namespace cusleuth {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// Under -rdc, a static kernel is __nv_static_<length>_<its file's identifier>_<symbol>.
std::string_view without_static_prefix(std::string_view symbol) {
  constexpr std::string_view prefix = "__nv_static_";
  if (!symbol.starts_with(prefix)) return symbol;
  std::uint16_t length = 0;
  const auto [end, error] = std::from_chars(symbol.data() + prefix.size(), symbol.data() + symbol.size(), length);
  const std::size_t start = (end - symbol.data()) + 1 + length + 1;
  return error == std::errc() && start < symbol.size() && symbol[start - 1] == '_' ? symbol.substr(start) : symbol;
}

std::string_view without_qualifiers(std::string_view type) {
  for (std::size_t space = type.rfind(' '); space != npos; space = type.rfind(' ')) {
    const std::string_view word = type.substr(space + 1);
    if (word != "const" && word != "volatile" && word != "restrict" && word != "__restrict") break;
    type = type.substr(0, space);
  }
  return type;
}

struct Declaration {
  std::string_view head;  // the return type, if any, and the name
  std::string_view parameters;
};

std::optional<Declaration> split_declaration(std::string_view text) {
  text = without_qualifiers(text);
  if (!text.ends_with(')')) return std::nullopt;
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == ')') ++depth;
    if (text[at] == '(' && --depth == 0) {
      return Declaration{text.substr(0, at), text.substr(at + 1, text.size() - at - 2)};
    }
  }
  return std::nullopt;
}

// Nothing where an angle bracket might be an operator. Those within other brackets do not matter.
std::optional<std::vector<std::string_view>> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  int brackets = 0;
  int angles = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '(' || c == '[' || c == '{') ++brackets;
    if (c == ')' || c == ']' || c == '}') --brackets;
    if (brackets != 0 || (c != '<' && c != '>' && c != separator)) continue;
    const std::string_view before = text.substr(0, at);
    if (before.ends_with("operator") || (c == '<' && before.ends_with(')'))) return std::nullopt;
    if (c == '<') ++angles;
    if (c == '>' && --angles < 0) return std::nullopt;
    if (c == separator && angles == 0) {
      parts.push_back(before.substr(start));
      start = at + 1;
    }
  }
  if (brackets != 0 || angles != 0) return std::nullopt;
  parts.push_back(text.substr(start));
  return parts;
}

// The demangler ends a pointer to a function with the parameter list, and one to an array with "(*) [3]".
bool is_data_pointer(std::string_view type) {
  if (type.ends_with(']')) {
    const std::string_view declarator = type.substr(0, type.rfind(") ["));
    const bool only_extents_follow = type.find_first_not_of(") []0123456789", declarator.size()) == npos;
    return only_extents_follow && without_qualifiers(declarator).ends_with("(*");
  }
  type = without_qualifiers(type);
  return type.ends_with('*') && !type.ends_with("::*");
}

std::string_view without_return_type(std::string_view head) {
  // Only a template's name has one.
  if (!head.ends_with('>')) return head;
  if (head.starts_with("void ")) return head.substr(head.find(' ') + 1);
  const auto words = split_outside_brackets(head, ' ');
  return words ? words->back() : head;
}

// Empty for what is not a mangled function.
std::string cxx_name(std::string_view symbol) {
  const std::string text = demangle(symbol).value_or("");
  const std::optional<Declaration> declaration = split_declaration(text);
  return declaration ? std::string(without_return_type(declaration->head)) : std::string();
}

std::string region_name(const OutlinedRegion& region, bool has_dollars_for_dots) {
  std::string procedure(region.procedure);
  if (has_dollars_for_dots) std::ranges::replace(procedure, '$', '.');
  std::string name = cxx_name(procedure.substr(0, procedure.find('.')));
  if (name.empty()) name = readable_name(procedure);
  name += "'s parallel region";
  return region.line.empty() ? name : name.append(" at line ").append(region.line);
}

std::string unlimited_display_name(std::string_view symbol) {
  if (const auto region = region_named(symbol)) return region_name(*region, symbol.find("$_omp_fn$") != npos);
  const std::string_view bare = without_static_prefix(symbol);
  if (std::string name = cxx_name(bare); !name.empty()) {
    // nvcc puts a static function into a namespace that it names for the file.
    const std::size_t scope_end = name.starts_with("_INTERNAL_") ? name.find("::") : npos;
    return scope_end == npos ? name : name.substr(scope_end + 2);
  }
  std::string name(bare);
  if (const auto region = nvidia_openacc_region_named(bare)) {
    return name.append(" (").append(region->procedure).append(" at line ").append(region->line).append(")");
  }
  const SourceName decoded = decode_symbol(bare, Mangling::not_intel);
  return decoded.language == Language::fortran ? decoded.text : name;
}

}  // namespace

std::optional<std::vector<SignatureParameter>> kernel_signature(std::string_view symbol) {
  // What follows such a mark makes it a part or a variant of the function, with parameters of its own.
  if (symbol.find_first_of("$.") != npos) return std::nullopt;
  const std::string text = demangle(without_static_prefix(symbol)).value_or("");
  const std::optional<Declaration> declaration = split_declaration(text);
  if (!declaration) return std::nullopt;
  const auto types = split_outside_brackets(declaration->parameters, ',');
  if (!types) return std::nullopt;

  std::vector<SignatureParameter> parameters;
  for (std::string_view type : *types) {
    if (type.starts_with(' ')) type.remove_prefix(1);
    if (type.empty()) continue;  // an empty pack
    if (type.ends_with("...")) return std::nullopt;
    parameters.push_back({std::string(type), is_data_pointer(type)});
  }
  return parameters;
}

std::string kernel_display_name(std::string_view symbol) { return within_name_limit(unlimited_display_name(symbol)); }

}  // namespace cusleuth
