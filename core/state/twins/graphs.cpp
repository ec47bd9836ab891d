#include "core/state/twins/graphs.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "core/state/kernels.hpp"

namespace cusleuth::twins {
namespace {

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
  node = {.handle = node.handle};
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

void find_out_of_reach(Instance& instance, Word graph) {
  instance.out_of_reach.clear();
  instance.is_told = false;
  for (const std::string& symbol : driver::kernels_in(graph)) {
    const Kernel* kernel = &kernels->named(symbol);
    const auto has_it = [&](const Node& node) { return node.kernel == kernel && node.is_known; };
    if (std::ranges::none_of(instance.nodes, has_it)) instance.out_of_reach.push_back(kernel);
  }
}

constinit std::atomic<std::uint64_t> graph_changes{0};

}  // namespace

std::shared_ptr<Instance> instance_of(Word handle) {
  const std::lock_guard guard(instances().lock);
  const auto found = instances().live.find(handle);
  return found == instances().live.end() ? nullptr : found->second;
}

void record_instance(Word handle, Word graph) {
  auto instance = std::make_shared<Instance>();
  instance->graph = graph;
  instance->confirmed = graph_changes.load();
  for (const Word node : driver::nodes_of(graph)) {
    describe(instance->nodes.emplace_back(Node{.handle = node}), driver::launch_at(node));
  }
  find_out_of_reach(*instance, graph);
  const std::lock_guard guard(instances().lock);
  instances().sources[graph].instances++;
  instances().live[handle] = std::move(instance);
}

// An update puts the originals back.
void record_update(Word handle, Word graph) {
  const std::shared_ptr<Instance> instance = instance_of(handle);
  if (!instance) return;
  const std::lock_guard guard(instance->lock);
  const std::vector<Word> nodes = driver::nodes_of(graph);
  if (!std::ranges::equal(driver::nodes_of(instance->graph), instance->nodes, {}, {}, &Node::handle) ||
      (graph != instance->graph && !driver::have_one_shape(graph, instance->graph))) {
    instance->nodes.clear();
  }
  for (std::size_t i = 0; i < instance->nodes.size(); i++) describe(instance->nodes[i], driver::launch_at(nodes[i]));
  find_out_of_reach(*instance, graph);
}

void note_altered_graphs() { graph_changes++; }

void confirm_nodes(Instance& instance) {
  if (const std::uint64_t now = graph_changes.load(); std::exchange(instance.confirmed, now) == now) return;
  std::vector<Word> live = driver::nodes_of(instance.graph);
  std::ranges::sort(live);
  for (Node& node : instance.nodes) {
    if (!node.is_known || std::ranges::binary_search(live, node.handle)) continue;
    node.is_known = false;
    if (!node.armament.slot) instance.out_of_reach.push_back(node.kernel);
  }
}

void record_node(const CodeChange& change) {
  const std::shared_ptr<Instance> instance = instance_of(change.handle);
  if (!instance) return;
  const std::lock_guard guard(instance->lock);
  const auto node = std::ranges::find(instance->nodes, change.node, &Node::handle);
  if (node != instance->nodes.end() && node->kernel != nullptr) describe(*node, driver::launch_in(change.data));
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
