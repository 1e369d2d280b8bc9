#pragma once

#include "core/inline.hpp"

namespace ocean {

/// One candidate stencil, as Jiang and Shu (1996) and Balsara and Shu (2000) give it.
struct WenoCandidate {
  double optimal_weight;
  double t;         ///< its part in WENO-Z's global indicator
  double value[5];  ///< coefficients of its B values
  double form[10];  ///< smoothness, a quadratic form in their differences: the upper triangle, by rows
};

constexpr WenoCandidate weno_candidate(int half_width, int r) {
  constexpr WenoCandidate candidates[4][5] = {
      {{2.0 / 3, 1, {1.0 / 2, 1.0 / 2}, {1}}, {1.0 / 3, -1, {-1.0 / 2, 3.0 / 2}, {1}}},
      {{3.0 / 10, 1, {1.0 / 3, 5.0 / 6, -1.0 / 6}, {10, -11, 4}},
       {3.0 / 5, 0, {-1.0 / 6, 5.0 / 6, 1.0 / 3}, {4, -5, 4}},
       {1.0 / 10, -1, {1.0 / 3, -7.0 / 6, 11.0 / 6}, {4, -11, 10}}},
      {{4.0 / 35, 1, {1.0 / 4, 13.0 / 12, -5.0 / 12, 1.0 / 12}, {2.107, -5.188, 1.854, 3.708, -2.788, 0.547}},
       {18.0 / 35, 3, {-1.0 / 12, 7.0 / 12, 7.0 / 12, -1.0 / 12}, {0.547, -1.428, 0.494, 1.468, -1.108, 0.267}},
       {12.0 / 35, -3, {1.0 / 12, -5.0 / 12, 13.0 / 12, 1.0 / 4}, {0.267, -1.108, 0.494, 1.468, -1.428, 0.547}},
       {1.0 / 35, -1, {-1.0 / 4, 13.0 / 12, -23.0 / 12, 25.0 / 12}, {0.547, -2.788, 1.854, 3.708, -5.188, 2.107}}},
      {{5.0 / 126,
        1,
        {1.0 / 5, 77.0 / 60, -43.0 / 60, 17.0 / 60, -1.0 / 20},
        {1.07918, -4.33665, 3.25158, -0.86329, 4.7898, -7.45293, 2.01678, 2.9712, -1.63185, 0.22658}},
       {20.0 / 63,
        2,
        {-1.0 / 20, 9.0 / 20, 47.0 / 60, -13.0 / 60, 1.0 / 30},
        {0.22658, -0.94935, 0.70218, -0.18079, 1.2513, -1.96563, 0.52158, 0.846, -0.47055, 0.06908}},
       {10.0 / 21,
        -6,
        {1.0 / 30, -13.0 / 60, 47.0 / 60, 9.0 / 20, -1.0 / 20},
        {0.06908, -0.37185, 0.30738, -0.08209, 0.6087, -1.09413, 0.30738, 0.6087, -0.37185, 0.06908}},
       {10.0 / 63,
        2,
        {-1.0 / 20, 17.0 / 60, -43.0 / 60, 77.0 / 60, 1.0 / 5},
        {0.06908, -0.47055, 0.52158, -0.18079, 0.846, -1.96563, 0.70218, 1.2513, -0.94935, 0.22658}},
       {1.0 / 126,
        1,
        {1.0 / 5, -21.0 / 20, 137.0 / 60, -163.0 / 60, 137.0 / 60},
        {0.22658, -1.63185, 2.01678, -0.86329, 2.9712, -7.45293, 3.25158, 4.7898, -4.33665, 1.07918}}}};
  return candidates[half_width - 2][r];
}

/// The candidates in the form that takes the fewest operations.
template <int B>
struct WenoTable {
  double epsilon;  ///< at the scale of the forms
  double t[B];
  double form[B][B - 1][B - 1];
  double share[B];  ///< proportional to the optimal weight
  /// share * (candidate - upstream value), as coefficients of the differences
  double increment[B][B - 1];
};

template <int B>
constexpr WenoTable<B> make_weno_table() {
  // These scales make every coefficient exact, and short enough to fit in a GPU instruction. Order 5 has its forms,
  // over 4, written out in SmoothnessIndicators.
  constexpr double decimals = B == 4 ? 1e3 : B == 5 ? 1e5 : 1;
  constexpr double binary = B == 3 ? 4 : B == 4 ? 0x1p10 : B == 5 ? 0x1p17 : 1;
  constexpr double scale = B == 2 ? 3 : B == 3 ? 30 : B == 4 ? 210 : 3780;
  const auto nearest_half = [](double x) { return static_cast<int>(2 * x + (x < 0 ? -0.5 : 0.5)) / 2.0; };
  WenoTable<B> table{.epsilon = 1e-8 * decimals / binary};
  for (int r = 0; r < B; ++r) {
    const WenoCandidate candidate = weno_candidate(B, r);
    table.t[r] = candidate.t;
    table.share[r] = nearest_half(scale * candidate.optimal_weight);
    int entry = 0;
    for (int a = 0; a < B - 1; ++a) {
      for (int b = a; b < B - 1; ++b) table.form[r][a][b] = nearest_half(decimals * candidate.form[entry++]) / binary;
      // Difference a lies between the upstream value, which is value r, and all values beyond it.
      double beyond = 0;
      for (int b = 0; b < B; ++b) {
        if (a >= r && b > a) beyond += candidate.value[b];
        if (a < r && b <= a) beyond -= candidate.value[b];
      }
      table.increment[r][a] = nearest_half(table.share[r] * beyond);
    }
  }
  return table;
}

template <int B>
inline constexpr WenoTable<B> weno_table = make_weno_table<B>();

}  // namespace ocean
