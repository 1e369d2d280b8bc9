#pragma once

#include <optional>
#include <vector>

#include "grids/grid.hpp"

namespace ocean {

/// Each is empty for no limit, one value for the nearest cells, or two for the cells whose centres lie between them.
struct RegionLimits {
  std::vector<double> longitude;  ///< eastward from the first to the second [degrees]
  std::vector<double> latitude;
  std::vector<double> depth;  ///< [m], positive down
};

/// The cells within limits, or nothing if there are none. The x range may run past a periodic seam. On a tripolar grid
/// the sides follow grid lines: longitudes hold at the southern wall, and latitudes midway between the poles.
std::optional<Box> cells_within(const Grid& grid, const RegionLimits& limits);

/// Those cells' nodes, with the faces on both sides unless they go right round.
Box nodes_of(const Grid& grid, const Box& cells, Location at);

/// The coordinates that label the columns and rows, rising through the seam [degrees]. On a tripolar grid they are
/// those of the lines above.
double column_longitude(const Grid& grid, bool on_face, Count i);
double row_latitude(const Grid& grid, bool on_face, Count j);

}  // namespace ocean
