#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

/// The values of the two ActiveTracers.
template <class V>
struct Water {
  using Real = Scalar<V>;

  V temperature, salinity;

  static OCEAN_INLINE Water at(const ActiveTracers<Real>& tracers, const Point<V>& p) {
    return {tracers.temperature(p), tracers.salinity(p)};
  }

  /// The ghost above the surface, if this is the water of the top level.
  [[nodiscard]] OCEAN_INLINE Water ghost_above(const ActiveTracers<Real>& tracers, const Geometry<Real>& geometry,
                                               const Point<V>& p) const {
    return {top_ghost(tracers.temperature_top, geometry, cc, p, temperature),
            top_ghost(tracers.salinity_top, geometry, cc, p, salinity)};
  }
};

}  // namespace ocean
