#pragma once

#include <vector>

#include "grids/grid.hpp"
#include "grids/partition.hpp"

namespace ocean {

/// Columns of one tile that fill a block of another's halo, or of its own. Boxes are in global indices, the target's
/// continued beyond the domain.
struct Transfer {
  int from = 0;  ///< an index into `Partition::tiles`, as is the next
  int to = 0;
  Box source;
  Box target;
  bool mirrored = false;  ///< across the fold: the source runs backwards in x and y, and vectors change sign
};

/// The transfers that start or end on `rank`, to give every node within `width` of a tile the value of its
/// `original_node`. Any two ranks list those that they share in the same order.
std::vector<Transfer> plan_transfers(const Grid& grid, const Partition& partition, int rank, Location at, int width);

}  // namespace ocean
