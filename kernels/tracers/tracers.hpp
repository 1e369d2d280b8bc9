#pragma once

#include <span>

#include "kernels/options/schemes.hpp"
#include "kernels/stepping.hpp"

namespace ocean {

/// The flow that carries tracers: the velocity at the start of the stage, shifted in each column so that it moves as
/// much water as the substeps did.
template <class Real>
struct CarryingFlow {
  FieldView<Real> velocity[2];
  const Real* shift[2] = {};  ///< 2-D [m s-1]

  // 2-D, and z-star only.
  const Real* swelling = nullptr;     ///< area times the rate of change of the stretch [m2 s-1]
  const Real* start_ratio = nullptr;  ///< the stretch at the start of the step, over the new one
  const Real* stage_ratio = nullptr;  ///< the stretch at the start of the stage, over the new one
};

template <class Real>
struct TracerStep {
  Geometry<Real> geometry;
  TracerScheme scheme;
  Stepping<Real> stepping;
  CarryingFlow<Real> flow;
};

/// Advection and the time step, in one pass for each tracer or pair of tracers.
template <class Real>
void step_tracers(const TracerStep<Real>& step, std::span<const SteppedField<Real>> tracers);

/// One order's kernels. They are instantiated in orders/, so that they compile in parallel.
template <int Order, class Real>
void launch_tracers(const TracerStep<Real>& step, std::span<const SteppedField<Real>> tracers);

}  // namespace ocean
