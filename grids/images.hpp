#pragma once

#include "grids/grid.hpp"

namespace ocean {

struct Original {
  Count i = 0;
  Count j = 0;
  bool mirrored = false;  ///< across the fold, where vectors change sign
};

/// How a grid's indices wrap round.
struct Wrapping {
  Count nx = 0;
  Count ny = 0;
  bool periodic_x = false;
  bool tripolar = false;
};

inline Wrapping wrapping_of(const Grid& grid) { return {grid.nx, grid.ny, grid.periodic_x, grid.tripolar.has_value()}; }

/// The node that (i, j) is an image of, through the periodic seam and the tripolar fold. Beyond a wall it stays put.
constexpr Original original_node(const Wrapping& grid, Location at, Count i, Count j) {
  const auto wrapped = [&](Count index) { return grid.periodic_x ? (index % grid.nx + grid.nx) % grid.nx : index; };
  i = wrapped(i);
  // The x face in the middle of the fold is a pole, and its own original.
  const bool east_half_of_fold = !at.y_face && j == grid.ny - 1 && i >= grid.nx / 2 + (at.x_face ? 1 : 0);
  if (!grid.tripolar || (j < grid.ny && !east_half_of_fold)) return {i, j, false};
  return {wrapped(grid.nx - i - (at.x_face ? 0 : 1)), 2 * grid.ny - j - (at.y_face ? 1 : 2), true};
}

inline Original original_node(const Grid& grid, Location at, Count i, Count j) {
  return original_node(wrapping_of(grid), at, i, j);
}

}  // namespace ocean
