#pragma once

#include <vector>

#include "drivers/input/coasts/wet_mask.hpp"

namespace ocean {

struct Lake {
  Count columns = 0;
  double area = 0;  ///< [m2], roughly
  Position middle;  ///< of its longest stretch of water along a row
};

/// Turns all but the `kept` bodies of water with the most columns to land, and returns those others, largest first.
/// Water connects through the sides of cells, the periodic seam and the fold, but not through corners. It works on
/// whole stretches of a row, so its cost follows the length of the coasts.
std::vector<Lake> drain_lakes(const Grid& grid, WetMask& wet, Count kept);

}  // namespace ocean
