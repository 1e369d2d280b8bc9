#include <gtest/gtest.h>

#include <random>

#include "kernels/numerics/reconstruction.hpp"
#include "kernels/numerics/tridiagonal.hpp"

namespace ocean::test {
namespace {

/// Of the value at x = 0.3 that a scheme reconstructs from the means of exp(x) over cells of width h.
template <int Order>
double error_of(double h, double velocity) {
  using Scheme = FluxScheme<Order>;
  ColumnLine<Scheme::half_width, double> means;
  means.start(0, [&](int m) { return (std::exp(0.3 + m * h) - std::exp(0.3 + (m - 1) * h)) / h; });
  return std::abs(Scheme::advected(
                      means, velocity, [](int) { return true; }, [] { return true; }) -
                  std::exp(0.3));
}

TEST(Reconstruction, ConvergesAtItsOrderInBothDirections) {
  unrolled<10, 2>([](auto order) {
    for (const double velocity : {1.0, -1.0}) {
      const double h = order < 6 ? 0.02 : 0.25;
      EXPECT_NEAR(std::log2(error_of<order.value>(h, velocity) / error_of<order.value>(h / 2, velocity)), order.value,
                  0.3);
    }
  });
}

TEST(Weno, MakesNoNewExtremeAtAStep) {
  unrolled<6, 2>([](auto half_width) {
    constexpr int b = decltype(half_width)::value;
    for (int step = 1 - b; step < b; ++step) {
      const double value = weno(upwind_values<b>([&](int m) { return m <= step ? 10.0 : 20.0; }));
      EXPECT_NEAR(value, step >= 0 ? 10 : 20, 1e-6) << "half-width " << b << ", step after " << step;
    }
  });
}

TEST(OrderReduction, TakesTheWidestStencilThatIsAllowed) {
  for (int widest = 1; widest <= 5; ++widest) {
    const auto half_width_used = [](auto half_width) { return double{half_width.value}; };
    EXPECT_EQ(with_order_reduction<5>([&](int b) { return b <= widest; }, half_width_used), widest);
  }
}

TEST(Tridiagonal, SolvesBackwardEulerDiffusion) {
  constexpr int levels = 9;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> positive(0.1, 30);
    std::array<double, levels> dz{}, exchange{}, before{}, q{}, from_above{};
    double held = 0;
    for (int k = 0; k < levels; ++k) {
      dz[k] = positive(random), before[k] = positive(random);
      exchange[k] = k + 1 < levels ? positive(random) : 0;
      const Eliminated<double> weights = eliminate(held, dz[k], exchange[k], true);
      q[k] = weighted_mean(before[k], k > 0 ? q[k - 1] : 0, weights.from_below, true);
      from_above[k] = weights.from_above;
    }
    for (int k = levels - 2; k >= 0; --k) q[k] = weighted_mean(q[k], q[k + 1], from_above[k], true);
    const auto flux = [&](int k) { return k >= 0 && k + 1 < levels ? exchange[k] * (q[k + 1] - q[k]) : 0; };
    for (int k = 0; k < levels; ++k) EXPECT_NEAR(dz[k] * (q[k] - before[k]), flux(k) - flux(k - 1), 1e-11);
  }
}

}  // namespace
}  // namespace ocean::test
