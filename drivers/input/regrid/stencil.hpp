#pragma once

#include <functional>
#include <vector>

#include "drivers/input/cf/map_series.hpp"
#include "drivers/input/regrid/file_grid.hpp"

namespace ocean {

/// Which points of a map give a column of the model its value.
struct Stencil {
  /// Appends them, with weights that sum to 1. Several threads may call it at once.
  std::function<void(Location at, Count i, Count j, std::vector<Tap>& taps)> add_taps;
  /// The column is a gap if the points that have values weigh less than this.
  double least_weight = 0;
};

Stencil bilinear_stencil(const SharedFileGrid& file_grid, const Grid& grid);
/// The mean over each cell, which keeps a flux's integral. From a curvilinear map it is a mean of points.
Stencil conservative_stencil(const SharedSeries& series, const SharedFileGrid& file_grid, const Grid& grid);
/// For a map whose points are the nodes themselves.
Stencil identity_stencil();

/// Whether a map's points are the centres of the grid's cells.
bool is_on_grid(const FileAxes& axes, const Grid& grid);

/// Throws InputError unless a longitude-latitude map reaches to within one of its own cells of the grid's sides. Maps
/// that end within 20 degrees of a pole count as reaching it. Of a curvilinear map, it tries points inside the grid.
void require_cover(const MapVariable& map, const FileGrid& file_grid, const Grid& grid);

/// A lattice with `per_side` points along each side of a cell: two for each of the file's cells, within limits.
Count points_per_side(const FileGrid& file_grid, const Grid& grid, Count most);
Box lattice_in(const Box& cells, Count per_side);
Position lattice_position(const Grid& grid, Count x, Count y, Count per_side);

}  // namespace ocean
