#pragma once

#include "grids/boundaries/condition.hpp"
#include "grids/horizontal/metrics.hpp"
#include "grids/masks/land.hpp"
#include "grids/tile/field_view.hpp"

namespace ocean {

/// The component along a horizontal axis. It is +0 in land, on coasts and on walls.
template <class Real, class V>
OCEAN_INLINE V velocity_at(const Velocity<Real>& velocity, Axis axis, const Land<Real>& land, const Point<V>& p) {
  return velocity.corrected(land.stored(face_node(axis), p), velocity.uncorrected[axis](p),
                            velocity.correction[axis](p));
}

/// The same for any field, which the kernel may also write.
template <class Real, class V>
OCEAN_INLINE V value_at(const FieldView<Real>& field, const Land<Real>& land, const Point<V>& p) {
  return Velocity<Real>::corrected(land.stored(field.node, p), field.values.fetch(p), field.correction.or_zero(p));
}

/// The ghost above p, which is on the top level and has the value `inside`.
template <class Real, class V>
OCEAN_INLINE V top_ghost(const Condition<Real>& top, const Geometry<Real>& geometry, Node node, const Point<V>& p,
                         V inside) {
  if (!top.sets_ghost()) return inside;
  const V distance = geometry.levels.distance_above(node, p).dz * Metrics<Real>(geometry).sigma(node, p);
  return top.ghost(inside, top.values(p), distance);
}

/// The ghost below p, which is on the grid's lowest level.
template <class Real, class V>
OCEAN_INLINE V bottom_ghost(const Condition<Real>& bottom, const Geometry<Real>& geometry, Node node, const Point<V>& p,
                            V inside) {
  if (!bottom.sets_ghost()) return inside;
  const V distance = -geometry.levels.distance_below(node, p).dz * Metrics<Real>(geometry).sigma(node, p);
  return bottom.ghost(inside, bottom.values(p), distance);
}

}  // namespace ocean
