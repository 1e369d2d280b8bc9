#pragma once

#include <vector>

#include "core/parallel/communicator.hpp"
#include "drivers/input/cf/map_series.hpp"
#include "drivers/input/regrid/file_grid.hpp"
#include "grids/source.hpp"

/// The height of the sea floor, from maps.
namespace ocean {

/// The mean over each cell, where missing values count as 0. It is exact from one latitude-longitude grid to another,
/// and otherwise the mean of up to 16 x 16 points. Checkpoints without a bottom rely on these very bits.
SharedSource mean_relief(const SharedSeries& relief, const SharedFileGrid& file_grid, const Grid& grid);

/// Collective. The base of the deepest level at which a field has a value. Where that is its last level, the grid's own
/// floor.
SharedSource bottom_from_mask(const MapSeries& field, const SharedFileGrid& file_grid, const Grid& grid,
                              const Communicator& world);

/// A relief on part of the lattice that has `per_side` points along each side of a cell. Missing values count as 0.
std::vector<double> heights_on_lattice(const FileGrid& file_grid, MapPlane& plane, const Grid& grid, const Box& points,
                                       Count per_side);

struct Hypsometry {
  struct Part {
    double points = 0;
    double mean = 0;  ///< of the magnitudes [m]
  };
  Part positive;
  Part negative;
};

/// From a few of its rows.
Hypsometry sample_hypsometry(const MapSeries& relief);

}  // namespace ocean
