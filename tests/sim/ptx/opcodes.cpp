#include <algorithm>
#include <cstdlib>

#include "ptx/parser.hpp"

namespace sim::ptx {
namespace {

#define SIM_PTX_SPELLING(word) #word,
constexpr std::string_view spellings[] = {SIM_PTX_WORDS(SIM_PTX_SPELLING)};

// One thread runs at a time, and rounds exactly, so these change nothing.
constexpr std::string_view idle_words[] = {"acq_rel",  "acquire", "aligned", "approx", "ca",     "cg",  "cs", "cta",
                                           "cv",       "ftz",     "full",    "gl",     "gpu",    "L1",  "L2", "lu",
                                           "nc",       "relaxed", "rn",      "sc",     "sync",   "sys", "v2", "v4",
                                           "volatile", "wb",      "weak",    "wt",     "release"};

Word word_named(std::string_view name) {
  const auto spells = [&](std::string_view it) { return it.substr(0, it.size() - it.ends_with('_')) == name; };
  return static_cast<Word>(std::ranges::find_if(spellings, spells) - spellings);
}

Space space_of(const Instruction& it) {
  if (it.has(Word::global)) return Space::global;
  if (it.has(Word::const_)) return Space::constant;
  if (it.has(Word::shared)) return Space::shared;
  return it.has(Word::local) || it.has(Word::param) ? Space::local : Space::generic;
}

}  // namespace

Type type_named(std::string_view word) {
  if (word == "pred") return {'p', 1};
  if (word.empty() || std::string_view("busf").find(word[0]) == word.npos) return {};
  const std::string_view bits = word.substr(1);
  const bool is_known = bits == "32" || bits == "64" || (word[0] != 'f' && (bits == "8" || bits == "16"));
  return is_known ? Type{word[0], static_cast<unsigned>(std::atoi(bits.data()))} : Type{};
}

void decode(Instruction& it) {
  std::string_view rest = it.opcode;
  const Word operation = word_named(rest.substr(0, rest.find('.')));
  while (rest.find('.') != rest.npos) {
    rest.remove_prefix(rest.find('.') + 1);
    const std::string_view part = rest.substr(0, rest.find_first_of(".:"));
    if (const Type type = type_named(part); type.bits != 0) {
      if (it.type.bits == 0) it.type = type;
      it.source = type;
    } else if (const Word word = word_named(part); word != Word::unknown) {
      it.modifiers.set(static_cast<size_t>(word));
    } else if (std::ranges::count(idle_words, part) == 0) {
      return;
    }
  }
  it.operation = operation;
  it.space = space_of(it);
}

}  // namespace sim::ptx
