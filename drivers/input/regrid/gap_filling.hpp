#pragma once

#include <functional>
#include <unordered_map>

#include "grids/grid.hpp"

namespace ocean {

struct Filling {
  double value = 0;  ///< NaN if there is none to be had
  Count origin = 0;  ///< the nearest column with a value of its own
};

/// By the column's number, j nx + i.
using Fillings = std::unordered_map<Count, Filling>;

/// Adds the whole gap around a column on one level: the wet columns without a value that are joined to it through their
/// sides. Values spread in from the gap's rim, a column at a time, each the mean of the neighbours that have one. The
/// result is the same from whichever of its columns a gap is entered.
void fill_gap(const Grid& grid, Count column, const std::function<bool(Count)>& is_wet,
              const std::function<double(Count)>& value_at, Fillings& fillings);

}  // namespace ocean
