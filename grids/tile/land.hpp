#pragma once

// Masks, as questions about a node on the level of a Point. Walls count as land, but bury nothing.

#include "core/loops/point.hpp"
#include "grids/tile/geometry.hpp"

namespace ocean {

template <class Real>
class Land {
 public:
  OCEAN_INLINE explicit Land(const Geometry<Real>& geometry) : table_(geometry.first_levels), nz_(geometry.nz) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE Whole<V> first_level(FirstLevel what, int node, const Point<V>& p) const {
    return entry(first_level_index(what, node), p);
  }

  /// Every cell that the node touches is wet. Velocities and fluxes are 0 at all other nodes, the edge nodes.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> open(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::open, node, p) <= p.k;
  }

  /// The node touches a cell behind a wall.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> on_wall(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::open, node, p) > nz_;
  }

  /// The lowest open node of its column.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> on_floor(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::open, node, p) == p.k;
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE bool at_top(const Point<V>& p) const {
    return p.k == nz_ - 1;
  }

  /// A difference is 0 unless this holds for both of its operands.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> unburied(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::unburied, node, p) <= p.k;
  }

  /// Memory holds the node's value. Elsewhere the value is 0, whatever memory holds.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> stored(Node node, const Point<V>& p) const {
    return first_level(FirstLevel::stored, node, p) <= p.k;
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> beside_land(const Point<V>& p) const {
    return first_level(FirstLevel::surroundings, no_land_beside, p) > p.k;
  }

  /// No dead node lies within `reach` of the target between `low` and the next node along A.
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE Mask<V> fits(Node data, const Point<V>& low, int reach) const {
    if constexpr (A == Z) {
      return first_level(FirstLevel::alive, data, low) <= (low.k + reach < nz_ ? low.k + 1 - reach : -1);
    } else {
      return entry(first_fit_index(data, A, reach), low) <= low.k;
    }
  }

 private:
  template <class V>
  [[nodiscard]] OCEAN_INLINE Whole<V> entry(int index, const Point<V>& p) const {
    return load_whole<V>(table_ + std::ptrdiff_t{index} * p.strides.surface_plane + p.column);
  }

  const int* table_;
  int nz_;
};

/// Land's answers where no stencil reaches land, a wall or the surface. They are constants, so the masks compile away.
struct OpenWater {
  // clang-format off
  template <class P> OCEAN_INLINE bool open(Node /*node*/, const P& /*p*/) const { return true; }
  template <class P> OCEAN_INLINE bool on_floor(Node /*node*/, const P& /*p*/) const { return false; }
  template <class P> OCEAN_INLINE bool at_top(const P& /*p*/) const { return false; }
  template <class P> OCEAN_INLINE bool unburied(Node /*node*/, const P& /*p*/) const { return true; }
  template <class P> OCEAN_INLINE bool stored(Node /*node*/, const P& /*p*/) const { return true; }
  template <class P> OCEAN_INLINE bool beside_land(const P& /*p*/) const { return false; }
  template <Axis, class P>
  OCEAN_INLINE std::true_type fits(Node /*data*/, const P& /*low*/, int /*reach*/) const { return {}; }
  // clang-format on
};

/// `Land::fits` for one reconstruction, as a function of the reach.
template <Axis A, class LandType, class V>
OCEAN_INLINE auto fits_along(const LandType& land, Node data, const Point<V>& low) {
  return [&land, data, low](int reach) OCEAN_LAMBDA { return land.template fits<A>(data, low, reach); };
}

/// The lowest level on which some column of the block has `what`; nz if none has.
template <class Block, class Real>
OCEAN_INLINE int lowest_level(const Block& block, const Geometry<Real>& geometry, FirstLevel what, int node) {
  const Land<Real> land(geometry);
  return -block.largest(-geometry.nz, [&](const auto& p) OCEAN_LAMBDA { return -land.first_level(what, node, p); });
}

/// Calls `level(k, land)` for each level from `first` up, with OpenWater as the land wherever that is true of the whole
/// block for stencils of this vertical reach.
template <class Block, class Real, class Body>
OCEAN_INLINE void climb_levels(const Block& block, const Geometry<Real>& geometry, int first, int reach,
                               const Body& level) {
  const Land<Real> land(geometry);
  if constexpr (Block::favours_straight_code) {
    const int all_wet = block.largest(
        0, [&](const auto& p) OCEAN_LAMBDA { return land.first_level(FirstLevel::surroundings, all_wet_nearby, p); });
    const int open_begin = all_wet + max(reach - 1, 1);
    for (int k = first; k < geometry.nz; ++k) {
      if (k == open_begin) {
        for (; k < geometry.nz - reach; ++k) level(k, OpenWater{});
      }
      level(k, land);
    }
  } else {
    for (int k = first; k < geometry.nz; ++k) level(k, land);
  }
}

}  // namespace ocean
