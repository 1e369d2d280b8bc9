#pragma once

// WENO-Z reconstructions of order 2B - 1, with the smoothness taken from differences.

#include "core/loops/lanes.hpp"
#include "core/loops/unrolled.hpp"
#include "kernels/numerics/weno_tables.hpp"

namespace ocean {

/// The 2B - 1 values along the flow, centred on the one just upstream of the target.
template <int B, class V>
struct Upwind {
  V values[2 * B - 1];

  OCEAN_INLINE V operator()(int m) const { return values[m + B - 1]; }
};

template <int B, class F>
OCEAN_INLINE auto upwind_values(const F& value_at) {
  Upwind<B, decltype(value_at(0))> q;
  unrolled<2 * B - 1>([&](int n) { q.values[n] = value_at(n + 1 - B); });
  return q;
}

/// The 2B - 2 differences of neighbours in such a stencil.
template <int B, class V>
using Differences = Values<2 * B - 2, V>;

template <int B, class V>
OCEAN_INLINE Differences<B, V> differences(const Upwind<B, V>& q) {
  Differences<B, V> d;
  unrolled<2 * B - 2>([&](int n) { d.at[n] = q.values[n + 1] - q.values[n]; });
  return d;
}

/// Each candidate's beta + epsilon, up to a factor that they share. Candidate 0 lies furthest downstream.
template <int B, class V>
class SmoothnessIndicators {
  using Real = Scalar<V>;

 public:
  /// From the sum over `fields`, each given at a scale that makes the sum `scale` times the beta that is meant.
  template <class... D>
  OCEAN_INLINE explicit SmoothnessIndicators(Real scale, const D&... fields) {
    constexpr auto unscaled = Real(weno_table<B>.epsilon);
    const Real epsilon = scale * unscaled;
    unrolled<B>([&](int r) { beta_[r] = splat<V>(epsilon); });
    (add(fields), ...);
  }

  /// Proportional to alpha / d, that is to 1 + (tau / beta)^2.
  [[nodiscard]] OCEAN_INLINE Values<B, V> weights() const {
    V tau = beta_[0];  // the t sum to zero, so epsilon drops out
    unrolled<B, 1>([&](auto r) {
      constexpr auto t = Real(weno_table<B>.t[r]);
      if constexpr (t != 0) tau = fma(t, beta_[r], tau);
    });
    if constexpr (sizeof(Real) == sizeof(double)) {
      return over_one_denominator(tau);
    } else {
      return from_ratios(tau);
    }
  }

 private:
  OCEAN_INLINE void add(const Differences<B, V>& y) {
    if constexpr (B == 3) {
      // The three forms over 4, as sums of squares. Two of them share a square.
      const V inner_downstream = Real(39.0 / 64) * y.at[2];
      const V downstream = fma(Real(-11.0 / 8), y.at[2], y.at[3]);
      const V central = fma(Real(-5.0 / 8), y.at[2], y.at[1]);
      const V upstream = fma(Real(-11.0 / 8), y.at[1], y.at[0]);
      beta_[0] = fma(downstream, downstream, fma(inner_downstream, y.at[2], beta_[0]));
      beta_[1] = fma(central, central, fma(inner_downstream, y.at[2], beta_[1]));
      beta_[2] = fma(upstream, upstream, fma(Real(39.0 / 64) * y.at[1], y.at[1], beta_[2]));
    } else {
      unrolled<B>(
          [&](auto r) { unrolled<B - 1>([&](auto a) { add_row<decltype(r)::value, decltype(a)::value>(y); }); });
    }
  }

  /// One row of candidate R's quadratic form.
  template <int R, int Row>
  OCEAN_INLINE void add_row(const Differences<B, V>& y) {
    V row{};
    unrolled<B - 1, Row>([&](auto column) {
      constexpr auto coefficient = Real(weno_table<B>.form[R][Row][column]);
      const V difference = y.at[B - 1 - R + column];
      row = column == Row ? coefficient * difference : fma(coefficient, difference, row);
    });
    beta_[R] = fma(row, y.at[B - 1 - R + Row], beta_[R]);
  }

