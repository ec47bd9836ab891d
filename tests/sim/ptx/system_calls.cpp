// The functions that the driver gives to kernels.
#include <cstdio>
#include <cstring>

#include "ptx/thread.hpp"

namespace sim::ptx {
namespace {

std::string string_at(Thread& thread, std::uint64_t address) {
  std::string text;
  for (const char* letter; (letter = thread.reach(Space::generic, address++, 1)) && *letter;) text += *letter;
  return text;
}

// Like a GPU's, it gives the number of arguments.
int print(Thread& thread, const std::string& format, std::uint64_t arguments) {
  int count = 0;
  const auto take = [&]<class Value>(Value value) {
    arguments = aligned(arguments, sizeof value) + sizeof value;
    const char* bytes = thread.reach(Space::generic, arguments - sizeof value, sizeof value);
    if (bytes) std::memcpy(&value, bytes, sizeof value);
    ++count;
    return value;
  };
  for (size_t start = 0, end = 0; start < format.size(); start = end + 1) {
    end = format[start] == '%' ? std::min(format.find_first_of("%cdiouxXpeEfgGaAs", start + 1), format.size()) : start;
    const std::string part = format.substr(start, end + 1 - start);
    if (end == start || part.back() == '%') {
      std::putchar(part.back());
    } else if (part.back() == 's') {
      std::printf(part.c_str(), string_at(thread, take(std::uint64_t{})).c_str());
    } else if (std::strchr("eEfgGaA", part.back())) {
      std::printf(part.c_str(), take(0.0));
    } else if (part.find_first_of("lzp") != part.npos) {
      std::printf(part.c_str(), take(std::uint64_t{}));
    } else {
      std::printf(part.c_str(), take(0));
    }
  }
  return count;
}

void fail_assertion(Thread& thread, std::span<const std::uint64_t> arguments) {
  const auto place = [&](unsigned first) {
    return std::to_string(thread.special(first)) + "," + std::to_string(thread.special(first + 1)) + "," +
           std::to_string(thread.special(first + 2));
  };
  std::fprintf(stderr, "%s:%u: %s: block: [%s], thread: [%s] Assertion `%s` failed.\n",
               string_at(thread, arguments[1]).c_str(), static_cast<unsigned>(arguments[2]),
               string_at(thread, arguments[3]).c_str(), place(ctaid).c_str(), place(tid).c_str(),
               string_at(thread, arguments[0]).c_str());
  thread.block().fault = Fault::assertion;
}

}  // namespace

std::uint64_t system_call(Thread& thread, std::string_view name, std::span<const std::uint64_t> arguments) {
  const Device& device = thread.block().grid.device;
  if (name == "vprintf") return print(thread, string_at(thread, arguments[0]), arguments[1]);
  if (name == "malloc") return reinterpret_cast<std::uint64_t>(device.allocate(arguments[0]));
  if (name == "free") {
    device.release(reinterpret_cast<void*>(arguments[0]));
  } else {
    fail_assertion(thread, arguments);
  }
  return 0;
}

}  // namespace sim::ptx
