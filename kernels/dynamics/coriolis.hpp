#pragma once

// The Coriolis force, and the means of the other velocity that it shares with the vorticity flux.

#include "kernels/dynamics/flow.hpp"

namespace ocean {

/// The sign of the Coriolis and vorticity terms: +v in the equation for u, and -u in that for v.
template <Axis A, class V>
OCEAN_INLINE V turned(V value) {
  return A == X ? value : -value;
}

/// The other velocity around a node of the velocity along A: its sums at the two corners, each weighted by a length.
template <class V>
struct Crossflow {
  V low, high;

  template <Axis A, class F>
  static OCEAN_INLINE Crossflow of(const F& weighted, const Point<V>& p) {
    return {sum_to_face<A>(weighted, p), sum_to_face<A>(weighted, next<across(A)>(p))};
  }

  /// The mean of the four, with a factor at each corner, in one of the two forms of Sadourny (1975).
  [[nodiscard]] OCEAN_INLINE V mean(V at_low, V at_high, Conserving conserving) const {
    using Real = Scalar<V>;
    if (conserving == Conserving::energy) return Real(0.25) * fma(at_low, low, at_high * high);
    return Real(0.125) * (at_low + at_high) * (low + high);
  }
};

/// The other velocity, weighted by its spacing along A.
template <Axis A, class FlowType, class V>
OCEAN_INLINE Crossflow<V> crossflow(const FlowType& flow, const Point<V>& p) {
  constexpr Axis other = across(A);
  return Crossflow<V>::template of<A>(
      [&](const Point<V>& q) {
        return flow.metrics.template spacing<A>(face_node(other), q) * flow.template velocity<other>(q);
      },
      p);
}

/// The other velocity at a node of the velocity along A [m s-1].
template <Axis A, class FlowType, class V>
OCEAN_INLINE V cross_velocity(const FlowType& flow, const Point<V>& p, const FaceMetrics<V>& face) {
  const Crossflow<V> sums = crossflow<A>(flow, p);
  return (sums.low + sums.high) * (Scalar<V>(0.25) * face.inverse_spacing);
}

/// f v for u, and -f u for v [m s-2].
template <Axis A, class FlowType, class V>
OCEAN_INLINE V coriolis_force(const FlowType& flow, const Point<V>& p, const FaceMetrics<V>& face) {
  const auto transport = [&](const Point<V>& q) { return flow.template transport<across(A)>(q); };
  const Crossflow<V> sums = Crossflow<V>::template of<A>(transport, p);
  return turned<A>(sums.mean(face.coriolis[0], face.coriolis[1], flow.step.coriolis)) * face.coriolis_scale;
}

}  // namespace ocean
