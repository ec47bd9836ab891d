#pragma once

#include "core/operation/operation.hpp"

// Follows the launches that --deep=kernels checks, and shows each to the checks again when it is over.
namespace cusleuth {

void start_completions();

// For each operation, once it has returned.
void record_twins(const Operation& operation);

// The first looks only now and then, for a program that seldom waits.
void complete_old_launches();
void complete_launches();

// The last chance for a context that is about to go.
void complete_context(Word context);

}  // namespace cusleuth
