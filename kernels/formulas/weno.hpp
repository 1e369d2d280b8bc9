#pragma once

// WENO-Z reconstructions of order 2B - 1, with the smoothness taken from differences.

#include "core/loops/lanes.hpp"
#include "kernels/formulas/weno_tables.hpp"

namespace ocean {

template <int N, class V>
struct Values {
  V at[N];
};

/// The 2B - 1 values along the flow, centred on the one just upstream of the target.
template <int B, class V>
struct Upwind {
  V values[2 * B - 1];

  OCEAN_INLINE V operator()(int m) const { return values[m + B - 1]; }
};

template <int B, class F>
OCEAN_INLINE auto upwind_values(const F& value_at) {
  Upwind<B, decltype(value_at(0))> q;
  OCEAN_UNROLL
  for (int m = 1 - B; m < B; ++m) q.values[m + B - 1] = value_at(m);
  return q;
}

/// The 2B - 2 differences of neighbours in such a stencil.
template <int B, class V>
using Differences = Values<2 * B - 2, V>;

template <int B, class V>
OCEAN_INLINE Differences<B, V> differences(const Upwind<B, V>& q) {
  Differences<B, V> d;
  OCEAN_UNROLL
  for (int n = 0; n < 2 * B - 2; ++n) d.at[n] = q.values[n + 1] - q.values[n];
  return d;
}

/// Each candidate's beta + epsilon, up to a factor that they share. Candidate 0 lies furthest downstream.
template <int B, class V>
class Roughness {
  using Real = Scalar<V>;

 public:
  /// From the sum over `fields`, each given at a scale that makes the sum `scale` times the beta that is meant.
  template <class... D>
  OCEAN_INLINE explicit Roughness(Real scale, const D&... fields) {
    const Real epsilon = scale * Real(B == 3 ? weno_epsilon / 4 : weno_epsilon);
    OCEAN_UNROLL
    for (int r = 0; r < B; ++r) beta_[r] = splat<V>(epsilon);
    (add(fields), ...);
  }

  /// Proportional to alpha / d, that is to 1 + (tau / beta)^2.
  [[nodiscard]] OCEAN_INLINE Values<B, V> weights() const {
    constexpr auto table = weno_table<B>();
    V tau = beta_[0];  // the t sum to zero, so epsilon drops out
    OCEAN_UNROLL
    for (int r = 1; r < B; ++r) {
      if (table.t[r] != 0) tau = fma(Real(table.t[r]), beta_[r], tau);
    }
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
      constexpr auto table = weno_table<B>();
      OCEAN_UNROLL
      for (int r = 0; r < B; ++r) {
        const int first = B - 1 - r;
        OCEAN_UNROLL
        for (int a = 0; a < B - 1; ++a) {
          V row = Real(table.form[r][a][a]) * y.at[first + a];
          OCEAN_UNROLL
          for (int b = a + 1; b < B - 1; ++b) row = fma(Real(table.form[r][a][b]), y.at[first + b], row);
          beta_[r] = fma(row, y.at[first + a], beta_[r]);
        }
      }
    }
  }

  /// Multiplied through by the square of the product of the betas, which Float64 has the range for.
  [[nodiscard]] OCEAN_INLINE Values<B, V> over_one_denominator(V tau) const {
    V before[B];  // the product of the betas before each
    V after[B];
    before[0] = tau;
    after[B - 1] = splat<V>(Real(1));
    OCEAN_UNROLL
    for (int r = 1; r < B; ++r) {
      before[r] = before[r - 1] * beta_[r - 1];
      after[B - 1 - r] = after[B - r] * beta_[B - r];
    }
    const V all = after[0] * beta_[0];
    const V one = all * all;
    Values<B, V> weight;
    OCEAN_UNROLL
    for (int r = 0; r < B; ++r) {
      const V ratio = before[r] * after[r];
      weight.at[r] = fma(ratio, ratio, one);
    }
    return weight;
  }

  [[nodiscard]] OCEAN_INLINE Values<B, V> from_ratios(V tau) const {
    // Beyond this a candidate has all the weight to round-off, and the square would overflow.
    constexpr Real largest_ratio = 1e12F;
    Values<B, V> weight;
    OCEAN_UNROLL
    for (int r = 0; r < B; ++r) {
      const V ratio = min(abs(tau) * reciprocal(beta_[r]), largest_ratio);
      weight.at[r] = fma(ratio, ratio, Real(1));
    }
    return weight;
  }

  V beta_[B];
};

/// The value at the target, as the upstream value plus the weighted candidates' increments.
template <int B, class V>
OCEAN_INLINE V weno(const Upwind<B, V>& q, const Roughness<B, V>& roughness) {
  using Real = Scalar<V>;
  constexpr auto table = weno_table<B>();
  const Differences<B, V> y = differences(q);
  const Values<B, V> weight = roughness.weights();
  V increments{};
  V total{};
  OCEAN_UNROLL
  for (int n = 0; n < B; ++n) {
    const int r = (n + 1) % B;  // candidate 1 has the coefficients of one, so it goes first
    const int first = B - 1 - r;
    V increment = Real(table.increment[r][0]) * y.at[first];
    OCEAN_UNROLL
    for (int a = 1; a < B - 1; ++a) increment = fma(Real(table.increment[r][a]), y.at[first + a], increment);
    increments = n == 0 ? weight.at[r] * increment : fma(weight.at[r], increment, increments);
    total = n == 0 ? Real(table.share[r]) * weight.at[r] : fma(Real(table.share[r]), weight.at[r], total);
  }
  return fma(increments, reciprocal(total), q(0));
}

template <int B, class V>
OCEAN_INLINE V weno(const Upwind<B, V>& q) {
  return weno(q, Roughness<B, V>(1, differences(q)));
}

}  // namespace ocean
