#pragma once

// Which metrics a tile stores, and where.

#include "grids/node.hpp"

namespace ocean {

enum class Metric {
  dx,
  dy,
  area,
  inverse_dx,
  inverse_dy,
  inverse_area,
  coriolis,  ///< f [s-1]
  // The rest follow the surface.
  sigma,               ///< a layer's thickness over its thickness at rest
  area_per_dz,         ///< at fc and cf, the face's area over its thickness at rest [m]
  inverse_area_sigma,  ///< 1 / (area * sigma) [m-2]; not at ff
  // These two are not in the stack, but fields of their own.
  surface,
  area_sigma_rate,
};
inline constexpr int metric_count = static_cast<int>(Metric::surface) * node_count;
constexpr bool follows_surface(Metric metric) { return metric >= Metric::sigma; }
constexpr int metric_index(Metric metric, Node node) { return static_cast<int>(metric) * node_count + node; }

/// The Coriolis parameter [s-1].
struct Rotation {
  double uniform = 0;
  double at_pole = 0;  ///< of the part that goes with the sine of the latitude

  [[nodiscard]] constexpr double f(double sine_of_latitude) const { return uniform + at_pole * sine_of_latitude; }
};

/// On a latitude-longitude grid at rest, a row has these: four for its centres, four for its southern faces, and f.
inline constexpr int row_metric_count = 9;
constexpr int row_metric_index(Metric metric, Node node) {
  if (metric == Metric::coriolis) return 8;
  const int quantity = metric == Metric::dx ? 0 : metric == Metric::inverse_dx ? 1 : metric == Metric::area ? 2 : 3;
  return quantity + (location_of(node).y_face ? 4 : 0);
}

}  // namespace ocean
