#pragma once

// What the lateral closures share: the size of the grid, and the slopes of isopycnals.

#include "core/loops/unrolled.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/closures/lateral.hpp"
#include "kernels/numerics/operators.hpp"
#include "kernels/numerics/sweep.hpp"
#include "kernels/options/closures.hpp"

namespace ocean {

/// Calls `launch` with two fields at a time, which then share the loads of the grid, and with the one left over.
template <class Field, class Launch>
void in_pairs(std::span<const Field> fields, const Launch& launch) {
  for (; fields.size() >= 2; fields = fields.subspan(2)) launch(fields[0], fields[1]);
  if (!fields.empty()) launch(fields[0]);
}

/// The harmonic mean of dx^2 and dy^2 [m2]. It is the one that decides what explicit mixing is stable.
template <class Real, class Table, class V>
OCEAN_INLINE V spacing_squared(const Metrics<Real, Table>& metrics, Node node, const Point<V>& p) {
  return Real(2) * reciprocal(square(metrics.template inverse_spacing<X>(node, p)) +
                              square(metrics.template inverse_spacing<Y>(node, p)));
}

template <class Real>
class GridScaling {
 public:
  explicit GridScaling(const Closures& closures)
      : per_spacing_(closures.reference_spacing > 0 ? Real(1 / closures.reference_spacing) : 0) {}

  /// The spacing over the reference spacing, or 1 if coefficients do not scale.
  template <class Table, class V>
  [[nodiscard]] OCEAN_INLINE V ratio(const Metrics<Real, Table>& metrics, Node node, const Point<V>& p) const {
    return per_spacing_ > 0 ? per_spacing_ * sqrt(spacing_squared(metrics, node, p)) : splat<V>(Real(1));
  }

 private:
  Real per_spacing_;
};

/// The slopes of isopycnals, and the taper of Gerdes et al. (1991), which is 0 where the water is not stable.
template <class V>
struct Slope {
  V along[2];
  V taper;
};

template <class Real>
class Isopycnals {
 public:
  Isopycnals(const IsopycnalMixing& mixing, const BuoyancyGradients<Real>& gradients)
      : gradients_(gradients), max_squared_(Real(mixing.max_slope * mixing.max_slope)) {}

  [[nodiscard]] OCEAN_INLINE const BuoyancyGradients<Real>& gradients() const { return gradients_; }

  template <class V>
  [[nodiscard]] OCEAN_INLINE Slope<V> on_top(const Point<V>& p) const {
    V means[2];
    for_both_axes([&](auto a) {
      const auto lateral = [&](const Point<V>& q) { return gradients_.lateral[a](q); };
      means[a] = Real(0.25) * (sum_to_center<a.value>(lateral, p) + sum_to_center<a.value>(lateral, next<Z>(p)));
    });
    return slope(means[X], means[Y], gradients_.vertical(p));
  }

  /// From the gradients of buoyancy along two horizontal directions, and N2.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Slope<V> slope(V along, V across, V vertical) const {
    constexpr Real least_n2 = 1e-20;  // keeps the square of a slope finite in Float32
    const V per_vertical = -reciprocal(max(vertical, least_n2));
    const V squared = square(along * per_vertical) + square(across * per_vertical);
    return {{along * per_vertical, across * per_vertical},
            zero_unless(vertical > 0, max_squared_ * reciprocal(max(squared, max_squared_)))};
  }

 private:
  BuoyancyGradients<Real> gradients_;
  Real max_squared_;
};

}  // namespace ocean
