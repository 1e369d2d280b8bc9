#pragma once

#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/state/access.hpp"

namespace ocean {

template <class Real, class Body>
void for_each_in_box(const char* name, const Geometry<Real>& geometry, const Box& box, const Body& body) {
  const auto index = [](Count value) { return static_cast<int>(value); };
  for_each_node<Real>(name, geometry.strides,
                      {index(box.x.begin), index(box.x.end), index(box.y.begin), index(box.y.end)}, index(box.z.begin),
                      index(box.z.end), body);
}

/// The value that files hold for node (i, j, k) of the tile.
template <class Real>
OCEAN_INLINE Real stored_value(const Geometry<Real>& geometry, const StoredField<Real>& field, int i, int j, int k) {
  const Land<Real> land(geometry);
  if (field.layering == Layering::surface) {
    const auto p = Point<Real>::at(geometry.strides, i, j, geometry.nz - 1);
    return zero_unless(land.wet(field.node, p), field.on_surface()(p) + Real(0));
  }
  const int level = field.layering == Layering::top_faces ? k - 1 : k;
  return level < 0 ? 0
                   : value_at(FieldView<Real>{field.in_volume(), field.correction, field.node}, land,
                              Point<Real>::at(geometry.strides, i, j, level));
}

}  // namespace ocean
