#include "model/settings.hpp"

#include <cuda.h>
#include <pthread.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace sim {
namespace {

constinit Settings values;
pthread_once_t read_once = PTHREAD_ONCE_INIT;

int number_in(const char* variable, int fallback) {
  const char* text = std::getenv(variable);
  return text && *text ? std::atoi(text) : fallback;
}

// As in CUDA, the list ends before the first entry that names no GPU. MIG-N is an instance of the first.
void choose_visible_devices() {
  for (int device = 0; device < values.devices; ++device) values.gpus[device].number = device;
  const char* rest = std::getenv("CUDA_VISIBLE_DEVICES");
  if (!rest) return;
  const int present = std::exchange(values.devices, 0);
  while (values.devices < present) {
    const bool is_instance = std::strncmp(rest, "MIG-", 4) == 0;
    char* end = nullptr;
    const auto number = static_cast<int>(std::strtol(is_instance ? rest + 4 : rest, &end, 10));
    if (end == rest || number < 0 || (!is_instance && number >= present)) return;
    values.gpus[values.devices++] = is_instance ? Settings::Gpu{0, number + 1} : Settings::Gpu{number, 0};
    if (*end != ',') return;
    rest = end + 1;
  }
}

void read_environment() {
  values.devices = std::clamp(number_in("SIM_DEVICES", 1), 0, max_devices);
  choose_visible_devices();
  values.capability = number_in("SIM_CAPABILITY", values.capability);
  values.driver_version = number_in("SIM_DRIVER_VERSION", CUDA_VERSION);
  values.pageable_access = number_in("SIM_PAGEABLE_ACCESS", 0);
  values.busy = number_in("SIM_BUSY", 0);
  values.reuses_handles = number_in("SIM_REUSE_HANDLES", 0);
  values.sets_inner_nodes = number_in("SIM_INNER_NODES", 1);
  values.launches_block = number_in("CUDA_LAUNCH_BLOCKING", 0);
  // Elsewhere a tool would find the real CUPTI, which cannot work on this driver.
  const char* search_path = std::getenv("LD_LIBRARY_PATH");
  values.has_tools = search_path && std::strstr(search_path, "sim/tools");

  const char* failure = std::getenv("SIM_FAIL");
  if (!failure || !*failure) return;
  const char* colon = std::strchr(failure, ':');
  values.failing_status = colon ? std::atoi(colon + 1) : 0;
  if (values.failing_status == 0) {
    // A test with a mistyped knob would otherwise pass without testing anything.
    std::fprintf(stderr, "SIM_FAIL=%s is not FUNCTION:STATUS\n", failure);
    std::abort();
  }
  if (const char* causes = std::getenv("SIM_CAUSES")) values.causes = strdup(causes);
  values.failing_function = strndup(failure, colon - failure);
}

}  // namespace

const Settings& settings() {
  pthread_once(&read_once, read_environment);
  return values;
}

int injected_status(const char* function) {
  const std::string_view wanted = settings().failing_function;
  if (wanted.empty() || !std::string_view(function).starts_with(wanted)) return 0;
  const std::string_view suffix = function + wanted.size();
  const bool same = suffix.empty() || suffix.starts_with("_v") || suffix.starts_with("_pt") || suffix == "_64";
  return same ? values.failing_status : 0;
}

}  // namespace sim
