#pragma once

#include <array>
#include <optional>
#include <string>

// Which of a job's processes this is.
namespace cusleuth {

struct Rank {
  int number = 0;
  std::optional<int> of;         // the world's size, where the launcher tells it
  std::optional<int> on_node{};  // how many ranks this node has
  std::array<char, 96> job{};    // the launcher's name for the job; may be empty
};

// From the launcher's variables, as they were when this was first asked: MPI_Init sets some of them for itself.
const std::optional<Rank>& own_rank();

std::string host_name();

}  // namespace cusleuth
