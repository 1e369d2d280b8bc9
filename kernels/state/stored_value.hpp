#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/state/access.hpp"

namespace ocean {

/// The value that files hold for node (i, j, k) of the tile.
template <class Real>
OCEAN_INLINE Real stored_value(const Geometry<Real>& geometry, const StoredField<Real>& field, int i, int j, int k) {
  const Land<Real> land(geometry);
  if (field.layering == Layering::surface) {
    const auto p = Point<Real>::at(geometry.strides, i, j, geometry.nz - 1);
    return zero_unless(land.open(field.view.node, p), p.read_2d(field.view.values) + Real(0));
  }
  const int level = field.layering == Layering::top_faces ? k - 1 : k;
  return level < 0 ? 0 : value_at(field.view, land, Point<Real>::at(geometry.strides, i, j, level));
}

}  // namespace ocean
