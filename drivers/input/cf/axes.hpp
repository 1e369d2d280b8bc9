#pragma once

#include <optional>

#include "drivers/input/cf/coordinates.hpp"
#include "drivers/input/cf/file_axis.hpp"
#include "drivers/input/cf/time_axis.hpp"

namespace ocean {

struct FileAxes {
  FileAxis longitude;  ///< on a curvilinear grid, these two only count its columns and rows
  FileAxis latitude;
  std::optional<PointPositions> curvilinear;
  std::optional<FileAxis> height;     ///< if it has several levels
  std::optional<double> lone_bottom;  ///< if it has a vertical axis with one level: the height [m] of that layer's base
  std::optional<TimeAxis> time;
};

/// Recognises the dimensions by their coordinates' units, standard names or names. Throws InputError for any other.
/// `grid_file` may hold the positions of a curvilinear grid.
FileAxes read_axes(const netcdf::Variable& variable, const std::optional<netcdf::File>& grid_file = std::nullopt);

}  // namespace ocean
