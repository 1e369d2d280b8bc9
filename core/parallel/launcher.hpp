#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace ocean {

/// What started this process, as its environment tells.
struct Launcher {
  std::string name;
  int rank = 0;
  int node_rank = 0;  ///< the rank, if it does not say
  int size = 0;       ///< 0 if it does not say
};

/// Empty for a process started by hand or straight from a batch script.
std::optional<Launcher> find_launcher();

/// The last words of processes that MPI does not join, and that may all have the same to say. The first on each node
/// prints them. The others pause, since a launcher may end them all as soon as one exits.
void print_once_a_node(std::FILE* stream, const std::string& text);

}  // namespace ocean
