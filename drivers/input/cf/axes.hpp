#pragma once

#include <optional>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/calendar.hpp"

namespace ocean {

/// A place between two points of an axis: lower + weight * (upper - lower).
struct Bracket {
  std::size_t lower = 0;
  std::size_t upper = 0;
  double weight = 0;
};

/// One dimension of a variable in a file, put in rising order whatever order it is stored in.
struct FileAxis {
  std::size_t dimension = 0;   ///< its place among the variable's dimensions
  std::vector<double> points;  ///< degrees east or north, height [m], or instants [s]
  std::vector<Count> stored;   ///< each point's index in the file
  std::vector<double> edges;   ///< of the points' cells: the file's bounds, or else halfway between the points
  bool goes_round = false;     ///< longitudes that close the circle

  [[nodiscard]] std::size_t size() const { return points.size(); }
  /// Beyond either end it gives that end. A place within round-off of a point gives that point alone.
  [[nodiscard]] Bracket bracket(double place) const;
  /// The cell that holds a place, or the nearest.
  [[nodiscard]] std::size_t cell(double place) const;
  /// For longitudes: the equivalent that is within 180 degrees of the axis's middle.
  [[nodiscard]] double nearest_turn(double longitude) const;
};

struct TimeAxis : FileAxis {
  Calendar calendar = Calendar::standard;
  bool is_climatology = false;  ///< the file says that its year repeats
};

/// A depth or time with a single point counts as none.
struct FileAxes {
  FileAxis longitude;
  FileAxis latitude;
  std::optional<FileAxis> height;
  std::optional<TimeAxis> time;
};

/// Recognises the dimensions by their coordinates' units, standard names or names. Throws InputError for any other.
FileAxes read_axes(const netcdf::File& file, const netcdf::Variable& variable);

/// Whether two of its dimensions are a longitude and a latitude.
bool is_a_map(const netcdf::File& file, const netcdf::Variable& variable);
bool has_levels(const netcdf::File& file, const netcdf::Variable& variable);

}  // namespace ocean
