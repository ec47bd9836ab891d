#pragma once

#include <string>
#include <vector>

#include "core/symbols/stack/symbols.hpp"

// Which of a stack's frames are the user's. For the cold path.
namespace cusleuth {

struct UserStack {
  std::vector<Frame> frames;  // any inside a kernel, and then from the caller of the CUDA function outwards
  std::size_t site = 0;       // the innermost frame that is neither a vendor's nor made by nvcc
  std::size_t host_site = 0;  // the same among the host's frames

  [[nodiscard]] const Frame* site_frame() const { return site < frames.size() ? &frames[site] : nullptr; }

  // Whose call it is. A wrapper's call is its caller's.
  [[nodiscard]] Owner caller() const;
  [[nodiscard]] bool starts_in_vendor_code() const { return is_vendor(caller()); }
  [[nodiscard]] Language language() const;
};

// The reference holds until this thread leaves the cold path.
const UserStack& user_stack(StackId stack);

// Bounds the cache behind user_stack. It is for the start of the cold path, when no reference is held.
void forget_old_stacks();

// "file:line", or "object+offset" without debug info.
std::string position_of(const Frame& frame);

// "file:line in procedure", and ", on the GPU" for a place in a kernel.
std::string where(const Frame& frame);
std::string where(const UserStack& stack);
std::string where(StackId stack);

}  // namespace cusleuth
