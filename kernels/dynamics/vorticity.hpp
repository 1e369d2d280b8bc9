#pragma once

#include "grids/node.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {

/// How the difference of two products is rounded. Only the separate one gives negated bits in a mirror.
enum class Rounding { separate, fused };

/// Relative vorticity [s-1] at the corner p: the circulation around it over its area. `velocity(axis, q)` is a
/// component, and `has_shear(axis)` says whether that component varies across the corner, which at a free-slip coast it
/// does not.
template <Rounding R = Rounding::separate, class GridMetrics, class Components, class V, class HasShear>
OCEAN_INLINE V relative_vorticity(const GridMetrics& metrics, const Components& velocity, const Point<V>& p,
                                  const HasShear& has_shear) {
  const auto circulation = [&](auto axis) {
    constexpr Axis A = decltype(axis)::value;
    const auto along = [&](const Point<V>& q) {
      return Product<V>{metrics.template spacing<A>(face_node(A), q), velocity(A, q)};
    };
    const V behind = along(previous<across(A)>(p)).rounded();
    return zero_unless(has_shear(A), R == Rounding::fused ? along(p) + -behind : along(p).rounded() - behind);
  };
  return (circulation(std::integral_constant<Axis, Y>{}) - circulation(std::integral_constant<Axis, X>{})) *
         metrics.inverse_area(ff, p);
}

/// The same where the caller masks the corner.
template <class GridMetrics, class Components, class V>
OCEAN_INLINE V relative_vorticity(const GridMetrics& metrics, const Components& velocity, const Point<V>& p) {
  return relative_vorticity(metrics, velocity, p, [](Axis /*axis*/) { return true; });
}

}  // namespace ocean