  /// Multiplied through by the square of the product of the betas, which Float64 has the range for.
  [[nodiscard]] OCEAN_INLINE Values<B, V> over_one_denominator(V tau) const {
    V before[B];  // the product of the betas before each
    V after[B];
    before[0] = tau;
    after[B - 1] = splat<V>(Real(1));
    unrolled<B, 1>([&](int r) {
      before[r] = before[r - 1] * beta_[r - 1];
      after[B - 1 - r] = after[B - r] * beta_[B - r];
    });
    const V all = after[0] * beta_[0];
    const V one = all * all;
    Values<B, V> weight;
    unrolled<B>([&](int r) {
      const V ratio = before[r] * after[r];
      weight.at[r] = fma(ratio, ratio, one);
    });
    return weight;
  }

  [[nodiscard]] OCEAN_INLINE Values<B, V> from_ratios(V tau) const {
    // Beyond this a candidate has all the weight to round-off, and the square would overflow.
    constexpr Real largest_ratio = 1e12F;
    Values<B, V> weight;
    unrolled<B>([&](int r) {
      const V ratio = min(abs(tau) * reciprocal(beta_[r]), largest_ratio);
      weight.at[r] = fma(ratio, ratio, Real(1));
    });
    return weight;
  }

  V beta_[B];
};

/// Candidate R less the upstream value, times its share.
template <int B, int R, class V>
OCEAN_INLINE V weno_increment(const Differences<B, V>& y) {
  V sum{};
  unrolled<B - 1>([&](auto n) {
    constexpr int a =
        R == 1 ? (n + 1) % (B - 1) : n;  // at order 5, candidates 0 and 1 then start with the same product
    constexpr auto coefficient = Scalar<V>(weno_table<B>.increment[R][a]);
    sum = n == 0 ? coefficient * y.at[B - 1 - R + a] : fma(coefficient, y.at[B - 1 - R + a], sum);
  });
  return sum;
}

/// The upstream value plus the weighted candidates' increments.
template <int B, class V>
OCEAN_INLINE V blend_candidates(const Upwind<B, V>& q, const SmoothnessIndicators<B, V>& indicators) {
  const Differences<B, V> y = differences(q);
  const Values<B, V> weight = indicators.weights();
  V increments{};
  V total{};
  unrolled<B>([&](auto r) {
    constexpr auto share = Scalar<V>(weno_table<B>.share[r]);
    const V increment = weno_increment<B, decltype(r)::value, V>(y);
    increments = r == 0 ? weight.at[r] * increment : fma(weight.at[r], increment, increments);
    total = r == 0 ? share * weight.at[r] : fma(share, weight.at[r], total);
  });
  return fma(increments, reciprocal(total), q(0));
}

/// Orders 7 and 9 are long enough to pay for a call on a CPU, and a copy at each use would double the build.
template <int B, class V, class... D>
OCEAN_FLATTENED V weno_by_call(Upwind<B, V> q, Scalar<V> scale, D... smoothness) {
  return blend_candidates(q, SmoothnessIndicators<B, V>(scale, smoothness...));
}

/// The value at the target, with the smoothness of other fields' Differences, scaled as for SmoothnessIndicators.
template <int B, class V, class... D>
OCEAN_INLINE V weno(const Upwind<B, V>& q, Scalar<V> scale, const D&... smoothness) {
  if constexpr (is_simd<V> && B > 3) {
    return weno_by_call(q, scale, smoothness...);
  } else {
    return blend_candidates(q, SmoothnessIndicators<B, V>(scale, smoothness...));
  }
}

template <int B, class V>
OCEAN_INLINE V weno(const Upwind<B, V>& q) {
  return weno(q, 1, differences(q));
}

}  // namespace ocean
