#pragma once

#include <functional>
#include <vector>

#include "drivers/input/cf/map_series.hpp"
#include "drivers/input/regrid/file_grid.hpp"

namespace ocean {

/// Finds the cells that must become land so that the model's water joins only where a relief's does. A cell's sea is
/// the largest body of the relief's water in it. Where the seas of two wet neighbours do not meet within one cell of
/// the pair, land parts them, and the cell with the smaller sea becomes that land.
class Isthmuses {
 public:
  Isthmuses(const MapSeries& relief, SharedFileGrid file_grid, Grid grid);

  /// For a small box of columns, ordered (y, x). `depth_of` gives the depth [m] of those and of the columns around
  /// them, by their numbers, and 0 in land.
  [[nodiscard]] std::vector<bool> cells_to_close(const Box& box, const std::function<double(Count)>& depth_of);

 private:
  /// Whether the relief is deeper than a depth [m] all around a cell, if that can be told from so many of its points.
  [[nodiscard]] bool is_open_sea(const Box& cell, double depth, Count most_points);

  MapPlane plane_;
  FileAxes axes_;
  SharedFileGrid file_grid_;
  Grid grid_;
};

}  // namespace ocean
