#pragma once

#include "grids/horizontal/metrics.hpp"
#include "kernels/dynamics/momentum.hpp"

namespace ocean {

template <int Order>
struct FluxForm;
struct VectorInvariant;
template <int VorticityOrder, int Order>
struct WenoVectorInvariant;

/// The forms are instantiated in momentum/, a few to a file, so that they compile in parallel.
template <class Form, class Real>
void launch_momentum(const MomentumStep<Real>& step);

/// The step's 2-D results from `applied` and `next`, with the bits that a kernel which marches up whole columns gives.
template <class Real>
void integrate_pieces(const MomentumStep<Real>& step);

/// Adds a level to the two integrals over a column of velocity nodes.
template <class V>
struct DepthIntegrals {
  V forcing, velocity;

  template <class Real>
  OCEAN_INLINE void add(Real dz, V applied_tendency, V next) {
    forcing = fma(dz, applied_tendency, forcing);
    velocity = fma(dz, next, velocity);
  }

  template <class Real>
  OCEAN_INLINE void store(const MomentumStep<Real>& step, Axis a, const Point<V>& p) const {
    step.barotropic_forcing[a].set(p, forcing * Metrics<Real>(step.geometry).sigma(face_node(a), p));
    step.next_integral[a].set(p, velocity);
  }
};

}  // namespace ocean
