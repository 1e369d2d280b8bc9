#pragma once

#include "grids/grid.hpp"

namespace ocean {

/// Murray's (1996) grid, with the fold through the centres of the last row.
Position tripolar_position(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j);

/// The same for any point: `x` and `y` count cells from the grid's first corner.
Position tripolar_point(const Grid& grid, const NorthPoles& poles, double x, double y);

/// A horizontal unit vector.
struct Heading {
  double east = 1;
  double north = 0;
};

/// The way that any grid's x lines run at a node. Its y lines are a quarter turn to the left.
Heading x_heading(const Grid& grid, Location at, Count i, Count j);

Spacing tripolar_spacing(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j);

}  // namespace ocean
