#pragma once

namespace ocean {

/// How a variable of a stream follows from a quantity on the grid.
enum class Reduction {
  none,
  total,        ///< summed over the region's columns
  overturning,  ///< summed along x, then up from the floor
  barotropic,   ///< summed north from the southern wall
  courant,      ///< from the model's health instead
};

}  // namespace ocean
