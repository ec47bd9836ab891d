#include "core/rewriter/module.hpp"

#include <fmt/format.h>

#include <tuple>
#include <unordered_set>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

std::string unquoted(std::string_view token) {
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    if (token[at] != '\\') {
      text += token[at];
    } else if (const auto code = parse_number<unsigned char>(token.substr(at + 1, 3), 8)) {
      text += static_cast<char>(*code);
      at += 3;
    } else {
      text += token[++at];
    }
  }
  return text;
}

class ObjectReader {
 public:
  ObjectReader(Object& object, int number, std::vector<Item>& items)
      : object_(object), number_(number), items_(items), lexer_(object.text) {}

  std::optional<SyntaxError> read() {
    object_.is_from_gcc = object_.text.substr(0, 200).find("// BEGIN PREAMBLE") != std::string_view::npos;
    if (lexer_.peek() != ".version") return SyntaxError{lexer_.peek(), "the text does not begin with .version"};
    while (!lexer_.at_end()) {
      if (auto error = read_statement()) return error;
      if (items_.size() > Module::most_items) return SyntaxError{lexer_.peek(), "there are over 1,048,576 symbols"};
    }
    if (object_.architecture == 0) return SyntaxError{lexer_.peek(), "the text names no target"};
    return std::nullopt;
  }

 private:
  std::optional<SyntaxError> read_statement() {
    const std::string_view first = lexer_.peek();
    if (lexer_.accept(".version")) {
      if (object_.version != 0) return SyntaxError{first, "a second object begins within this one"};
      const auto parts = split(lexer_.next(), '.');
      const auto major = parse_number<std::uint8_t>(parts.front());
      const auto minor = parse_number<std::uint8_t>(parts.back());
      if (parts.size() != 2 || !major || !minor || *minor > 9) return SyntaxError{first, "the version is no number"};
      object_.version = *major * 10 + *minor;
    } else if (lexer_.accept(".target")) {
      read_target();
    } else if (lexer_.accept(".address_size")) {
      if (lexer_.next() != "64") return SyntaxError{first, "addresses do not have 64 bits"};
    } else if (lexer_.accept(".file")) {
      const auto number = integer_of(lexer_.next());
      if (!number || !lexer_.peek().starts_with('"')) return SyntaxError{first, "a file has no number or no name"};
      object_.files[*number] = unquoted(lexer_.next());
      while (lexer_.accept(",")) lexer_.next();
    } else if (lexer_.accept(".section")) {
      const std::string_view name = lexer_.next();
      const auto content = lexer_.peek() == "{" ? lexer_.enclosed('{', '}') : std::nullopt;
      if (!content) return SyntaxError{first, "a section has no end"};
      if (name == ".debug_str") read_strings(*content);
    } else if (lexer_.accept(".alias")) {
      const std::string_view alias = lexer_.next();
      lexer_.accept(",");
      object_.aliases.emplace_back(alias, lexer_.next());
    } else if (lexer_.peek() == ".pragma") {
      skip_pragma();
    } else if (!lexer_.accept(";")) {
      return read_item();
    }
    return std::nullopt;
  }

  void skip_pragma() {
    while (!lexer_.at_end() && lexer_.next() != ";") {
    }
  }

  void read_target() {
    do {
      const std::string_view word = lexer_.next();
      if (word == "debug") object_.is_debug = true;
      if (!word.starts_with("sm_")) continue;
      object_.target = word;
      object_.architecture = parse_number<int>(word.substr(3, word.find_first_of("af") - 3)).value_or(0);
    } while (lexer_.accept(","));
  }

  void read_strings(std::string_view content) {
    std::string* text = nullptr;
    for (Lexer lexer(content); !lexer.at_end();) {
      const std::string_view token = lexer.next();
      if (lexer.accept(":")) {
        text = &object_.strings[token];
      } else if (const auto code = integer_of(token); code && text != nullptr) {
        if (*code == 0) {
          text = nullptr;
        } else {
          *text += static_cast<char>(*code);
        }
      }
    }
  }

  std::optional<SyntaxError> read_item() {
    Item item;
    item.object = number_;
    if (lexer_.accept(".visible")) {
      item.linkage = Item::Linkage::visible;
    } else if (lexer_.accept(".weak") || lexer_.accept(".common")) {
      item.linkage = Item::Linkage::weak;
    } else if (lexer_.accept(".extern")) {
      item.linkage = Item::Linkage::external;
    }
    if (lexer_.peek() == ".entry" || lexer_.peek() == ".func") return read_function(std::move(item));

    std::vector<Declaration> declarations;
    if (auto error = read_declarations(lexer_, declarations)) return error;
    item.is_defined = item.linkage != Item::Linkage::external;
    for (Declaration& declaration : declarations) {
      item.name = declaration.name;
      item.variable = std::move(declaration);
      items_.push_back(item);
    }
    return std::nullopt;
  }

