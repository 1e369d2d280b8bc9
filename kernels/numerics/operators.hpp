#pragma once

// Differences and means on the C grid, for any callable of a Point. Face p is the low face of cell p.

#include "core/loops/point.hpp"

namespace ocean {

/// a * b, not yet rounded. Added to a value it is one fused multiply-add, so an equation can read as a sum of terms and
/// still say where it rounds.
template <class A, class B = A>
struct Product {
  A a;
  B b;

  [[nodiscard]] OCEAN_INLINE auto rounded() const { return a * b; }
  OCEAN_INLINE Product operator-() const { return {-a, b}; }

  template <class V>
  OCEAN_INLINE V operator+(V other) const {
    return fma(a, b, other);
  }
};

template <Axis A, class F, class V>
OCEAN_INLINE V diff_to_center(const F& at_faces, const Point<V>& p) {
  return at_faces(next<A>(p)) - at_faces(p);
}

template <Axis A, class F, class V>
OCEAN_INLINE V diff_to_face(const F& at_centers, const Point<V>& p) {
  return at_centers(p) - at_centers(previous<A>(p));
}

template <Axis A, class F, class V>
OCEAN_INLINE V sum_to_center(const F& at_faces, const Point<V>& p) {
  return at_faces(next<A>(p)) + at_faces(p);
}

template <Axis A, class F, class V>
OCEAN_INLINE V sum_to_face(const F& at_centers, const Point<V>& p) {
  return at_centers(p) + at_centers(previous<A>(p));
}

template <Axis A, class F, class V>
OCEAN_INLINE V mean_to_center(const F& at_faces, const Point<V>& p) {
  return Scalar<V>(0.5) * sum_to_center<A>(at_faces, p);
}

template <Axis A, class F, class V>
OCEAN_INLINE V mean_to_face(const F& at_centers, const Point<V>& p) {
  return Scalar<V>(0.5) * sum_to_face<A>(at_centers, p);
}

template <class V>
OCEAN_INLINE V square(V value) {
  return value * value;
}

}  // namespace ocean
