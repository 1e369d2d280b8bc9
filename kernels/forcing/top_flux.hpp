#pragma once

#include "grids/tile/geometry.hpp"

namespace ocean {

template <class Real>
struct SurfaceRestoring {
  Real velocity = 0;          ///< [m s-1]
  View2D<const Real> target;  ///< null for no restoring
};

/// The parts of a tracer's upward flux through the top [c m s-1].
template <class Real>
struct TopFlux {
  View3D<const Real, ccc> tracer;
  View2D<const Real> prescribed;  ///< may be null
  SurfaceRestoring<Real> restoring;
  /// [m s-1]; may be null. Advection brings this water in with the top level's value, which the flux takes back.
  View2D<const Real> fresh_water;
  View2D<Real, ccc> sum;  ///< as far as the 3-D halo reaches
};

template <class Real>
void sum_top_flux(const Geometry<Real>& geometry, const TopFlux<Real>& flux);

}  // namespace ocean
