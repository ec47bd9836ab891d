#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A CUDA kernel's pointer parameters as its source has them. Neither PTX nor the host's debug info keeps their names.
namespace cusleuth {

struct PointerParameter {
  std::string name;
  std::string declaration;  // such as "const float* values"
};

// The parameter at `index`, from 0, of the kernel whose definition starts last in the source. `count` is how many it
// must have, or 0 if that is not known. Nothing for another kernel, for a parameter that is no pointer, or where a
// macro may hide some.
std::optional<PointerParameter> pointer_parameter(std::string_view source, std::string_view kernel, std::size_t index,
                                                  std::size_t count);

// The size of what a type such as "double const*" points to. 0 unless that is one of the language's numbers.
std::uint64_t pointee_bytes(std::string_view type);

}  // namespace cusleuth
