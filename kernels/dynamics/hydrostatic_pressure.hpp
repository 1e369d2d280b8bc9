#pragma once

#include "grids/tile/geometry.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

/// Hydrostatic pressure over the reference density [m2 s-2]. Fixed levels store it, and levels that move store its
/// differences, since those then depend on the slope and the buoyancy too. Without buoyancy all are null.
template <class Real>
struct Pressure {
  View3D<Real, ccc> in_cells;
  Vector3D<Real> difference;  ///< behind less ahead of the low face of a cell, at constant height
};

/// Fills the wet cells of the extent. `difference` needs the tracers one column beyond it, to the west and south.
template <class Real>
void integrate_pressure(const Geometry<Real>& geometry, const Extent& extent, const Buoyancy& seawater,
                        const ActiveTracers<Real>& tracers, const Pressure<Real>& pressure);

}  // namespace ocean
