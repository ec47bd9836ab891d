#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <utility>

namespace sim {

// Address space that costs nothing until it is touched. Ends the process when the system refuses it.
char* reserve_addresses(size_t bytes, int protection);

// Below this size, discard_pages() costs more than it saves.
constexpr size_t worth_discarding = size_t{1} << 20;

// Zeroes reserved memory. Its whole pages go back to the system, so this is quick for any size.
void discard_pages(char* start, size_t bytes);

// Hands out parts of an address range, best fit first, so that a freed address soon comes back.
class Arena {
 public:
  Arena(char* start, size_t bytes) { add_hole(start, bytes); }

  // Null when no hole is large enough.
  char* take(size_t bytes);
  void give_back(char* start, size_t bytes);

 private:
  void add_hole(char* start, size_t bytes);
  void remove_hole(char* start, size_t bytes);

  std::map<char*, size_t> holes_by_address_;
  std::set<std::pair<size_t, char*>> holes_by_size_;
};

}  // namespace sim
