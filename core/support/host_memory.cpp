#include "core/support/host_memory.hpp"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <atomic>

#include "core/support/errno_keeper.hpp"

namespace cusleuth {
namespace {

constexpr std::uintptr_t page_bytes = 4096;

// The kernel copies the signal set in before it rejects the invalid request, so the error tells which it was.
// Unlike a pipe, this needs no descriptor.
bool page_is_readable(std::uintptr_t page) {
  constexpr long invalid_request = -1;
  constexpr std::size_t signal_set_bytes = 8;
  return page != 0 && syscall(SYS_rt_sigprocmask, invalid_request, page, nullptr, signal_set_bytes) != 0 &&
         errno == EINVAL;
}

// The bytes may be a sanitizer's red zone, which its memcpy would report.
[[gnu::no_sanitize("address", "thread")]] bool read_after_probing(std::uintptr_t address, void* into,
                                                                  std::size_t bytes) {
  if (address + bytes < address) return false;
  for (std::uintptr_t page = address & -page_bytes; page < address + bytes; page += page_bytes) {
    if (!page_is_readable(page)) return false;
  }
  const auto* from = reinterpret_cast<const volatile char*>(address);
  for (std::size_t i = 0; i < bytes; ++i) static_cast<char*>(into)[i] = from[i];
  return true;
}

}  // namespace

bool read_host(std::uintptr_t address, void* into, std::size_t bytes) {
  static std::atomic<bool> forbidden{false};
  const ErrnoKeeper keeper;
  if (!forbidden.load(std::memory_order_relaxed)) {
    const iovec local{into, bytes};
    const iovec remote{reinterpret_cast<void*>(address), bytes};
    const long copied = syscall(SYS_process_vm_readv, getpid(), &local, 1, &remote, 1, 0);
    if (copied == static_cast<long>(bytes)) return true;
    if (copied < 0 && errno != EFAULT) forbidden.store(true, std::memory_order_relaxed);
  }
  // Also for device-file mappings, which the program can read and process_vm_readv cannot.
  return read_after_probing(address, into, bytes);
}

bool host_can_write(std::uintptr_t address) {
  const ErrnoKeeper keeper;
  int nobody = 0;
  constexpr int add_zero = FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_LT, 0);
  return syscall(SYS_futex, &nobody, FUTEX_WAKE_OP_PRIVATE, 0, 0, address & -sizeof(int), add_zero) >= 0 ||
         errno != EFAULT;
}

bool is_mapped(std::uintptr_t address, std::uint64_t bytes) {
  const ErrnoKeeper keeper;
  constexpr std::uintptr_t address_space = std::uintptr_t{1} << 56;
  if (address >= address_space || bytes >= address_space) return false;
  return syscall(SYS_msync, address & -page_bytes, address % page_bytes + bytes, MS_ASYNC) == 0 || errno != ENOMEM;
}

}  // namespace cusleuth
