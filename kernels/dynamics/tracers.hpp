#pragma once

#include <span>

#include "kernels/dynamics/stepping.hpp"
#include "kernels/options/schemes.hpp"

namespace ocean {

/// The flow that advects tracers: the velocity at the start of the stage, corrected in each column so that it moves as
/// much water as the substeps did.
template <class Real>
struct TransportVelocity {
  Velocity<Real> velocity;
  Vector2D<const Real> correction;  ///< [m s-1]

  // Null without z-star.
  View2D<const Real, ccc> area_sigma_rate;  ///< the area times d(sigma)/dt over the stage [m2 s-1]
  View2D<const Real, ccc> start_ratio;      ///< sigma at the start of the step, over the new sigma
  View2D<const Real, ccc> stage_ratio;      ///< sigma at the start of the stage, over the new sigma
};

template <class Real>
struct TracerStep {
  Geometry<Real> geometry;
  TracerScheme scheme;
  Stepping<Real> stepping;
  TransportVelocity<Real> flow;
};

template <class Real>
struct SteppedTracer : SteppedField<Real> {
  View3D<const Real, ccc> now;
};

/// Steps the equation of tracer_equation.hpp, in one pass for each tracer or pair of tracers.
template <class Real>
void step_tracers(const TracerStep<Real>& step, std::span<const SteppedTracer<Real>> tracers);

/// One order's kernels. They are instantiated in fused/tracers/, so that they compile in parallel.
template <int Order, class Real>
void launch_tracers(const TracerStep<Real>& step, std::span<const SteppedTracer<Real>> tracers);

}  // namespace ocean
