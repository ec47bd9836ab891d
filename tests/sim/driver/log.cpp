// Headers before CUDA 12.9 lack these.
#include "model/log.hpp"

#include "driver/call.hpp"

extern "C" {

CUresult cuLogsCurrent(unsigned* iterator, unsigned flags) {
  return sim::driver_call(SIM_CALL(iterator, flags), sim::Needs::nothing,
                          [&] { return sim::store(iterator, sim::end_of_log()); });
}

CUresult cuLogsDumpToMemory(unsigned* iterator, char* buffer, size_t* bytes, unsigned flags) {
  return sim::driver_call(SIM_CALL(iterator, buffer, bytes, flags), sim::Needs::nothing,
                          [&] { return sim::dump_log(iterator, buffer, bytes); });
}
}
