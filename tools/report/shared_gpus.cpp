#include "tools/report/shared_gpus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "core/report/rules.hpp"
#include "core/report/some_of.hpp"
#include "tools/report/words.hpp"

namespace cusleuth::merging {
namespace {

// GPUs by their UUIDs, since each process numbers them for itself.
using GpuSet = std::set<std::string_view>;
using ProcessList = std::vector<const Process*>;

// A GPU on which the process only allocated before it worked on another is one that it touched before it chose.
GpuSet gpus_of(const Process& process) {
  std::optional<Microseconds> first_work;
  for (const GpuUse& use : process.gpus) {
    if (use.is_work) first_work = std::min(first_work.value_or(use.time), use.time);
  }
  GpuSet gpus;
  for (const GpuUse& use : process.gpus) {
    if (use.is_work || use.time > first_work) gpus.insert(use.gpu().uuid);
  }
  return gpus;
}

struct RankOnNode {
  ProcessList processes;
  GpuSet gpus;
  bool has_chosen = true;  // false if it was cut off before its first work
};

// Ranks that have the same GPUs, and are more than those.
struct Crowd {
  std::vector<std::uint64_t> ranks;
  ProcessList processes;
  std::vector<const GpuUse*> gpus;  // as the first of them sees them
};

struct CrowdedNode {
  const Job* job;
  std::string_view host;
  std::vector<Crowd> crowds;
  std::map<std::string_view, const LoggedGpu*> idle;
};

std::map<std::uint64_t, RankOnNode> ranks_among(const ProcessList& processes) {
  // Ranks that fill one GPU between them get no further than their allocations.
  const bool ran_out = std::ranges::any_of(processes, &Process::ran_out_of_memory);
  std::map<std::uint64_t, RankOnNode> ranks;
  for (const Process* process : processes) {
    RankOnNode& rank = ranks[process->writer.rank.value_or(0)];
    rank.processes.push_back(process);
    rank.gpus.merge(gpus_of(*process));
    rank.has_chosen &= (process->has_finished() && !process->has_state()) ||
                       std::ranges::any_of(process->gpus, &GpuUse::is_work) || (ran_out && !process->gpus.empty());
  }
  return ranks;
}

std::vector<Crowd> crowds_among(const std::map<std::uint64_t, RankOnNode>& ranks) {
  std::map<GpuSet, Crowd> by_gpus;
  for (const auto& [number, rank] : ranks) {
    if (!rank.has_chosen || rank.gpus.empty()) continue;
    Crowd& crowd = by_gpus[rank.gpus];
    crowd.ranks.push_back(number);
    std::ranges::copy_if(rank.processes, std::back_inserter(crowd.processes),
                         [](const Process* process) { return !process->gpus.empty(); });
  }
  std::vector<Crowd> crowds;
  for (auto& [gpus, crowd] : by_gpus) {
    if (crowd.ranks.size() <= gpus.size()) continue;
    GpuSet unnamed = gpus;
    for (const Process* process : crowd.processes) {
      for (const GpuUse& use : process->gpus) {
        if (unnamed.erase(use.gpu().uuid) != 0) crowd.gpus.push_back(&use);
      }
    }
    crowds.push_back(std::move(crowd));
  }
  std::ranges::sort(crowds, {}, &Crowd::ranks);
  return crowds;
}

class NodeSearch {
 public:
  explicit NodeSearch(const std::vector<Job>& jobs) {
    for (const Job& job : jobs) {
      for (const Process* process : job.processes) {
        for (const std::string_view gpu : gpus_of(*process))
          uses_[{process->writer.host, gpu}].push_back({&job, process});
      }
    }
    for (const Job& job : jobs) {
      if (job.first().writer.rank) search(job);
    }
  }

  std::vector<CrowdedNode> found;  // the latest job's first

 private:
  void search(const Job& job) {
    std::map<std::string_view, ProcessList> by_host;
    std::set<std::optional<std::uint64_t>> logged;
    for (const Process* process : job.processes) {
      by_host[process->writer.host].push_back(process);
      logged.insert(process->writer.rank);
    }
    const std::uint64_t unlogged = job.ranks() - std::min<std::uint64_t>(job.ranks(), logged.size());
    const auto earlier = static_cast<std::ptrdiff_t>(found.size());
    for (const auto& [host, processes] : by_host) search_node({&job, host, {}, {}}, processes, unlogged);
    std::ranges::sort(found.begin() + earlier, found.end(), {},
                      [](const CrowdedNode& node) { return node.crowds.front().ranks.front(); });
  }

  void search_node(CrowdedNode node, const ProcessList& processes, std::uint64_t unlogged) {
    const std::map<std::uint64_t, RankOnNode> ranks = ranks_among(processes);
    node.crowds = crowds_among(ranks);
    for (const Crowd& crowd : node.crowds) add_idle_gpus(node, crowd);
    // Each rank of which too little is known may have one of the GPUs that seem idle.
    if (const auto on_node = processes.front()->ranks_on_node; on_node >= ranks.size())
      unlogged = std::min(unlogged, on_node.value_or(0) - ranks.size());
    const std::uint64_t undecided =
        std::ranges::count_if(ranks, [](const auto& rank) { return !rank.second.has_chosen; });
    if (node.idle.size() > undecided && node.idle.size() - undecided > unlogged) found.push_back(std::move(node));
  }

