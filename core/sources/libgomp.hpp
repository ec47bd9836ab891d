#pragma once

#include "core/operation/operation.hpp"

// Translates libgomp's entries for directives, and the routines of OpenACC and OpenMP, into neutral terms.
namespace cusleuth {

// Sets the directive, and adds an access for each clause that names memory. Under if(.false.) there are none.
void translate_clauses(Operation& operation);

// After the call: the addresses that use_device clauses have got.
void translate_device_addresses(Operation& operation);

// Sets the stream and the waits, from the async, wait, nowait and depend clauses.
void translate_queues(Operation& operation);

// How many words a compute construct's call has, with those of its tags.
int words_of_construct(const Call& call);

// After the call: the order that a routine's result shows.
void translate_answer(Operation& operation);

}  // namespace cusleuth
