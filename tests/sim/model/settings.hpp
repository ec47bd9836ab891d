#pragma once

#include <string_view>

namespace sim {

constexpr int max_devices = 8;

// The environment, read at the first call.
struct Settings {
  int devices = 1;
  // The node's number for each visible device, and its MIG instance from 1, or 0.
  struct Gpu {
    int number = 0;
    int instance = 0;
  } gpus[max_devices];
  int capability = 90;
  int driver_version = 0;
  bool pageable_access = false;
  bool busy = false;
  bool reuses_handles = false;
  bool sets_inner_nodes = true;
  bool launches_block = false;
  bool has_tools = false;  // the folder of the stand-in for CUPTI is on the search path
  std::string_view failing_function;
  int failing_status = 0;
  std::string_view causes;  // that its failure logs
};

const Settings& settings();

// The status that SIM_FAIL gives this function, or 0.
int injected_status(const char* function);

}  // namespace sim
