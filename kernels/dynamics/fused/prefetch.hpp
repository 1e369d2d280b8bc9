#pragma once

#include "core/loops/point.hpp"
#include "kernels/dynamics/stepping.hpp"

namespace ocean {

/// On a CPU, starts a later level of a field on its way to the L2 cache. Called amid the arithmetic, it lets memory
/// work meanwhile, which the loops that only load cannot.
template <class Field, class V>
OCEAN_INLINE void prefetch(const Field& field, const Point<V>& p) {
  if constexpr (is_simd<V>) prefetch_to_l2(field.data() + p.node);
}

/// All that stepping the level above p will need of a field, whose stencils have this vertical half-width and this
/// halo.
template <class Values, class Real, class V>
OCEAN_INLINE void prefetch_level_above(const Values& now, const SteppedField<Real>& field, const Point<V>& p, int nz,
                                       int half_width, int halo) {
  const auto above = [&](int levels) { return p.on_level(min(p.k + levels, nz - 1)); };
  prefetch(field.history, above(1));
  prefetch(field.next, above(1));
  prefetch(now, above(2 + half_width));
  prefetch(now, shifted<Y>(above(2), p.y < halo ? -halo : halo));
}

}  // namespace ocean
