#pragma once

#include "core/loops/point.hpp"
#include "kernels/dynamics/stepping.hpp"

namespace ocean {

/// A field's next value is start + dt * rate.
template <class V>
struct Advance {
  V start;
  V rate;
};

/// Blends the tendency with what the field's history held, and renews the history.
template <class Real, class V>
OCEAN_INLINE Advance<V> advance(const Stepping<Real>& stepping, View3D<Real> history, const Point<V>& p, V now,
                                V tendency, V in_history) {
  const bool restarts = stepping.kind == StageKind::later_runge_kutta;
  history.set(restarts ? p.unstored() : p, select(stepping.kind == StageKind::adams_bashforth, tendency, now));
  return {select(restarts, in_history, now), fma(stepping.weight, tendency, stepping.history_weight * in_history)};
}

}  // namespace ocean