  bool read_list(std::string_view& list) {
    list = lexer_.peek().substr(0, 0);
    if (lexer_.peek() != "(") return true;
    const auto inside = lexer_.enclosed('(', ')');
    if (inside) list = *inside;
    return inside.has_value();
  }

  std::optional<SyntaxError> read_function(Item item) {
    const std::string_view first = lexer_.next();
    item.kind = first == ".entry" ? Item::Kind::kernel : Item::Kind::function;
    if (lexer_.accept(".attribute")) read_list(item.results);
    const bool has_results = read_list(item.results);
    item.name = lexer_.next();
    if (!has_results || !is_name(item.name) || !read_list(item.parameters)) {
      return SyntaxError{first, "a function's heading is incomplete"};
    }
    const std::string_view directives = lexer_.peek();
    while (!lexer_.at_end() && lexer_.peek() != "{" && lexer_.peek() != ";") {
      if (lexer_.next() == ".pragma") skip_pragma();
    }
    item.directives = lexer_.since(directives);
    if (!lexer_.accept(";")) {
      const auto body = lexer_.enclosed('{', '}');
      if (!body) return SyntaxError{first, "a function has no end"};
      item.body = *body;
      item.is_defined = true;
      if (item.kind == Item::Kind::kernel) object_.has_kernels = true;
    }
    items_.push_back(std::move(item));
    return std::nullopt;
  }

  Object& object_;
  int number_;
  std::vector<Item>& items_;
  Lexer lexer_;
};

}  // namespace

Module::Module(const std::vector<std::string>& texts) : objects(texts.size()) {
  for (std::size_t number = 0; number < texts.size(); ++number) {
    Object& object = objects[number];
    object.text = texts[number];
    if (const auto problem = ObjectReader(object, static_cast<int>(number), items).read()) {
      error = describe(*problem, object.text);
      if (texts.size() > 1) error = fmt::format("object {}, {}", number + 1, error);
      items.clear();
      objects.clear();
      return;
    }
  }
  link();
}

int Module::find(int object, std::string_view name) const {
  const auto found = objects[object].items.find(name);
  return found == objects[object].items.end() ? none : found->second;
}

void Module::link() {
  using Linkage = Item::Linkage;
  const int count = static_cast<int>(items.size());
  const auto rank = [&](int index) {
    const Item& item = items[index];
    // Of several common blocks, the largest counts.
    return std::tuple(item.is_defined, item.linkage != Linkage::weak, item.variable.bytes);
  };
  const auto offer = [&](std::unordered_map<std::string_view, int>& names, std::string_view name, int index) {
    int& chosen = names.try_emplace(name, index).first->second;
    if (rank(index) > rank(chosen)) chosen = index;
  };

  std::unordered_map<std::string_view, int> exported;
  for (int index = 0; index < count; ++index) {
    const Item& item = items[index];
    offer(objects[item.object].items, item.name, index);
    if (item.linkage != Linkage::local) offer(exported, item.name, index);
  }
  for (Object& object : objects) {
    for (const auto& [alias, aliasee] : object.aliases) {
      const auto from = object.items.find(alias);
      const auto to = object.items.find(aliasee);
      if (from == object.items.end() || to == object.items.end()) continue;
      if (items[from->second].linkage != Linkage::local) offer(exported, alias, to->second);
      from->second = to->second;
    }
  }
  std::vector<bool> is_meant(items.size());
  for (Object& object : objects) {
    for (auto& [name, index] : object.items) {
      const auto found = exported.find(name);
      if (items[index].linkage != Linkage::local && found != exported.end()) index = found->second;
      is_meant[index] = true;
    }
  }

  std::unordered_map<std::string_view, int> meanings;
  for (int index = 0; index < count; ++index) meanings[items[index].name] += is_meant[index] ? 1 : 0;
  std::unordered_set<std::string_view> kernel_names;
  for (int index = 0; index < count; ++index) {
    Item& item = items[index];
    if (!is_meant[index]) continue;
    item.is_ambiguous = meanings[item.name] > 1;
    const bool is_kernel = item.kind == Item::Kind::kernel;
    const bool is_renamed = item.is_ambiguous && item.linkage == Linkage::local && !is_kernel;
    item.unique_name = is_renamed ? fmt::format("{}$object{}", item.name, item.object) : std::string(item.name);
    if (is_kernel && item.is_defined && kernel_names.insert(item.name).second) kernels.push_back(index);
  }
}

}  // namespace cusleuth::ptx
