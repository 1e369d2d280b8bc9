#pragma once

#include "kernels/dynamics/hydrostatic_pressure.hpp"
#include "kernels/dynamics/stepping.hpp"
#include "kernels/options/schemes.hpp"

namespace ocean {

template <class Real>
struct MomentumStep {
  Geometry<Real> geometry;
  MomentumScheme scheme;
  Conserving coriolis = Conserving::enstrophy;
  Stepping<Real> stepping;
  Velocity<Real> velocity;
  SteppedField<Real> stepped[2];
  Pressure<Real> pressure;

  // Results.
  Vector2D<Real> barotropic_forcing;  ///< depth integral of the applied tendency [m2 s-2]
  Vector2D<Real> next_integral;       ///< of `next`, over the levels at rest [m2 s-1]
};

/// Steps the equation of momentum_equation.hpp in one pass: `next` becomes the velocity before its barotropic
/// correction.
template <class Real>
void step_momentum(const MomentumStep<Real>& step);

constexpr int momentum_halo(const MomentumScheme& scheme) {
  return half_width_of(scheme.form == MomentumForm::flux ? scheme.order : scheme.vorticity_order);
}

}  // namespace ocean
