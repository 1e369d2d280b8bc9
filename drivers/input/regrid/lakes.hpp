#pragma once

#include <vector>

#include "grids/grid.hpp"

namespace ocean {

/// Of the wet columns, numbered j nx + i, those in the `count` bodies of water with the most columns.
/// Water connects through the sides of cells, the periodic seam and the fold, but not through corners.
std::vector<bool> largest_basins(const Grid& grid, const std::vector<bool>& wet, int count);

}  // namespace ocean
