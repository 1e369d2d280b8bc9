#pragma once

#include "core/loops/point.hpp"
#include "grids/masks/mask_indices.hpp"

namespace ocean {

/// What lies around a cell on its level.
template <class V>
struct MaskBits {
  Integers<V> word;

  [[nodiscard]] OCEAN_INLINE Mask<V> has(int bit) const { return (word & (1 << bit)) != 0; }

  /// A function of a stencil's half-width, which is true where a reconstruction along A from data at this node touches
  /// only active nodes. Elsewhere its order must be reduced.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE auto order_limit(Node data) const {
    const int shift = half_width_shift(data, A);
    return [field = word & (7 << shift), shift](int half_width) -> Mask<V> { return field >= (half_width << shift); };
  }

  /// Either cell at the low A-face has land beside it. For Z, this cell has.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Mask<V> beside_land() const {
    if constexpr (A == Z) {
      return has(cell_beside_land);
    } else {
      return (word & (7 << half_width_shift(cc, A))) == 0;
    }
  }
};

/// An order limit that never binds.
struct FullOrder {
  OCEAN_INLINE std::true_type operator()(int /*half_width*/) const { return {}; }
};

/// MaskBits where no stencil reaches land.
struct AllWet {
  [[nodiscard]] static OCEAN_INLINE bool has(int /*bit*/) { return true; }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE FullOrder order_limit(Node /*data*/) const {
    return {};
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE bool beside_land() const {
    return false;
  }
};

}  // namespace ocean
