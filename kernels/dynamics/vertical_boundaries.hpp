#pragma once

#include "grids/masks/bottom_index.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/dynamics/stepping.hpp"

namespace ocean {

/// Adds the fluxes through the surface and the floor, such as wind stress and drag, to `tendency` [q s-1]. On the top
/// level it also sets the ghost of the column's line, which by default repeats that level.
template <class Real, class Line, class V>
OCEAN_INLINE void apply_vertical_conditions(const SteppedField<Real>& field, const Geometry<Real>& geometry, Node node,
                                            const BottomIndex<V>& bottom, Point<V> p, Line& line, V& tendency) {
  const bool at_top = p.k == geometry.nz - 1;
  const bool has_bottom_flux = field.bottom_flux && any(bottom.first_wet == p.k);
  if (!has_bottom_flux && !(at_top && field.top.values)) return;

  p.column = hoisting_barrier(p.column);
  const V per_thickness =
      geometry.levels.thickness(node, p).inverse_dz * Metrics<Real>(geometry).inverse_sigma(node, p);
  if (at_top) line.set_above(top_ghost(field.top, geometry, node, p, line(0)));
  if (at_top && field.top.has_flux()) tendency -= field.top.values(p) * per_thickness;
  if (has_bottom_flux) {
    tendency = select(bottom.first_wet == p.k, tendency + field.bottom_flux(p) * per_thickness, tendency);
  }
}

template <class... Others>
OCEAN_INLINE void apply_vertical_conditions(const auto& /*field*/, const auto& /*geometry*/, Node /*node*/,
                                            FarFromBottom /*bottom*/, const Others&... /*others*/) {}

}  // namespace ocean
