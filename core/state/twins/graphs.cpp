#include "core/state/twins/graphs.hpp"

#include <algorithm>
#include <mutex>
#include <span>
#include <unordered_map>

#include "core/base/addresses.hpp"
#include "core/base/prefixes.hpp"
#include "core/state/kernels.hpp"

namespace cusleuth::twins {
namespace {

// What the notes call kernels that the driver does not name, such as those in the body of a conditional node.
constexpr std::string_view unnamed_kernel = "(unnamed)";

struct Instances {
  struct Source {
    std::size_t instances = 0;
    bool is_destroyed = false;  // as far as the program knows
  };

  Lock lock;
  std::unordered_map<Word, std::shared_ptr<Instance>> live;
  std::unordered_map<Word, Source> sources;  // by graph
};

Instances& instances() {
  static Instances& all = *new Instances;
  return all;
}

void describe(Node& node, const std::optional<driver::NodeLaunch>& launch) {
  node = {.handle = node.handle, .inner = node.inner};
  const char* symbol = launch ? driver::symbol_of(*launch) : nullptr;
  if (symbol == nullptr) return;
  node.kernel = &kernels->named(symbol);
  node.launch = *launch;
  const auto slots = node.kernel->from_vendor ? std::nullopt : driver::parameters_of(launch->function);
  if (!slots) return;
  for (std::size_t i = 0; i < slots->size(); i++) {
    const ParameterSlot& slot = (*slots)[i];
    const std::byte* value = launch->arguments.at(i, slot);
    if (value == nullptr) return;
    node.bytes.resize(slot.offset);
    node.bytes.insert(node.bytes.end(), value, value + slot.bytes);
  }
  node.launch.arguments = {nullptr, node.bytes};
  node.is_known = true;
}

// `source` has the parameters.
void describe(Node& node, const driver::NestedNode& source) {
  describe(node, driver::launch_at(source.handle));
  if (node.kernel == nullptr && source.runs_kernels) node.kernel = &kernels->named(unnamed_kernel);
}

std::vector<Node> nodes_for(const std::vector<driver::NestedNode>& sources) {
  std::vector<Node> nodes;
  nodes.reserve(sources.size());
  for (const driver::NestedNode& source : sources) {
    describe(nodes.emplace_back(Node{.handle = source.handle, .inner = source.inner}), source);
  }
  return nodes;
}

// The instance's nodes that stand for those of `own` get the parameters of `given`, and so their originals back. Gives
// nodes for the kernels that cannot be paired.
std::vector<Node> take_parameters(std::span<Node> nodes, Word own, Word given) {
  if (std::ranges::equal(driver::nodes_under(own), nodes, {}, &driver::NestedNode::handle, &Node::handle) &&
      (given == own || driver::have_one_shape(given, own))) {
    const std::vector<driver::NestedNode> sources = driver::nodes_under(given);
    for (std::size_t i = 0; i < std::min(nodes.size(), sources.size()); i++) describe(nodes[i], sources[i]);
    return {};
  }
  for (Node& node : nodes) node = {.handle = node.handle, .inner = node.inner};
  std::vector<Node> unpaired;
  for (const Node& node : nodes_for(driver::nodes_under(given))) {
    if (node.kernel != nullptr) unpaired.push_back({.kernel = node.kernel});
  }
  return unpaired;
}

// They go last, with no handle.
void add_unpaired(Instance& instance, const std::vector<Node>& unpaired) {
  for (const Node& node : unpaired) {
    const auto is_it = [&](const Node& other) { return other.handle == 0 && other.kernel == node.kernel; };
    if (std::ranges::none_of(instance.nodes, is_it)) instance.nodes.push_back(node);
  }
}

// For a change to a node that is none of ours. The driver may have taken it for its copy in a child graph, and to set
// that anew would bring back the old arguments.
void abandon_children(Instance& instance) {
  std::size_t end = 0;
  for (std::size_t i = 0; i < instance.nodes.size(); i++) {
    Node& node = instance.nodes[i];
    if (i < end && node.is_known) {
      instance.abandoned.push_back(std::exchange(node.armament, {}));
      node.is_known = node.is_told = false;
    }
    end = std::max(end, i + 1 + node.inner);
  }
}

constinit std::atomic<std::uint64_t> graph_changes{0};

}  // namespace

std::shared_ptr<Instance> instance_of(Word handle) {
  const std::lock_guard guard(instances().lock);
  const auto found = instances().live.find(handle);
  return found == instances().live.end() ? nullptr : found->second;
}

bool has_only_kernels(Word handle) {
  const std::shared_ptr<Instance> instance = instance_of(handle);
  if (!instance) return false;
  const std::lock_guard guard(instance->lock);
  return std::ranges::all_of(instance->nodes, [](const Node& node) { return node.kernel != nullptr; });
}

void record_instance(Word handle, Word graph) {
  auto instance = std::make_shared<Instance>();
  instance->graph = graph;
  instance->confirmed = graph_changes.load();
  const std::vector<driver::NestedNode> nodes = driver::nodes_under(graph);
  instance->nodes = nodes_for(nodes);
  instance->has_conditions = std::ranges::any_of(nodes, &driver::NestedNode::is_conditional);
  const std::lock_guard guard(instances().lock);
  instances().sources[graph].instances++;
  instances().live[handle] = std::move(instance);
}

void record_update(Word handle, Word graph) {
  const std::shared_ptr<Instance> instance = instance_of(handle);
  if (!instance) return;
  const std::lock_guard guard(instance->lock);
  std::erase_if(instance->nodes, [](const Node& node) { return node.handle == 0; });
  add_unpaired(*instance, take_parameters(instance->nodes, instance->graph, graph));
}

void note_altered_graphs() { graph_changes++; }

void confirm_nodes(Instance& instance) {
  if (const std::uint64_t now = graph_changes.load(); std::exchange(instance.confirmed, now) == now) return;
  std::vector<Word> live;
  for (const driver::NestedNode& node : driver::nodes_under(instance.graph)) live.push_back(node.handle);
  std::ranges::sort(live);
  for (Node& node : instance.nodes) {
    node.is_known = node.is_known && std::ranges::binary_search(live, node.handle);
  }
}

void record_node(const Function& setter, const CodeChange& change) {
  const std::shared_ptr<Instance> instance = instance_of(change.handle);
  if (!instance) return;
  const std::lock_guard guard(instance->lock);
  const auto node = std::ranges::find(instance->nodes, change.node, &Node::handle);
  if (node == instance->nodes.end()) return abandon_children(*instance);
  if (const Word own = driver::child_of(change.node)) {
    const Word given = has_part(setter.name, "ChildGraph") ? number(change.data) : driver::child_in(change.data);
    add_unpaired(*instance, take_parameters({node + 1, node->inner}, own, given));
  } else if (driver::launch_at(change.node)) {
    describe(*node, driver::launch_in(change.data));
    if (node->kernel == nullptr) node->kernel = &kernels->named(unnamed_kernel);
  }
}

Word prepare_destruction(Word handle) {
  Instances& all = instances();
  std::unique_lock guard(all.lock);
  if (const auto source = all.sources.find(handle); source != all.sources.end()) {
    source->second.is_destroyed = true;
    guard.unlock();
    return driver::make_empty_graph();
  }
  const auto entry = all.live.extract(handle);
  if (!entry) return 0;
  const Word graph = entry.mapped()->graph;
  if (--all.sources[graph].instances != 0) return 0;
  const bool is_destroyed = all.sources.extract(graph).mapped().is_destroyed;
  guard.unlock();
  if (is_destroyed) driver::destroy_graph(graph);
  return 0;
}

}  // namespace cusleuth::twins
