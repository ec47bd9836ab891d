#include <string_view>

#include "core/base/signal_safe_section.hpp"
#include "core/symbols/stack/capture.hpp"
#include "core/symbols/stack/code_location.hpp"

namespace cusleuth {
namespace {

// glibc's inner functions have no names, but those that call them do.
bool is_in_allocator(const CodeLocation& location) {
  if (location.owner() == Owner::heap_allocator) return true;
  if (!location.is_in_glibc()) return false;
  const std::string_view name = exported_name_at(location.instruction);
  return name.ends_with("alloc") || name.ends_with("free") || name.ends_with("memalign") || name.starts_with("malloc_");
}

}  // namespace

bool signal_interrupted_malloc() {
  if (!cusleuth_deferred_signals.has_taken_any) return false;
  bool is_interrupted = false;
  for (const LocationId id : locations_of(capture_stack(nullptr))) {
    is_interrupted |= locations[id].interrupted;
    if (is_interrupted && is_in_allocator(locations[id])) return true;
  }
  return false;
}

}  // namespace cusleuth
