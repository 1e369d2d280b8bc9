#pragma once

#include <span>

#include "grids/partition.hpp"

namespace ocean {

/// Sets the rank of each tile, so that a rank's tiles lie together and its wet cells exceed the mean by at most those
/// of one tile. No rank goes without while another has two. The tiles end up in order, row by row.
void deal(std::span<Tile> tiles, int ranks);

}  // namespace ocean
