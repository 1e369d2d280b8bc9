#pragma once

// Values midway between two data points, L and L + 1. A stencil of half-width B reads L - B + 1 .. L + B. Where that
// would touch an inactive node its order is reduced: `order_limit(B)` says in which lanes it need not be, for B >= 2.

#include "core/loops/point.hpp"
#include "kernels/numerics/weno.hpp"

namespace ocean {

template <int B>
using HalfWidth = std::integral_constant<int, B>;

/// `reconstruct(HalfWidth<b>)` at the largest b <= B that is allowed. The scheme's own nearly always is, and is not
/// worth a branch.
template <int B, bool IsFallback = false, class OrderLimit, class Reconstruct>
OCEAN_INLINE auto with_order_reduction(const OrderLimit& order_limit, const Reconstruct& reconstruct) {
  if constexpr (B == 1 || std::is_same_v<decltype(order_limit(B)), std::true_type>) {
    return reconstruct(HalfWidth<B>{});
  } else {
    const auto here = order_limit(B);
    decltype(reconstruct(HalfWidth<1>{})) value{};
    if (!IsFallback || any(here)) value = reconstruct(HalfWidth<B>{});
    if (any(!here)) [[unlikely]]
      value = select(here, value, with_order_reduction<B - 1, true>(order_limit, reconstruct));
    return value;
  }
}

/// Centred, of order 2B. `q(m)` is the value at L + m; the mirror image gives the same bits.
template <int B, class F>
OCEAN_INLINE auto centered(const F& q) {
  using Real = Scalar<decltype(q(0))>;
  constexpr double weights[4][4] = {{1.0 / 2},
                                    {7.0 / 12, -1.0 / 12},
                                    {37.0 / 60, -8.0 / 60, 1.0 / 60},
                                    {533.0 / 840, -139.0 / 840, 29.0 / 840, -3.0 / 840}};
  auto sum = Real(weights[B - 1][0]) * (q(0) + q(1));
  OCEAN_UNROLL
  for (int m = 1; m < B; ++m) sum = fma(Real(weights[B - 1][m]), q(-m) + q(m + 1), sum);
  return sum;
}

template <int B, class OrderLimit, class F>
OCEAN_INLINE auto centered(const OrderLimit& order_limit, const F& q) {
  return with_order_reduction<B>(order_limit, [&](auto half_width) { return centered<half_width.value>(q); });
}

/// The data around a target, from a plane that the block shares.
template <Axis A, class PlaneType, class V>
struct PlaneLine {
  const PlaneType& plane;
  Point<V> low;  ///< L

  OCEAN_INLINE V operator()(int m) const { return plane(shifted<A>(low, m)); }
  /// The value m points downstream of the upstream neighbour.
  [[nodiscard]] OCEAN_INLINE V downstream(Mask<V> forward, int m) const {
    return plane.template oriented<A>(low, forward, m, 1);
  }
};

template <Axis A, class PlaneType, class V>
OCEAN_INLINE PlaneLine<A, PlaneType, V> line_from(const PlaneType& plane, const Point<V>& low) {
  return {plane, low};
}

/// The data around the top face of the present level, kept in registers as a column is marched up.
template <int B, class V>
class ColumnLine {
 public:
  OCEAN_INLINE V operator()(int m) const { return values_[m + B - 1]; }
  [[nodiscard]] OCEAN_INLINE V downstream(Mask<V> forward, int m) const {
    return select(forward, (*this)(m), (*this)(1 - m));
  }

  /// Starts on level k. `value_on(level)` must take levels outside the column.
  template <class F>
  OCEAN_INLINE void start(int k, const F& value_on) {
    OCEAN_UNROLL
    for (int n = 0; n < 2 * B; ++n) values_[n] = value_on(k + n + 1 - B);
  }

  /// Moves from level k to k + 1, given the value on level k + 1 + B.
  OCEAN_INLINE void march(V incoming) {
    OCEAN_UNROLL
    for (int n = 0; n + 1 < 2 * B; ++n) values_[n] = values_[n + 1];
    values_[2 * B - 1] = incoming;
  }

  /// On the top level, the value above is the ghost.
  OCEAN_INLINE void set_above(V ghost) { values_[B] = ghost; }

 private:
  V values_[2 * B];
};

template <int B, class Line, class M>
OCEAN_INLINE auto upwind_values(const Line& line, M forward) {
  return upwind_values<B>([&](int m) { return line.downstream(forward, m); });
}

/// The upwind stencils of a PlaneGroup's members, for the target between `low` and the next site along A.
template <int B, Axis A, class Group, class V>
OCEAN_INLINE auto upwind_stencils(const Group& group, const Point<V>& low, Mask<V> forward) {
  Values<Group::count, Upwind<B, V>> stencils;
  unrolled<2 * B - 1>([&](int m) {
    const auto values = group.template oriented<A>(low, forward, m + 1 - B, 1);
    unrolled<Group::count>([&](int n) { stencils.at[n].values[m] = values.at[n]; });
  });
  return stencils;
}

/// Such a stencil as a line for WENO. Its centred mean of two values is the same in either direction.
template <int B, class V>
struct UpwindLine : Upwind<B, V> {
  [[nodiscard]] OCEAN_INLINE V downstream(Mask<V> /*forward*/, int m) const { return (*this)(m); }
};

/// The lines that a scheme reads of a PlaneGroup's members, for a flow in this direction.
template <class Scheme, Axis A, class Group, class V>
OCEAN_INLINE auto lines_from(const Group& group, const Point<V>& low, Mask<V> forward) {
  constexpr int b = Scheme::half_width;
  Values<Group::count, std::conditional_t<Scheme::is_weno, UpwindLine<b, V>, ColumnLine<b, V>>> lines;
  if constexpr (Scheme::is_weno) {
    const auto stencils = upwind_stencils<b, A>(group, low, forward);
    unrolled<Group::count>([&](int n) { lines.at[n] = {stencils.at[n]}; });
  } else {
    Values<Group::count, V> values[2 * b];
    unrolled<2 * b>([&](int m) { values[m] = group(shifted<A>(low, m + 1 - b)); });
    unrolled<Group::count>([&](int n) { lines.at[n].start(b - 1, [&](int m) { return values[m].at[n]; }); });
  }
  return lines;
}

/// A flux-form scheme of the given order: centred if that is even, and WENO if it is odd.
template <int Order>
struct FluxScheme {
  static constexpr int half_width = (Order + 1) / 2;
  static constexpr bool is_weno = Order % 2 == 1;

  /// The advected value. At half-width 1, WENO is upwind where `stays_upwind()` and centred elsewhere.
  template <class Line, class V, class OrderLimit, class StaysUpwind>
  static OCEAN_INLINE V advected(const Line& q, V velocity, const OrderLimit& order_limit,
                                 const StaysUpwind& stays_upwind) {
    const auto forward = velocity > 0;
    return with_order_reduction<half_width>(order_limit, [&](auto b) {
      if constexpr (!is_weno) {
        return centered<b.value>(q);
      } else if constexpr (b.value == 1) {
        return select(stays_upwind(), q.downstream(forward, 0), centered<1>(q));
      } else {
        return weno(upwind_values<b.value>(q, forward));
      }
    });
  }

  /// The advecting value: centred, and for WENO one order below the scheme's.
  template <class OrderLimit, class F>
  static OCEAN_INLINE auto advecting(const OrderLimit& order_limit, const F& q) {
    if constexpr (is_weno) {
      return centered<half_width - 1>([&](int b) { return order_limit(b + 1); }, q);
    } else {
      return centered<half_width>(order_limit, q);
    }
  }
};

}  // namespace ocean
