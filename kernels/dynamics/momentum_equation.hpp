#pragma once

// The horizontal momentum equation, for the component along A [m s-2]:
//
//   du/dt = Coriolis force - advection + pressure gradient force + closures and forcing
//
// A Form in advection/ splits the advection into
//
//   gradient_terms   those of the velocities alone: the kinetic energy's gradient, or the sphere's curvature
//   flux_terms       those of quantities that the nodes share: the fluxes of vorticity or of momentum, and w
//
// The sum is in two parts, because a fused kernel overwrites a level's velocities before the flux terms are found.

#include "kernels/dynamics/coriolis.hpp"
#include "kernels/dynamics/pressure_gradient.hpp"

namespace ocean {

template <Axis A, class Form, class FlowType, class V, class Masks>
OCEAN_INLINE V coriolis_and_gradient_terms(const FlowType& flow, const Point<V>& p, const Masks& masks,
                                           const FaceMetrics<V>& face) {
  return coriolis_force<A>(flow, p, face) - Form::template gradient_terms<A>(flow, p, masks, face);
}

template <Axis A, class Form, class FlowType, class V, class Masks, class Cross>
OCEAN_INLINE V momentum_tendency(const FlowType& flow, const Point<V>& p, const Masks& masks,
                                 const NodeValues<V, Cross>& node, V coriolis_and_gradient,
                                 const PressurePair<V>& pressure, V closures_and_forcing) {
  const V flux_terms = Form::template flux_terms<A>(flow, p, masks, node);
  return (pressure_gradient_force(pressure, node.face.inverse_spacing) + closures_and_forcing) +
         (coriolis_and_gradient - flux_terms);
}

}  // namespace ocean
