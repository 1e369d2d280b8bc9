#pragma once

// Lateral friction as the gradient of a divergence less the curl of a vorticity, each times a viscosity.

#include "grids/tile/geometry.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {

/// A viscosity of d^2 times this rate [s-1], for a spacing d, takes a quarter of the finest ripple in a step of dt [s].
/// Viscosities that grow with the flow are capped at it.
template <class Real>
OCEAN_INLINE Real fastest_friction(Real dt) {
  return Real(1.0 / 32) * reciprocal(dt);
}

/// The cell's net lateral outflow for each metre of thickness at rest [m2 s-1].
template <class GridMetrics, class Planes, class V>
OCEAN_INLINE V lateral_outflow(const GridMetrics& m, const Planes& velocity, const Point<V>& p) {
  const auto along_x = [&](const Point<V>& q) { return m.template area_per_dz<X>(q) * velocity[X](q); };
  const auto along_y = [&](const Point<V>& q) { return m.template area_per_dz<Y>(q) * velocity[Y](q); };
  return diff_to_center<X>(along_x, p) + diff_to_center<Y>(along_y, p);
}

/// Whether the corner p touches a cell behind a wall.
template <class V>
OCEAN_INLINE Mask<V> corner_on_wall(const Extent& domain, const Point<V>& p) {
  const Integers<V> i = lane_numbers<V>() + p.i;
  const Integers<V> j = Integers<V>{} + p.j;
  return i <= domain.i_begin || i >= domain.i_end || j <= domain.j_begin || j >= domain.j_end;
}

/// The acceleration along A [m s-2], from sigma nu times the divergence at centres and the vorticity at corners.
template <Axis A, class GridMetrics, class AtCenters, class AtCorners, class V>
OCEAN_INLINE V lateral_friction(const GridMetrics& m, const AtCenters& nu_divergence, const AtCorners& nu_vorticity,
                                const Point<V>& p) {
  constexpr Axis other = across(A);
  const auto normal = [&](const Point<V>& q) { return m.template spacing<other>(cc, q) * nu_divergence(q); };
  const auto tangential = [&](const Point<V>& q) { return m.template spacing<A>(ff, q) * nu_vorticity(q); };
  const V curl = diff_to_center<other>(tangential, p);
  return (diff_to_face<A>(normal, p) + (A == X ? -curl : curl)) * m.inverse_area_sigma(face_node(A), p);
}

}  // namespace ocean
