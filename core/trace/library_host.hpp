#pragma once

#include "core/trace/host.hpp"

namespace cusleuth {

// The host that feeds callbacks to the same checks and ledger as the hooks.
TracerHost& tracer_host();

}  // namespace cusleuth
