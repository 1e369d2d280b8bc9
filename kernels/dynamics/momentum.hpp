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

  // Null unless `may_cut_levels`; the levels are then never cut into pieces.
  Vector3D<Real> applied;                      ///< room for the applied tendency
  View3D<const Real, ccf> vertical_transport;  ///< from `compute_vertical_transport`
};

/// Whether a tile has so few columns that `step_momentum` may gain by cutting their levels into pieces.
bool may_cut_levels(const Extent& cells);

/// The area times w [m3 s-1] in the wet cells of a tile and its halo, which a piece starts from. It has the bits that
/// `step_momentum` finds as it marches up whole columns.
template <class Real>
void compute_vertical_transport(const Geometry<Real>& geometry, const Velocity<Real>& velocity,
                                View3D<Real, ccf> transport);

/// Steps the equation of momentum_equation.hpp in one pass: `next` becomes the velocity before its barotropic
/// correction.
template <class Real>
void step_momentum(const MomentumStep<Real>& step);

constexpr int momentum_halo(const MomentumScheme& scheme) {
  return half_width_of(scheme.form == MomentumForm::flux ? scheme.order : scheme.vorticity_order);
}

}  // namespace ocean