  void add_idle_gpus(CrowdedNode& node, const Crowd& crowd) const {
    std::set<const std::vector<LoggedGpu>*> lists;
    for (const Process* process : crowd.processes) lists.insert(process->gpus.front().visible);
    for (const std::vector<LoggedGpu>* visible : lists) {
      for (const LoggedGpu& gpu : *visible) {
        // A much smaller one is there for the display.
        const bool is_fit = !gpu.uuid.empty() && gpu.memory >= crowd.gpus.front()->gpu().memory / 4;
        if (is_fit && !is_used(node, gpu.uuid)) node.idle.try_emplace(gpu.uuid, &gpu);
      }
    }
  }

  // By this job, or by another in its time.
  [[nodiscard]] bool is_used(const CrowdedNode& node, std::string_view gpu) const {
    const auto uses = uses_.find({node.host, gpu});
    return uses != uses_.end() && std::ranges::any_of(uses->second, [&](const Use& use) {
             return use.job == node.job || (use.process->first_heard < node.job->last_heard &&
                                            use.process->last_heard > node.job->first().first_heard);
           });
  }

  struct Use {
    const Job* job;
    const Process* process;
  };

  std::map<std::pair<std::string_view, std::string_view>, std::vector<Use>> uses_;  // by host and GPU
};

// --- Words

constexpr std::size_t most_listed = 8;

std::string described_gpu(const LoggedGpu& gpu) {
  return fmt::format("{}{}, UUID {}", gpu.name.empty() ? "a GPU" : gpu.name,
                     gpu.bus_id.empty() ? "" : " at " + gpu.bus_id, gpu.uuid);
}

std::string sharing_of(const Crowd& crowd) {
  std::set<std::size_t> numbers;
  for (const GpuUse* use : crowd.gpus) numbers.insert(use->number);
  return fmt::format("{} share GPU{} {}", rank_list(runs_of(crowd.ranks)), numbers.size() == 1 ? "" : "s",
                     some_of(numbers, most_listed));
}

// An offload program may make CUDA calls too, but it is its runtime that must be told.
std::string choice_for(const Crowd& crowd) {
  std::set<std::string_view> interfaces;
  for (const Process* process : crowd.processes) {
    for (const GpuUse& use : process->gpus) interfaces.insert(use.interface);
  }
  if (interfaces.contains("openacc")) return "acc_set_device_num(N, acc_device_nvidia)";
  if (interfaces.contains("openmp")) return "omp_set_default_device(N)";
  if (interfaces.contains("cuda")) return "cudaSetDevice(N)";
  return "cudaSetDevice(N), acc_set_device_num(N, acc_device_nvidia) or omp_set_default_device(N)";
}

void add_details(Finding& body, const std::vector<CrowdedNode>& nodes) {
  const CrowdedNode& node = nodes.front();
  for (std::size_t i = 0; i < std::min(node.crowds.size(), most_listed); ++i) {
    const Crowd& crowd = node.crowds[i];
    if (i != 0) body.details.push_back(sharing_of(crowd));
    for (const GpuUse* use : crowd.gpus)
      body.details.push_back(fmt::format("GPU {} is {}", use->number, described_gpu(use->gpu())));
  }
  std::set<std::string> idle;
  for (const auto& [uuid, gpu] : node.idle) idle.emplace(gpu->bus_id.empty() ? uuid : gpu->bus_id);
  body.details.push_back("idle: " + some_of(idle, most_listed));
  std::set<std::string_view> others;
  for (const CrowdedNode& other : nodes) {
    if (other.host != node.host) others.insert(other.host);
  }
  if (!others.empty()) {
    body.details.push_back(
        fmt::format("the same holds on {}: {}", counted(others.size(), "other node"), some_of(others, most_listed)));
  }
  if (node.job->was_run_again) body.details.emplace_back("this was an earlier run than the last in these logs");
}

LoggedFinding finding_for(const std::vector<CrowdedNode>& nodes) {
  const CrowdedNode& node = nodes.front();
  const Crowd& crowd = node.crowds.front();
  LoggedFinding finding;
  finding.writer = crowd.processes.front()->writer;
  finding.key = finding.suppression = finding.rule = cusleuth::name_of(Rule::shared_gpu);
  finding.severity = Severity::warning;
  Finding& body = finding.body;
  body.severity = finding.severity;
  body.message =
      fmt::format("{}{}{}, while {} that they can see {} idle", sharing_of(crowd), node.host.empty() ? "" : " of ",
                  node.host, counted(node.idle.size(), "GPU"), node.idle.size() == 1 ? "lies" : "lie");
  add_details(body, nodes);
  body.hints = {
      "a rank's number on its node is its rank in the communicator of MPI_Comm_split_type with MPI_COMM_TYPE_SHARED",
      "without a change to the program, srun --gpus-per-task=1 shows each rank one GPU of its own"};
  body.fix = fmt::format(
      "call {} before the first use of the GPU, where N is the rank's number on its node, modulo the number of GPUs",
      choice_for(crowd));
  return finding;
}

}  // namespace

std::optional<SharedGpus> find_shared_gpus(const std::vector<Job>& jobs) {
  const std::vector<CrowdedNode> nodes = NodeSearch(jobs).found;
  if (nodes.empty()) return std::nullopt;
  SharedGpus shared{finding_for(nodes), {}};
  for (const CrowdedNode& node : nodes) {
    for (const Crowd& crowd : node.crowds) std::ranges::copy(crowd.processes, std::back_inserter(shared.processes));
  }
  return shared;
}

}  // namespace cusleuth::merging
