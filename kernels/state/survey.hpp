#pragma once

// The extremes of the state that bound the time step, or show that a run has failed.

#include <span>

#include "grids/tile/field_view.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

/// Where `survey_state` keeps the largest values that it has seen.
enum Extreme {
  top_speed,      ///< [m s-1]
  crossing_rate,  ///< [s-1]
  non_finite,     ///< 1 if a value is not finite
  extreme_count
};

/// Raises `extremes`, in device memory, to the tile's.
template <class Real>
void survey_state(const Geometry<Real>& geometry, const Velocity<Real>& velocity, View2D<const Real, ccc> eta,
                  std::span<const View3D<const Real>> tracers, double* extremes);

/// Raises `frequency` [s-1], in device memory, to that of the tile's fastest inertia-gravity wave. Without buoyancy the
/// tracers are null.
template <class Real>
void survey_waves(const Geometry<Real>& geometry, const Buoyancy& seawater, const ActiveTracers<Real>& tracers,
                  double* frequency);

}  // namespace ocean
