#include "core/checks/divergence/sites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/addresses.hpp"
#include "core/base/digest.hpp"
#include "core/base/paths.hpp"
#include "core/base/prefixes.hpp"
#include "core/checks/divergence/members.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/frames.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Content;
using variables::Variable;

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
  return text;
}

bool is_directive(std::string_view line) {
  return line.starts_with("#pragma") || line.starts_with("!$") || line.starts_with("c$") || line.starts_with("*$");
}

std::string title_for(std::string_view directive, Library library) {
  if (library == Library::openmp) return "the target region";
  for (const std::string_view kind : {"parallel", "kernels", "serial"}) {
    const std::size_t at = directive.find(fmt::format("acc{}", kind));
    if (at == std::string_view::npos) continue;
    return fmt::format("the {} {}", kind,
                       directive.substr(at + 3 + kind.size()).starts_with("loop") ? "loop" : "region");
  }
  return "the compute construct";
}

std::string reduced_in(std::string directive) {
  std::erase(directive, '&');
  std::vector<std::string> lists;
  for (std::size_t at = 0; (at = directive.find("reduction(", at)) != std::string::npos; ++at) {
    const std::size_t colon = directive.find(':', at);
    const std::size_t end = directive.find(')', at);
    if (colon < end) lists.push_back(directive.substr(colon + 1, end - colon - 1));
  }
  return fmt::format("{}", fmt::join(lists, ","));
}

// The frame is at a directive's first or last line, or at the loop under it.
void read_source(Site& site, const Frame& frame, Library library) {
  constexpr std::size_t body_lines = 6;
  constexpr std::size_t searched_lines = 60;
  variables::Mentions mentions;
  const variables::Mentions::Lines* lines = mentions.source_of(frame);
  if (lines == nullptr) return;
  const auto line = [&](std::size_t index) { return without_blanks((*lines)[index]); };
  std::size_t first = frame.line - 1;
  const auto runs_on = [&](std::size_t index) { return line(index).ends_with('&') || line(index).ends_with('\\'); };
  while (first > 0 && runs_on(first - 1)) --first;
  std::string directive;
  std::size_t next = first;
  for (; next < lines->size() && (next == first || runs_on(next - 1)); ++next) directive += line(next);
  if (!is_directive(directive)) return;
  std::string body;
  std::string nearby = directive;
  for (std::size_t taken = 0; next < std::min(lines->size(), first + searched_lines); ++next) {
    const std::string code = line(next);
    nearby += code;
    if (!code.empty() && !is_directive(code) && taken++ < body_lines) body += code;
  }
  site.place.title = title_for(directive, library);
  const std::string& text = (*lines)[first];
  site.place.text = text.substr(text.find_first_not_of(" \t"), records::most_text_bytes);
  site.reduced = reduced_in(directive);
  site.place.directive = digest_of(directive);
  site.place.body = digest_of(body);
  site.asks_about_device = std::ranges::any_of(
      std::array{"omp_get_num_", "omp_get_max_", "omp_get_device_", "omp_is_initial", "acc_on_device"},
      [&](const char* word) { return has_part(body, word); });
  site.may_add_up = std::ranges::any_of(std::array{"reduction(+", "reduction(-", "atomic", "acckernels"},
                                        [&](const char* word) { return has_part(nearby, word); });
}

void describe(Site& site, const Operation& operation) {
  using Kind = records::Place::Kind;
  records::Place& place = site.place;
  const Frame* frame = user_stack(operation.stack_for_record()).site_frame();
  if (frame != nullptr && !frame->file.empty())
    place.position = fmt::format("{}:{}", base_name(frame->file), frame->line);
  if (operation.launch != nullptr) {
    std::vector<std::string> names;
    for (const Kernel* kernel : kernels_of(*operation.launch)) names.push_back(kernel->name());
    std::ranges::sort(names);
    place.kind = operation.launch->graph != nullptr ? Kind::graph : Kind::kernel;
    place.name = fmt::format("{}", fmt::join(names, ", "));
    place.title = (place.kind == Kind::graph ? "the graph of " : "kernel ") + place.name;
  } else if (operation.directive) {
    place.title = title_for("", operation.function->library);
    if (frame != nullptr) place.name = frame->function;
    if (frame != nullptr) read_source(site, *frame, operation.function->library);
  } else {
    place.kind = Kind::call;
    place.title = place.name = operation.function->name;
  }
  place.name.resize(std::min(place.name.size(), records::most_text_bytes));
}

