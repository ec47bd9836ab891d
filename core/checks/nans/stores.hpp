#pragma once

#include <optional>
#include <vector>

#include "core/checks/twins/bad_access.hpp"
#include "core/operation/operation.hpp"
#include "core/rewriter/layout.hpp"

// What a twin's posts say of the NaNs and infinities that its launch has stored.
namespace cusleuth::nans {

// The first that has passed one outlet.
struct BadValue {
  const ptx::Outlet* outlet = nullptr;
  std::uint32_t notes = 0;  // a NonFinite
  BadAccess access;         // it has an array only if the value has reached one of the program's
  bool is_in_array = false;

  [[nodiscard]] bool has(std::uint32_t note) const { return (notes & note) != 0; }
  [[nodiscard]] bool is_nan() const { return has(ptx::NonFinite::is_nan); }

  // The first that has struck, unless several share its bit.
  [[nodiscard]] const ptx::Hazard* hazard() const;
  [[nodiscard]] bool has_hazard() const { return has((1U << ptx::NonFinite::hazard_bits) - 1); }
};

struct BadValues {
  std::vector<BadValue> made;        // from finite values, the earliest first
  std::optional<BadValue> stored;    // the first that has reached an array
  std::optional<BadValue> computed;  // a NaN there that was computed from a NaN or an infinity
};

BadValues bad_values_of(const TwinRun& run);

// The arrays that the launch has read, or else those that its pointers have been seen to stand for.
std::vector<Run> arrays_read_by(const Operation& launch);

}  // namespace cusleuth::nans
