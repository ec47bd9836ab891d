#include "core/checks/wording/launches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cusleuth {

std::string name_of(const Launch& launch) {
  if (launch.graph == nullptr) return "kernel " + launch.kernel->name();
  const KernelSet& all = launch.graph->kernels;
  if (all.empty()) return "a graph";
  std::vector<std::string> names;
  for (const Kernel* kernel : std::span(all).first(std::min(all.size(), most_kernels_named))) {
    names.push_back(kernel->name());
  }
  const std::size_t more = all.size() - names.size();
  return fmt::format("a graph of {}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace cusleuth