// A construct goes by its outlined function, since an unrolled loop has several calls for it.
std::uintptr_t key_of_site(const Operation& operation) {
  if (const Launch* launch = operation.launch)
    return launch->graph != nullptr ? number(launch->graph) : number(launch->kernel);
  return operation.directive ? operation.call->address(1) : number(operation.function);
}

Content content_of(const variables::ElementType& type) {
  using Category = variables::ElementType::Category;
  const std::uint64_t real_bytes = type.category == Category::real      ? type.bytes
                                   : type.category == Category::complex ? type.bytes / 2
                                                                        : 0;
  if (real_bytes == sizeof(double)) return Content::real8;
  if (real_bytes == sizeof(float)) return Content::real4;
  const bool is_exact = type.category == Category::integer || type.name.starts_with("logical");
  return is_exact && type.bytes >= sizeof(int) ? Content::integers : Content::unknown_words;
}

// A structure that starts with an array goes by that component's name, which is then of no use.
Label label_for(const Variable& variable, const Run& array) {
  const bool is_pointer = variable.relation == Variable::Relation::holds;
  if (array.start < variable.start || (!is_pointer && variable.bytes && variable.start + *variable.bytes < array.end))
    return {};
  Label label{variable.name, content_of(variable.type), variable.type.bytes, variable, array.start - variable.start};
  // Optimised code may describe an automatic array as its bare storage, which counts from 0.
  if (variable.is_fortran && !variable.bytes && variable.lower_bounds == std::vector<std::int64_t>{0})
    label.offset.reset();
  // A pointer to bytes may lead to anything.
  if (is_pointer && variable.type.bytes <= 1) label.element_bytes = 0;
  const bool is_short = variable.type.category == variables::ElementType::Category::integer;
  if (is_short && label.content != Content::integers && label.element_bytes != 0) label.content = Content::bytes;
  if (const std::size_t each = variable.type.layout.size();
      each != 0 && (array.start - variable.start) % each == 0 && (!is_pointer || array.bytes() % each == 0)) {
    label.element_bytes = each;
    label.members = shapes_of_members(variable.type);
  }
  label.name.resize(std::min(label.name.size(), records::most_text_bytes));
  return label;
}

}  // namespace

Site* Sites::of(const Operation& operation) {
  const std::uintptr_t key = key_of_site(operation);
  if (const auto known = by_key_.find(key); known != by_key_.end()) return known->second;
  if (all_.size() == records::most_places) return nullptr;
  auto site = std::make_unique<Site>();
  site->number = all_.size();
  run_cold([&] { describe(*site, operation); });
  return by_key_[key] = all_.emplace_back(std::move(site)).get();
}

std::shared_ptr<const Label> Sites::label(Site& site, int slot, const Run& array, StackId origin) {
  constexpr std::size_t most_searches = 6;
  constexpr std::size_t most_owners = 1 << 14;
  Site::Slot& known = site.slots[slot];
  const std::pair key{array.start, array.bytes()};
  if (const auto label = known.labels.find(key); label != known.labels.end()) return label->second;
  const std::tuple owner{array.start, array.bytes(), origin};
  if (const auto label = owners_.find(owner); label != owners_.end()) return label->second;
  if (known.labels.size() == most_searches) return known.usual;

  std::optional<variables::Naming> naming;
  run_cold([&] {
    if (search_ == nullptr) search_ = std::make_unique<variables::Search>();
    naming = search_->find({variables::Wanted::What::data, array.start, array.start});
  });
  Label nearest = naming ? label_for(naming->nearest, array) : Label{};
  const Label fullest = naming ? label_for(naming->fullest(), array) : Label{};
  const bool is_owned = fullest.variable && fullest.variable->relation == Variable::Relation::owns &&
                        (fullest.content == nearest.content || nearest.element_bytes == 0);
  auto label = std::make_shared<const Label>(is_owned ? fullest : nearest);
  if (owners_.size() == most_owners) owners_.clear();
  if (is_owned && origin != StackId::none) owners_[owner] = label;
  nearest.offset.reset();
  if (known.usual == nullptr || known.usual->name.empty())
    known.usual = std::make_shared<const Label>(std::move(nearest));
  return known.labels[key] = label;
}

void Sites::end_search() {
  if (search_ != nullptr) run_cold([&] { search_.reset(); });
}

}  // namespace cusleuth::divergence
