#include "core/base/options/rank.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "core/base/text.hpp"

namespace cusleuth {
namespace {

struct Launcher {
  const char* rank;
  // Each of these may be null.
  const char* size;
  const char* size_on_node;
  const char* job;
};

// The launcher nearest to the program comes first. The ranks of an mpirun inside a Slurm job also inherit the
// variables of the batch script, or those of the one daemon that srun started on their node.
constexpr Launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", "PMIX_NAMESPACE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE", nullptr},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", nullptr},
    {"PALS_RANKID", nullptr, "PALS_LOCAL_SIZE", "PALS_APID"},
    {"ALPS_APP_PE", nullptr, nullptr, "ALPS_APP_ID"},
    {"PMIX_RANK", nullptr, nullptr, "PMIX_NAMESPACE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", nullptr, nullptr},
};

std::string_view text_in(const char* variable) {
  const char* value = variable == nullptr ? nullptr : std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::optional<int> number_in(const char* variable) {
  const std::optional<int> number = parse_number<int>(text_in(variable));
  return number >= 0 ? number : std::nullopt;
}

// Slurm lists the tasks of all nodes: "4(x2),3" is four on each of two nodes, and three on a third.
std::optional<int> slurms_tasks_on_node() {
  std::optional<int> node = number_in("SLURM_NODEID");
  for (std::string_view rest = text_in("SLURM_STEP_TASKS_PER_NODE"); node && !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    const std::size_t mark = item.ends_with(')') ? item.find("(x") : item.npos;
    const auto nodes = mark == item.npos ? 1 : parse_number<int>(item.substr(mark + 2, item.size() - mark - 3));
    if (nodes < 1) return std::nullopt;
    if (node < nodes) return parse_number<int>(item.substr(0, mark));
    *node -= nodes.value_or(0);
  }
  return std::nullopt;
}

// `step` is the launcher's own name for its launch. Each launch of a batch job has another.
void name_job(Rank& rank, std::string_view step) {
  const std::string_view batch = text_in("SLURM_JOB_ID");
  std::size_t length = 0;
  for (const std::string_view part : {batch, std::string_view(batch.empty() || step.empty() ? "" : "."), step})
    length += part.copy(&rank.job.at(length), rank.job.size() - 1 - length);
}

std::optional<Rank> rank_in_environment() {
  std::optional<Rank> rank;
  std::string_view step;
  for (const Launcher& launcher : launchers) {
    const std::optional<int> number = number_in(launcher.rank);
    if (!number) continue;
    if (!rank) {
      rank = Rank{*number, std::nullopt, number_in(launcher.size_on_node)};
      step = text_in(launcher.job);
    }
    // PMIx gives no size, but the srun behind it does, and numbers its tasks alike.
    const std::optional<int> size = number_in(launcher.size);
    if (!rank->of && *number == rank->number && size > number) rank->of = size;
  }
  if (!rank) return rank;
  // Where another launcher counts the node's ranks, srun has at most started its daemons.
  if (!rank->on_node && rank->of && rank->of == number_in("SLURM_STEP_NUM_TASKS") &&
      rank->number == number_in("SLURM_PROCID")) {
    rank->on_node = slurms_tasks_on_node();
    step = text_in("SLURM_STEP_ID");
  }
  name_job(*rank, step);
  return rank;
}

}  // namespace

const std::optional<Rank>& own_rank() {
  static const std::optional<Rank> rank = rank_in_environment();
  return rank;
}

std::string host_name() {
  utsname system{};
  return uname(&system) == 0 ? system.nodename : "unknown";
}

}  // namespace cusleuth
