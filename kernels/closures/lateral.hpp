#pragma once

// The explicit closures. They read the ghosts behind walls.

#include <span>

#include "grids/boundaries/condition.hpp"
#include "grids/tile/field_view.hpp"
#include "kernels/options/closures.hpp"
#include "kernels/seawater/stratification.hpp"

namespace ocean {

template <class Real>
struct MixedTracer {
  View3D<const Real, ccc> now;
  Tendency<Real> tendency;
};

template <class Real>
struct ViscousFlow {
  Velocity<Real> velocity;
  Tendency<Real> tendency[2];
  bool grips_wall[side_count] = {};  ///< by Side: the velocity along it has a value or gradient condition
  Real dt = 0;                       ///< [s]; viscosities that grow with the flow are capped at what is stable for it
};

/// Laplacian and biharmonic viscosity, Smagorinsky's included.
template <class Real>
void apply_lateral_viscosity(const Geometry<Real>& geometry, const Closures& closures, const ViscousFlow<Real>& flow);

/// Laplacian and biharmonic diffusion, in one pass for each pair of tracers.
template <class Real>
void apply_lateral_diffusion(const Geometry<Real>& geometry, const Closures& closures,
                             std::span<const MixedTracer<Real>> tracers);

/// Likewise, the explicit part of Gent-McWilliams and Redi mixing.
template <class Real>
void apply_isopycnal_diffusion(const Geometry<Real>& geometry, const Closures& closures,
                               const BuoyancyGradients<Real>& gradients, std::span<const MixedTracer<Real>> tracers);

}  // namespace ocean
