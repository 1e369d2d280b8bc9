#pragma once

#include <vector>

#include "core/extent.hpp"
#include "grids/source.hpp"

namespace ocean {

/// An extent of a tile in global indices, on one level.
inline Box placed(const Extent& extent, const Box& tile_cells, Range levels = {0, 1}) {
  const Count i = tile_cells.x.begin;
  const Count j = tile_cells.y.begin;
  return {{i + extent.i_begin, i + extent.i_end}, {j + extent.j_begin, j + extent.j_end}, levels};
}

/// A source's values on a box that may reach beyond the domain. Across the periodic seam and the fold a node has its
/// original's value, negated on a face across the fold. Behind a wall it has that of the nearest node.
std::vector<double> sample_with_images(const Source& source, Count record, const Grid& grid, Location at,
                                       const Box& box);

}  // namespace ocean
