#include "core/report/frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "core/base/paths.hpp"
#include "core/base/prefixes.hpp"

namespace cusleuth {
namespace {

constinit std::unordered_map<StackId, UserStack>* known = nullptr;

// Whether the frame lies between a call and the tracer's callback.
bool is_cudas_own(const Frame& frame) {
  if (is_cuda_itself(frame.owner)) return true;
  const std::string_view name = frame.function;
  const bool runtime_entry = name.size() > 4 && name.starts_with("cuda") && name[4] >= 'A' && name[4] <= 'Z' &&
                             !has_part(name, "(") && !has_part(name, "::");
  return frame.file.empty() && (runtime_entry || starts_with_any(name, {"libcudart_static_", "__cuda", "cudart::"}));
}

bool is_launch_stub(const Frame& frame) { return has_part(frame.function, "__device_stub_"); }

bool is_from_toolkit(const Frame& frame) {
  return is_launch_stub(frame) || has_part(frame.function, "__cudaLaunchKernel") ||
         has_part(frame.file, "/include/crt/") ||
         starts_with_any(base_name(frame.file),
                         {"cuda_runtime", "tmpxft_", "cublas_api.h", "cusleuth.h", "cusleuth.f90"}) ||
         (frame.file.empty() && has_part(frame.function, "cudaError cuda"));
}

// nvcc gives the host a function of the kernel's name, which only calls the stub.
bool is_kernels_shell(const Frame& frame, const Frame& callee) {
  std::string_view name = frame.function;
  name = name.substr(0, name.find_first_of("<(", name.starts_with('(') ? 1 : 0));
  name = name.substr(name.find_last_of(": ") + 1);
  return is_launch_stub(callee) && !name.empty() &&
         (has_part(callee.function, fmt::format("{}{}", name.size(), name)) ||
          has_part(callee.function, fmt::format("__wrapper__device_stub_{}", name)));
}

UserStack users_part_on_host(std::vector<Frame> frames) {
  frames.erase(frames.begin(), std::find_if_not(frames.begin(), frames.end(), is_cudas_own));
  std::size_t made_by_nvcc = 0;
  while (made_by_nvcc + 1 < frames.size() &&
         (is_from_toolkit(frames[made_by_nvcc]) ||
          (made_by_nvcc > 0 && is_kernels_shell(frames[made_by_nvcc], frames[made_by_nvcc - 1])))) {
    ++made_by_nvcc;
  }
  frames.erase(frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(made_by_nvcc));
  const auto own =
      std::ranges::find_if(frames, [](const Frame& frame) { return is_users(frame.owner) && !is_cudas_own(frame); });
  const std::size_t site = own == frames.end() ? 0 : own - frames.begin();
  return {std::move(frames), site, site};
}

// A kernel's frames follow straight on the directive's, with none of the runtime's between. Where a kernel has no line
// of the user's, that of its launch says more.
UserStack users_part_of(std::vector<Frame> frames) {
  const auto on_host = std::ranges::find_if_not(frames, &Frame::is_on_device);
  if (on_host == frames.begin()) return users_part_on_host(std::move(frames));
  UserStack stack = users_part_on_host({on_host, frames.end()});
  stack.frames.erase(stack.frames.begin(), stack.frames.begin() + static_cast<std::ptrdiff_t>(stack.host_site));
  stack.frames.insert(stack.frames.begin(), frames.begin(), on_host);
  stack.host_site = on_host - frames.begin();
  const auto own =
      std::find_if(frames.begin(), on_host, [](const Frame& frame) { return is_users(frame.owner) && frame.line > 0; });
  stack.site = own != on_host ? own - frames.begin() : stack.host_site < stack.frames.size() ? stack.host_site : 0;
  return stack;
}

}  // namespace

Owner UserStack::caller() const {
  const auto on_host = std::ranges::find_if_not(frames, &Frame::is_on_device);
  const auto first = std::ranges::find_if_not(on_host, frames.end(), passes_arguments_on, &Frame::owner);
  if (first == on_host) return first == frames.end() ? Owner::user : first->owner;
  // A wrapper that no code of the user's has called, as at exit, acts for itself.
  return first == frames.end() || first->owner == Owner::system ? Owner::gpu_library : first->owner;
}

Language UserStack::language() const {
  if (site_frame() != nullptr && site_frame()->language != Language::unknown) return site_frame()->language;
  const auto is_fortran = [](const Frame& frame) { return frame.language == Language::fortran; };
  return std::any_of(frames.begin(), frames.end(), is_fortran) ? Language::fortran : Language::unknown;
}

const UserStack& user_stack(StackId stack) {
  if (known == nullptr) known = new std::unordered_map<StackId, UserStack>;
  const auto entry = known->find(stack);
  return entry != known->end() ? entry->second : known->emplace(stack, users_part_of(frames_of(stack))).first->second;
}

void forget_old_stacks() {
  constexpr std::size_t most_kept = 256;
  if (known != nullptr && known->size() > most_kept) known->clear();
}

std::string position_of(const Frame& frame) {
  if (frame.file.empty() && frame.is_on_device) return "an unknown line";
  if (frame.file.empty()) return fmt::format("{}+{:#x}", base_name(frame.object), frame.object_offset);
  return fmt::format("{}:{}", base_name(frame.file), frame.line);
}

std::string where(const Frame& frame) {
  if (frame.function.empty()) return position_of(frame);
  return fmt::format("{} in {}{}", position_of(frame), frame.function, frame.is_on_device ? ", on the GPU" : "");
}

std::string where(const UserStack& stack) {
  return stack.site_frame() == nullptr ? "an unknown place" : where(*stack.site_frame());
}

std::string where(StackId stack) { return where(user_stack(stack)); }

}  // namespace cusleuth
