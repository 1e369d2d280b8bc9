#pragma once

#include "grids/masks/land.hpp"
#include "grids/masks/mask_bits.hpp"

namespace ocean {

/// Where a column of nodes meets the floor.
template <class V>
struct BottomIndex {
  Integers<V> first_wet;
  Integers<V> first_active;

  [[nodiscard]] OCEAN_INLINE Mask<V> wet(int k) const { return first_wet <= k; }
  [[nodiscard]] OCEAN_INLINE Mask<V> active(int k) const { return first_active <= k; }

  /// As `MaskBits::order_limit`, for the face above level k of nz.
  [[nodiscard]] OCEAN_INLINE auto order_limit(int k, int nz) const {
    return [first = first_active, k, nz](int half_width) -> Mask<V> {
      return first <= (k + half_width < nz ? k + 1 - half_width : -1);
    };
  }
};

/// On a level that is wet everywhere.
template <class V>
struct AboveBottom : BottomIndex<V> {
  [[nodiscard]] static OCEAN_INLINE bool wet(int /*k*/) { return true; }
  [[nodiscard]] static OCEAN_INLINE bool active(int /*k*/) { return true; }
};

/// Far from the floor, and from the surface too.
struct FarFromBottom {
  [[nodiscard]] static OCEAN_INLINE bool wet(int /*k*/) { return true; }
  [[nodiscard]] static OCEAN_INLINE bool active(int /*k*/) { return true; }
  [[nodiscard]] static OCEAN_INLINE FullOrder order_limit(int /*k*/, int /*nz*/) { return {}; }
};

template <class Real, class V>
OCEAN_INLINE BottomIndex<V> bottom_index(const Geometry<Real>& geometry, Node node, const Point<V>& p) {
  const Land<Real> land(geometry);
  // A ghost behind a wall may lie among a block's own columns. Nothing is written there, so it can pass for wet.
  return {land.first_level(FirstLevel::stored, node, p), land.first_level(FirstLevel::active, node, p)};
}

}  // namespace ocean
