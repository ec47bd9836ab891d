#include "core/stack/mangling.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace cusleuth {
namespace {

using Decoded = std::optional<std::string>;
constexpr std::size_t npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_name_character(char c) { return is_lower(c) || is_digit(c) || c == '_'; }

// Compilers write Fortran names in lower case, which sets the marks between them apart.
bool is_fortran_name(std::string_view name) {
  return !name.empty() && is_lower(name[0]) && std::ranges::all_of(name, is_name_character);
}

std::string_view before(std::string_view text, std::string_view mark) { return text.substr(0, text.find(mark)); }

Decoded within(std::string_view outer, const Decoded& inner) {
  if (!is_fortran_name(outer) || !inner) return std::nullopt;
  return std::string(outer) + "::" + *inner;
}

Decoded plain(std::string_view name) { return is_fortran_name(name) ? Decoded(name) : std::nullopt; }

// name_
Decoded external(std::string_view symbol) {
  return symbol.ends_with('_') ? plain(symbol.substr(0, symbol.size() - 1)) : std::nullopt;
}

// __mod_MOD_name, __mod.sub_MOD_name
Decoded gfortran(std::string_view symbol) {
  constexpr std::string_view mark = "_MOD_";
  const std::size_t at = symbol.find(mark, 2);
  if (!symbol.starts_with("__") || at == npos) return std::nullopt;
  return within(before(symbol.substr(2, at - 2), "."), Decoded(before(symbol.substr(at + mark.size()), ".")));
}

// _Q, then names that each follow a capital: Module, Submodule, host (F), Block, Procedure, variablE, Common.
Decoded flang(std::string_view symbol) {
  if (!symbol.starts_with("_Q")) return std::nullopt;
  std::string_view rest = before(symbol.substr(2), ".");
  std::string name;
  while (!rest.empty()) {
    const char kind = rest[0];
    const std::string_view part(rest.begin() + 1, std::find_if_not(rest.begin() + 1, rest.end(), is_name_character));
    rest.remove_prefix(1 + part.size());
    if (kind == 'S' || kind == 'B' || part.empty()) continue;
    if (std::string_view("MFPEC").find(kind) == npos) return std::nullopt;
    name.append(name.empty() ? "" : "::").append(part);
  }
  return name.empty() ? std::nullopt : Decoded(name);
}

// host_IP_inner_
Decoded intel_internal(std::string_view symbol) {
  constexpr std::string_view mark = "_IP_";
  const std::size_t at = symbol.find(mark);
  return at == npos ? std::nullopt : within(symbol.substr(0, at), external(symbol.substr(at + mark.size())));
}

// mod_mp_name_, mod.sub_mp_name_, mod_mp_host_IP_inner_
Decoded intel(std::string_view symbol) {
  constexpr std::string_view mark = "_mp_";
  const std::size_t at = symbol.find(mark);
  if (at == npos) return intel_internal(before(symbol, "."));
  const std::string_view member = before(symbol.substr(at + mark.size()), ".");
  const Decoded internal = intel_internal(member);
  return within(before(symbol.substr(0, at), "."), internal ? internal : external(member));
}

// name$mod_, name$mod_$ck_L32_1, name_$ck_L32_1
Decoded cray(std::string_view symbol) {
  const std::string_view procedure = before(symbol, "$ck_");
  if (symbol.find('$') == npos || !procedure.ends_with('_')) return std::nullopt;
  std::string_view rest = procedure.substr(0, procedure.size() - 1);
  Decoded name = plain(before(rest, "$"));
  for (std::size_t at = rest.find('$'); at != npos; at = rest.find('$')) {
    rest.remove_prefix(at + 1);
    name = within(before(rest, "$"), name);
  }
  return name;
}

// __nv_NAME_F1L38_1 is an OpenMP body of NAME, and NAME_17_gpu is its kernel. Others are returned as they are.
std::string_view nvidia_parent(std::string_view symbol) {
  constexpr std::string_view body = "__nv_";
  constexpr std::string_view kernel = "_gpu";
  if (const std::size_t at = symbol.rfind("_F"); symbol.starts_with(body) && at != npos && at > body.size()) {
    const bool is_position = symbol.find_first_not_of("0123456789L_", at + 2) == npos;
    if (is_position) return symbol.substr(body.size(), at - body.size());
  }
  if (symbol.ends_with(kernel)) {
    const std::string_view numbered = symbol.substr(0, symbol.size() - kernel.size());
    const std::size_t at = numbered.find_last_not_of("0123456789");
    if (at != npos && at > 0 && at + 1 < numbered.size() && numbered[at] == '_') return numbered.substr(0, at);
  }
  return symbol;
}

Decoded itanium(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return std::nullopt;
  char* text = abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr);
  Decoded name = text != nullptr ? Decoded(text) : std::nullopt;
  std::free(text);
  return name;
}

}  // namespace

SourceName decode_symbol(std::string_view symbol) {
  symbol = nvidia_parent(before(symbol, "@"));
  // After a dot come .constprop.0, .cold, ._omp_fn.0, ..omp_par, .DIR.OMP.PARALLEL.2 or a nested procedure's number.
  const std::string_view stem = symbol.starts_with('.') ? symbol : before(symbol, ".");
  if (stem == "MAIN__" || stem == "MAIN_" || stem == "_QQmain")
    return {std::string(unnamed_program), Language::fortran};
  if (Decoded name = itanium(stem)) return {*name, Language::c_family};
  for (const auto compiler : {gfortran, flang, intel, cray}) {
    if (Decoded name = compiler(symbol)) return {*name, Language::fortran};
  }
  return {external(stem).value_or(std::string(stem)), Language::unknown};
}

std::string readable_name(std::string_view symbol) { return decode_symbol(symbol).text; }

}  // namespace cusleuth
