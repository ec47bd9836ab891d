#pragma once

// A thread's own stack may be nearly full.
namespace cusleuth {

void call_on_stack(void* top, void (*work)(void*), void* context);

// On a stack that is made for this one call.
void call_with_room(void (*work)(void*), void* context);

}  // namespace cusleuth
