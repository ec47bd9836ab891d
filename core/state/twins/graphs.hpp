#pragma once

#include <memory>
#include <vector>

#include "core/operation/code.hpp"
#include "core/state/twins/arming.hpp"

// The instances of graphs, whose nodes get twins. The program's graphs themselves stay as they are.
namespace cusleuth::twins {

// A kernel's node in an instance, as the program last set it.
struct Node {
  Word handle = 0;
  const Kernel* kernel = nullptr;  // null for any other node
  driver::NodeLaunch launch{};     // its arguments are these bytes
  std::vector<std::byte> bytes{};
  bool is_known = false;  // its arguments are

  Armament armament{};  // empty while the node runs the original
  bool is_told = false;
};

struct Instance {
  Word graph = 0;  // whose nodes' handles the instance goes by
  Lock lock;       // for the nodes
  std::vector<Node> nodes;
  KernelSet out_of_reach;       // those of its child graphs, and of nodes that cannot be told
  bool is_told = false;         // the check has heard of those
  std::uint64_t confirmed = 0;  // the count of changes to graphs, when its nodes were last seen in its graph
};

// Null for an unknown one.
std::shared_ptr<Instance> instance_of(Word handle);

void record_instance(Word handle, Word graph);
void record_update(Word handle, Word graph);
void record_node(const CodeChange& change);

// The program may take a node out of a graph, and its handle must not be used then. The second needs the instance's
// lock.
void note_altered_graphs();
void confirm_nodes(Instance& instance);

// For a graph or an instance that is about to be destroyed. A graph must outlive its instances, since a node cannot be
// set without it. So this may give another to destroy in its place.
Word prepare_destruction(Word handle);

}  // namespace cusleuth::twins
