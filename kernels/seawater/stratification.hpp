#pragma once

#include "grids/tile/geometry.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

/// The gradients of buoyancy at constant depth [s-2]. These fields hold 0 on every face that is not wet.
template <class Real>
struct BuoyancyGradients {
  View3D<Real, ccf> vertical;  ///< N2
  Vector3D<Real> lateral;
};

/// 2-D results of `compute_stratification`. Either may be null.
template <class Real>
struct BoundaryStratification {
  View2D<Real, ccc> surface_flux;  ///< of buoyancy, from the tracers' top fluxes [m2 s-3], positive upward
  View2D<Real, ccc> on_bottom;     ///< N2 on the grid's bottom face, from the ghosts of these conditions
  Condition<Real> temperature_bottom, salinity_bottom;
};

/// N2 in the tile's own columns.
template <class Real>
void compute_stratification(const Geometry<Real>& geometry, const Buoyancy& seawater,
                            const ActiveTracers<Real>& tracers, View3D<Real, ccf> vertical,
                            const BoundaryStratification<Real>& boundaries);

/// On the faces of the tile's cells, and of the cells beside them.
template <class Real>
void compute_lateral_gradients(const Geometry<Real>& geometry, const Buoyancy& seawater,
                               const ActiveTracers<Real>& tracers, const BuoyancyGradients<Real>& gradients);

}  // namespace ocean
