#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/numerics/operators.hpp"
#include "kernels/numerics/sides.hpp"

namespace ocean {

/// Continuity: what a cell does not lose sideways, or keep by growing under z-star, it passes upward. The result is the
/// vertical transport [m3 s-1], the area times w, through the cell's top.
///
/// `lateral_outflow` and `growth()` times `dz` are in m3 s-1.
template <class V, class Real, class Growth>
OCEAN_INLINE V transport_through_top(V through_bottom, Real dz, V lateral_outflow, bool levels_move,
                                     const Growth& growth) {
  if (levels_move) lateral_outflow += growth();
  return -Product<Real, V>{dz, lateral_outflow} + through_bottom;
}

/// A cell's net outflow along one axis [m3 s-1], from the areas of its two faces over dz [m] and the velocities there.
template <class Real, class V>
OCEAN_INLINE V outflow_along(Real dz, V low_area, V low_velocity, V high_area, V high_velocity) {
  return dz * fma(high_area, high_velocity, -(low_area * low_velocity));
}

/// What is the same on all levels of a column's four sides, for loops that must not load it again.
template <class V>
struct ColumnSides {
  Quartet<V> area_per_dz, correction;
  Quartet<Integers<V>> first_stored;

  template <class Real>
  static OCEAN_INLINE ColumnSides of(const Geometry<Real>& geometry, const Velocity<Real>& velocity,
                                     const Point<V>& p) {
    const Metrics<Real> metrics(geometry);
    const Land<Real> land(geometry);
    return {on_sides(p, [&](int, auto a, const Point<V>& q) { return metrics.template area_per_dz<a.value>(q); }),
            on_sides(p, [&](int, Axis a, const Point<V>& q) { return velocity.correction[a](q); }),
            on_sides(p, [&](int, Axis a, const Point<V>& q) {
              return land.first_level(FirstLevel::stored, face_node(a), q);
            })};
  }

  template <class Real>
  static OCEAN_INLINE Quartet<V> load(const Velocity<Real>& velocity, const Point<V>& p) {
    return on_sides(p, [&](int, Axis a, const Point<V>& q) { return velocity.uncorrected[a](q); });
  }

  /// From what `load` gave on level k.
  [[nodiscard]] OCEAN_INLINE V velocity(int side, const Quartet<V>& loaded, int k) const {
    return Velocity<Scalar<V>>::corrected(first_stored.at[side] <= k, loaded.at[side], correction.at[side]);
  }
};

/// The velocities on a cell's sides [m s-1], and the vertical transport through its top.
template <class V>
struct CellFlow {
  V west, east, south, north, vertical_transport;

  template <class Real>
  static OCEAN_INLINE CellFlow at(const Geometry<Real>& geometry, const Velocity<Real>& velocity, const Point<V>& p,
                                  V through_bottom) {
    const Land<Real> land(geometry);
    const Metrics<Real> m(geometry);
    CellFlow f{velocity_at(velocity, X, land, p), velocity_at(velocity, X, land, next<X>(p)),
               velocity_at(velocity, Y, land, p), velocity_at(velocity, Y, land, next<Y>(p)), V{}};
    const V outflow = (m.template area_per_dz<X>(next<X>(p)) * f.east - m.template area_per_dz<X>(p) * f.west) +
                      (m.template area_per_dz<Y>(next<Y>(p)) * f.north - m.template area_per_dz<Y>(p) * f.south);
    f.vertical_transport =
        transport_through_top(through_bottom, geometry.levels.thickness(cc, p).dz, outflow, m.levels_move(),
                              [&] { return zero_unless(land.wet(cc, p), m.area_sigma_rate(p)); });
    return f;
  }
};

/// The net outflow [m3 s-1] of a column, for barotropic transports [m2 s-1].
template <class Real, class Transport, class V>
OCEAN_INLINE V barotropic_outflow(const Metrics<Real>& metrics, const Transport& transport, const Point<V>& p) {
  const auto flux_x = [&](const Point<V>& q) { return metrics.template spacing<Y>(fc, q) * transport.x(q); };
  const auto flux_y = [&](const Point<V>& q) { return metrics.template spacing<X>(cf, q) * transport.y(q); };
  return diff_to_center<X>(flux_x, p) + diff_to_center<Y>(flux_y, p);
}

}  // namespace ocean
