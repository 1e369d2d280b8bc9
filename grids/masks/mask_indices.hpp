#pragma once

// Which masks a tile stores, and where.

#include "grids/node.hpp"

namespace ocean {

/// The level from which something holds in a column. The floor has no overhangs, so it then holds up to the surface.
enum class FirstLevel {
  wet,           ///< every cell that the node touches is wet
  active,        ///< some cell is
  not_immersed,  ///< some cell is wet, or all lie behind a wall
  stored,        ///< the node is wet, or is a velocity's ghost behind a wall
  surroundings   ///< by Surroundings, in place of a node
};
enum Surroundings {
  all_wet_nearby,  ///< within the halo's width, and no wall either
  some_wet_nearby,
};
constexpr int first_level_index(FirstLevel what, int node) { return static_cast<int>(what) * node_count + node; }
inline constexpr int first_level_count = first_level_index(FirstLevel::surroundings, 2);

/// The bits of the word that tells advection about the land around a cell, all in one load. The lowest hold the largest
/// half-width of each reconstruction, at `half_width_shift`.
enum MaskBit {
  cell_wet = 24,
  corner_wet,
  cell_beside_land,                 ///< a land cell lies to the west, east, south or north
  velocity_stored,                  ///< for X, and for Y in the next bit
  has_shear = velocity_stored + 2,  ///< likewise, at the corner: neither node of that velocity is immersed
};

/// Of three bits, with the largest half-width that touches only active nodes. The target lies between the cell's own
/// data point and the one before it, or for data at corners the one after it. For data at centres, 0 is 1 and beside
/// land.
constexpr int half_width_shift(Node data, Axis axis) { return 3 * (axis * node_count + data); }

}  // namespace ocean
