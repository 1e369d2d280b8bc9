#pragma once

#include "grids/boundaries/condition.hpp"
#include "grids/tile/geometry.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// The tracers that buoyancy depends on, and their conditions at the top. With buoyancy as the tracer, both are b.
template <class Real>
struct ActiveTracers {
  const Real* values[2] = {};
  Condition<Real> top[2];
};

/// Hydrostatic pressure over the reference density [m2 s-2], in wet cells. `buoyancy` is also written if not null.
template <class Real>
void integrate_pressure(const Geometry<Real>& geometry, const Extent& extent, const Buoyancy& seawater,
                        const ActiveTracers<Real>& tracers, Real* pressure, Real* buoyancy);

}  // namespace ocean
