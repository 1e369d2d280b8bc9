#pragma once

// What follows from the state by one pass up each column.

#include <span>

#include "grids/tile/field_view.hpp"
#include "kernels/pressure.hpp"

namespace ocean {

template <class Real>
struct Velocities {
  FieldView<Real> along[2];
};

/// U or V [m2 s-1].
template <class Real>
void integrate_velocity(const Geometry<Real>& geometry, const FieldView<Real>& velocity, Real* transport);

/// w [m s-1] on the face above each cell, relative to the levels.
template <class Real>
void compute_vertical_velocity(const Geometry<Real>& geometry, const Velocities<Real>& velocities, Real* w);

/// Where `survey_state` keeps the largest values that it has seen.
enum Extreme {
  top_speed,      ///< [m s-1]
  crossing_rate,  ///< [s-1]
  non_finite,     ///< 1 if a value is not finite
  extreme_count
};

/// Raises `extremes`, in device memory, to the tile's.
template <class Real>
void survey_state(const Geometry<Real>& geometry, const Velocities<Real>& velocities, const Real* eta,
                  std::span<const Real* const> tracers, double* extremes);

/// Raises `frequency` [s-1], in device memory, to that of the tile's fastest inertia-gravity wave. Without buoyancy the
/// tracers are null.
template <class Real>
void survey_waves(const Geometry<Real>& geometry, const Buoyancy& seawater, const ActiveTracers<Real>& tracers,
                  double* frequency);

}  // namespace ocean
