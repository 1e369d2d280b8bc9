#pragma once

#include "kernels/diagnostics/measurement.hpp"
#include "kernels/state/stored_value.hpp"

namespace ocean {

/// A wet node at which something is measured. Without levels, p is on the top one.
template <class Real>
struct MeasuredNode {
  const Geometry<Real>& geometry;
  Point<Real> p;
  double share;  ///< of the column that counts
  Land<Real> land{geometry};
  Metrics<Real> metrics{geometry};

  /// [m2]
  [[nodiscard]] OCEAN_INLINE double area() const { return share * metrics.area(cc, p); }
  [[nodiscard]] OCEAN_INLINE int bottom() const { return land.first_level(FirstLevel::wet, cc, p); }

  /// Over the volume of the column.
  template <class F>
  [[nodiscard]] OCEAN_INLINE double integral(const F& per_volume) const {
    double sum = 0;
    for (int k = bottom(); k < geometry.nz; ++k) {
      sum += double{geometry.levels.thickness(cc, p.on_level(k)).dz} * per_volume(p.on_level(k));
    }
    return sum * area() * metrics.sigma(cc, p);
  }
};

template <class Real, class Formula>
struct Measure {
  Geometry<Real> geometry;
  Formula formula;
  Measurement where;

  OCEAN_INLINE void operator()(const Point<Real>& node) const {
    const Accumulation& into = where.into;
    double& sum = into.sums[where.box.offset(node.i, node.j, node.k)];
    const Point<Real> p = where.has_levels ? node : node.on_level(geometry.nz - 1);
    if (!Land<Real>(geometry).wet(where.node, p.on_level(min(p.k, geometry.nz - 1)))) {
      if (!into.adds) sum = into.land;
      return;
    }
    const double term = into.weight * formula(MeasuredNode<Real>{geometry, p, p.j == where.fold_row ? 0.5 : 1.0});
    sum = into.adds ? sum + term : term;
  }
};

/// Queues `formula(node)`, a double, on each MeasuredNode.
template <class Real, class Formula>
void measure_with(const Geometry<Real>& geometry, const Formula& formula, const Measurement& where) {
  for_each_in_box("diagnostic", geometry, where.box, Measure<Real, Formula>{geometry, formula, where});
}

}  // namespace ocean
