#pragma once

#include "grids/grid.hpp"

namespace ocean {

/// Murray's (1996) grid, with the fold through the centres of the last row.
Position tripolar_position(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j);

/// The two copies of a node at the fold get the same bits.
Spacing tripolar_spacing(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j);

}  // namespace ocean
