#pragma once

#include "core/checks/nans/calls.hpp"
#include "core/checks/nans/stores.hpp"
#include "core/checks/nans/uploads.hpp"

// The words of first-nan. For the cold path.
namespace cusleuth::nans {

// The place where the value was made: that of its store, or else of the operation.
StackId stack_of_making(const TwinRun& run, const BadValue& made);

// `stored` is where it has ended up, if that is known.
Finding made_in_kernel(const TwinRun& run, const BadValue& made, const BadValue* stored);
Finding made_by_call(const SpoiltCall& call);

// For a NaN that was only computed from another. One of the last two then says where that came from.
Finding computed_in_kernel(const TwinRun& run, const BadValue& stored);
Finding computed_by_call(const SpoiltCall& call);
void blame_upload(Finding& finding, const Uploaded& upload, Uploads::Value value, std::uint32_t bytes);
void blame_scalar(Finding& finding, const std::string& scalar, const char* value);

}  // namespace cusleuth::nans
