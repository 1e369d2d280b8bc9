#pragma once

#include <functional>

#include "grids/source.hpp"
#include "grids/tripolar.hpp"

namespace ocean {

/// One of the two parts of a horizontal vector.
struct VectorPart {
  SharedSource source;  ///< null for 0
  /// The way in which it is positive at a node. Several threads may call it at once.
  std::function<Heading(const Grid&, Location, Count i, Count j)> heading;
};

VectorPart eastward(SharedSource source);
VectorPart northward(SharedSource source);
/// For a part that already follows the model's X or Y lines.
VectorPart along_lines(Axis axis, SharedSource source);

/// The vector's component along the model's X or Y lines.
SharedSource along_grid_line(Axis axis, const VectorPart& first, const VectorPart& second);

}  // namespace ocean
