#pragma once

#include <array>
#include <span>

#include "grids/boundaries/condition.hpp"
#include "grids/tile/field_view.hpp"

namespace ocean {

/// Whether the field is centred across this wall, and the wall lies within `margin` of the tile.
template <class Real>
bool meets_wall(const Geometry<Real>& geometry, Node node, Side side, int margin) {
  const Extent& d = geometry.domain;
  const Extent near = geometry.cells.grown(margin);
  if (node == face_node(normal_of(side))) return false;
  return std::array{d.i_begin >= near.i_begin, d.i_end <= near.i_end, d.j_begin >= near.j_begin,
                    d.j_end <= near.j_end}[static_cast<std::size_t>(side)];
}

/// The row or column of nodes just inside a wall, along the tile and `margin` beyond its ends.
template <class Real>
Extent beside_wall(const Geometry<Real>& geometry, Side side, int margin) {
  const Extent& d = geometry.domain;
  const Extent along = geometry.cells.grown(margin);
  if (normal_of(side) == X) {
    const int i = is_high(side) ? d.i_end - 1 : d.i_begin;
    return {i, i + 1, along.j_begin, along.j_end};
  }
  const int j = is_high(side) ? d.j_end - 1 : d.j_begin;
  return {along.i_begin, along.i_end, j, j + 1};
}

/// Sets the one layer of ghosts behind each wall that lies in the tile's halo. `conditions` is indexed by Side.
template <class Real>
void fill_wall_ghosts(const Geometry<Real>& geometry, const FieldView<Real>& field, View3D<Real> values,
                      std::span<const Condition<Real>, side_count> conditions);

/// Adds the tendency from a flux through a wall of this tile.
template <class Real>
void add_wall_flux(const Geometry<Real>& geometry, Node node, Side side, const Condition<Real>& flux,
                   View3D<Real> tendency);

}  // namespace ocean
