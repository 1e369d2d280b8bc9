#pragma once

#include "grids/tile/geometry.hpp"
#include "kernels/diagnostics/accumulation.hpp"

namespace ocean {

/// Where on a tile something is measured, and where it goes. Nodes that touch land or a wall get `into.land`.
struct Measurement {
  Box box;  ///< in the tile's own indices
  Node node = cc;
  bool has_levels = false;
  Count fold_row = -1;  ///< if the tile has it; it counts half in integrals
  Accumulation into;
};

}  // namespace ocean
