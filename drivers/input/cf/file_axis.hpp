#pragma once

#include <cstdint>
#include <vector>

#include "core/box.hpp"

namespace ocean {

/// A place between two points of an axis: lower + weight * (upper - lower).
struct Bracket {
  std::uint32_t lower = 0;
  std::uint32_t upper = 0;
  double weight = 0;
};

/// One dimension of a variable in a file, put in rising order whatever order it is stored in.
struct FileAxis {
  std::size_t dimension = 0;   ///< its place among the variable's dimensions
  std::vector<double> points;  ///< degrees east or north, height [m], or instants [s]
  std::vector<Count> stored;   ///< each point's index in the file
  std::vector<double> edges;   ///< of the points' cells: the file's bounds, or else halfway between the points
  std::vector<double> bounds;  ///< of longitudes and latitudes: two for each point, if the file gives them
  bool goes_round = false;     ///< longitudes that close the circle

  [[nodiscard]] std::size_t size() const { return points.size(); }
  [[nodiscard]] double mean_spacing() const { return (edges.back() - edges.front()) / static_cast<double>(size()); }
  /// To a hundredth of the spacing.
  [[nodiscard]] bool is_even() const;
  /// Beyond either end it gives that end. A place within round-off of a point gives that point alone.
  [[nodiscard]] Bracket bracket(double place) const;
  /// The cell that holds a place, or the nearest.
  [[nodiscard]] std::size_t cell(double place) const;
  /// For longitudes: the equivalent that is within 180 degrees of the axis's middle.
  [[nodiscard]] double nearest_turn(double longitude) const;
};

}  // namespace ocean
