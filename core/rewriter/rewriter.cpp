#include "core/rewriter/rewriter.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/rewriter/reach.hpp"
#include "core/rewriter/stops.hpp"
#include "core/rewriter/twin_module.hpp"

namespace cusleuth::ptx {

struct Program::Linked {
  explicit Linked(std::vector<std::string> objects) : texts(std::move(objects)), module(texts) {
    // Each module costs the driver some time, but so does each kernel that never runs.
    constexpr std::size_t most_batch_kernels = 16;
    constexpr std::size_t most_batch_bytes = 48 << 10;
    std::size_t bytes = 0;
    for (const int index : module.kernels) {
      const Item& kernel = module.items[index];
      bytes += kernel.body.size();
      if (batches.empty() || batches.back().size() == most_batch_kernels || bytes > most_batch_bytes) {
        batches.emplace_back();
        bytes = kernel.body.size();
      }
      batches.back().push_back(index);
      places[kernel.name] = {index, batches.size() - 1};
    }
  }

  [[nodiscard]] std::vector<int> find(std::span<const std::string> kernels) const {
    std::set<int> found;
    for (const std::string& name : kernels) {
      if (const auto place = places.find(name); place != places.end()) found.insert(place->second.item);
    }
    return {found.begin(), found.end()};
  }

  [[nodiscard]] std::vector<std::string> names_of(const std::vector<int>& items) const {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const int item : items) names.emplace_back(module.items[item].name);
    return names;
  }

  struct Place {
    int item = none;
    std::size_t batch = 0;
  };

  std::vector<std::string> texts;
  Module module;
  std::vector<std::vector<int>> batches;
  std::unordered_map<std::string_view, Place> places;  // of the kernels
};

Program::Program(std::vector<std::string> objects) {
  std::size_t bytes = 0;
  for (const std::string& object : objects) bytes += object.size();
  if (bytes > most_bytes) objects.clear();
  linked_ = std::make_unique<Linked>(std::move(objects));
  if (bytes > most_bytes) linked_->module.error = "it is larger than 256 MiB";
}

Program::~Program() = default;

const std::string& Program::error() const { return linked_->module.error; }

std::vector<std::string> Program::kernels() const { return linked_->names_of(linked_->module.kernels); }

bool Program::has_lines() const {
  return std::ranges::any_of(linked_->module.objects,
                             [](const Object& object) { return object.has_kernels && object.has_lines(); });
}

std::vector<std::string> Program::batch_of(std::string_view kernel) const {
  const auto place = linked_->places.find(kernel);
  if (place == linked_->places.end()) return {};
  return linked_->names_of(linked_->batches[place->second.batch]);
}

std::vector<std::string> Program::variables_of(std::span<const std::string> kernels) const {
  Reach reach(linked_->module);
  std::set<int> variables;
  for (const int kernel : linked_->find(kernels)) {
    for (const int item : reach.of(kernel)) {
      if (may_be_shared_with_twin(linked_->module.items[item])) variables.insert(item);
    }
  }
  return linked_->names_of({variables.begin(), variables.end()});
}

std::optional<Stops> Program::stops_of(std::string_view kernel) const {
  const auto place = linked_->places.find(kernel);
  if (place == linked_->places.end()) return std::nullopt;
  return stops_reached(linked_->module, place->second.item);
}

Rewritten Program::rewrite(const Request& request) const {
  Rewritten rewritten = twin_module(linked_->module, linked_->find(request.kernels), request);
  for (const std::string& name : request.kernels) {
    if (!linked_->places.contains(name)) rewritten.refusals.push_back({name, "is not in its module's PTX"});
  }
  return rewritten;
}

}  // namespace cusleuth::ptx
