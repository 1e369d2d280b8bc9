#pragma once

// Backward-Euler diffusion in a column: h(k) (q(k) - q*(k)) = E(k) (q(k+1) - q(k)) - E(k-1) (q(k) - q(k-1)), where h is
// a thickness [m] and E = dt kappa / dz [m] belongs to the face above a cell.
//
// This is the Thomas algorithm, written as two passes of weighted means. Nothing cancels, so even in Float32 a uniform
// column keeps its bits and no new extreme appears.

#include "core/loops/lanes.hpp"

namespace ocean {

template <class V>
struct Eliminated {
  V from_below;  ///< on the way up, the weight of the mean of the cells below
  V from_above;  ///< on the way down, the weight of the solution in the cell above
};

/// `held` is the thickness [m] with which the water below acts on this cell, and becomes that for the next.
template <class V>
OCEAN_INLINE Eliminated<V> eliminate(V& held, V thickness, V exchange, Mask<V> wet) {
  const V gathered = thickness + held;
  const Eliminated<V> weights{held * reciprocal(gathered),
                              zero_unless(wet, exchange * reciprocal(gathered + exchange))};
  held = zero_unless(wet, weights.from_above * gathered);
  return weights;
}

/// Moves `own` towards `other`. It is 0 in land, so that it can be carried into the first wet cell.
template <class V>
OCEAN_INLINE V weighted_mean(V own, V other, V weight, Mask<V> wet) {
  return zero_unless(wet, fma(weight, other - own, own));
}

}  // namespace ocean
