#pragma once

// Masks, as questions about a node on the level of a Point. Walls count as land, but immerse nothing.

#include "core/loops/point.hpp"
#include "grids/tile/geometry.hpp"

namespace ocean {

template <class Real>
class Land {
 public:
  OCEAN_INLINE explicit Land(const Geometry<Real>& geometry)
      : table_(geometry.first_levels), plane_(hoisting_barrier(geometry.strides.surface_plane)), nz_(geometry.nz) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE Integers<V> first_level(FirstLevel what, int node, const Point<V>& p) const {
    return load_integers<V>(table_ + (first_level_index(what, node) * plane_ + p.column));
  }

  /// Every cell that the node touches is wet. Velocities and fluxes are 0 at all other nodes, the edge nodes.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> wet(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::wet, node, p) <= p.k;
  }

  /// The lowest wet node of its column.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> on_floor(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::wet, node, p) == p.k;
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE bool at_top(const Point<V>& p) const {
    return p.k == nz_ - 1;
  }

  /// Memory holds the node's value. Elsewhere the value is 0, whatever memory holds.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> stored(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::stored, node, p) <= p.k;
  }

 private:
  const int* table_;
  int plane_;
  int nz_;
};

/// The lowest level on which some column of the block has `what`; nz if none has.
template <class Block, class Real>
OCEAN_INLINE int lowest_level(const Block& block, const Geometry<Real>& geometry, FirstLevel what, int node) {
  const Land<Real> land(geometry);
  return -block.largest(-geometry.nz, [&](const auto& p) { return -land.first_level(what, node, p); });
}

/// Half-open, and empty unless `begin < end`.
struct LevelRange {
  int begin, end;
};

/// Those of the block's piece on which some of its columns is wet.
template <class Block, class Real>
OCEAN_INLINE LevelRange wet_levels(const Block& block, const Geometry<Real>& geometry) {
  return {max(block.piece().begin(geometry.nz), lowest_level(block, geometry, FirstLevel::wet, cc)),
          block.piece().end(geometry.nz)};
}

}  // namespace ocean
