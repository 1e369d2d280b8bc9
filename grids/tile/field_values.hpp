#pragma once

#include "grids/boundaries/condition.hpp"
#include "grids/tile/field_view.hpp"
#include "grids/tile/land.hpp"
#include "grids/tile/metrics.hpp"

namespace ocean {

/// The velocity along A, given what memory holds at p.
template <Axis A, class Real, class V>
OCEAN_INLINE V corrected(const FieldView<Real>& velocity, const Land<Real>& land, const Point<V>& p, V in_memory) {
  return zero_unless(land.stored(face_node(A), p), in_memory + p.read_2d(velocity.correction));
}

template <Axis A, class Real, class V>
OCEAN_INLINE V velocity_at(const FieldView<Real>& velocity, const Land<Real>& land, const Point<V>& p) {
  return corrected<A>(velocity, land, p, p.read(velocity.values));
}

/// Of any field. It is +0 in land, on coasts and on walls.
template <class Real, class V>
OCEAN_INLINE V value_at(const FieldView<Real>& field, const Land<Real>& land, const Point<V>& p) {
  const V correction = field.correction != nullptr ? p.read_2d(field.correction) : V{};
  return zero_unless(land.stored(field.node, p), p.read_mutable(field.values) + correction);
}

/// The ghost above the top level, whose value is `inside`.
template <class Real, class V>
OCEAN_INLINE V top_ghost(const Condition<Real>& top, const Geometry<Real>& geometry, Node node, const Point<V>& p,
                         V inside) {
  if (!top.sets_ghost()) return inside;
  const V distance = geometry.levels[geometry.nz].dz_face * Metrics<Real>(geometry).stretch(node, p);
  return top.ghost(inside, p.read_2d(top.values), distance);
}

/// The same below the grid's lowest level.
template <class Real, class V>
OCEAN_INLINE V bottom_ghost(const Condition<Real>& bottom, const Geometry<Real>& geometry, Node node, const Point<V>& p,
                            V inside) {
  if (!bottom.sets_ghost()) return inside;
  const V distance = -geometry.levels[0].dz_face * Metrics<Real>(geometry).stretch(node, p);
  return bottom.ghost(inside, p.read_2d(bottom.values), distance);
}

}  // namespace ocean
