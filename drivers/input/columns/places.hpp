#pragma once

#include <array>
#include <optional>

#include "grids/grid.hpp"

/// Between places on the globe and the columns of the model's grid.
namespace ocean {

/// `x` and `y` count cells from the grid's first corner, and may lie beyond the domain.
struct GridPoint {
  double x = 0;
  double y = 0;
};

Position position_at(const Grid& grid, GridPoint point);
/// The inverse. Of a longitude's equivalents it takes the nearest to the middle of the grid.
GridPoint grid_point(const Grid& grid, Position place);

/// The number, j nx + i, of a cell's original across the seam and the fold. Empty beyond a wall.
std::optional<Count> column_number(const Grid& grid, Count i, Count j);
/// Those of the columns that share a side with a column.
std::array<std::optional<Count>, 4> side_neighbours(const Grid& grid, Count column);

inline Position centre_of(const Grid& grid, Count column) {
  return grid.position(ccc, column % grid.nx, column / grid.nx);
}

}  // namespace ocean
