// The check values are those that Roquet, Madec, McDougall and Barker (2015) publish for their Boussinesq polynomial,
// at 30 g/kg, 10 degC and 1000 dbar.

#include <gtest/gtest.h>

#include "kernels/seawater/equation_of_state.hpp"

namespace ocean::test {
namespace {

/// With these, buoyancy is 1000 less the density.
constexpr Buoyancy as_density{.equation = EquationOfState::teos10, .gravity = 1000, .reference_density = 1000};

TEST(Teos10, GivesThePublishedDensity) {
  constexpr double density = 1022.85377;  // less the profile in depth alone, which drives no flow
  EXPECT_NEAR(1000 - Teos10Seawater<double>(as_density).buoyancy(10.0, 30.0, -1000.0), density, 5e-6);
  EXPECT_NEAR(1000.0 - Teos10Seawater<float>(as_density).buoyancy(10.0F, 30.0F, -1000.0F), density, 3e-5);
}

TEST(Teos10, GivesThePublishedExpansionAndContraction) {
  const Teos10Seawater<double> seawater(as_density);
  EXPECT_NEAR(seawater.change(10.0, 30.0, -1000.0, 1.0, 0.0), 0.179646281, 1e-9);
  EXPECT_NEAR(seawater.change(10.0, 30.0, -1000.0, 0.0, 1.0), -0.765555368, 3e-9);
}

TEST(Teos10, ChangesAsItsBuoyancyDoesAllOverTheOceansRange) {
  const Teos10Seawater<double> seawater(as_density);
  for (const double t : {-2.0, 4.0, 30.0}) {
    for (const double s : {0.0, 20.0, 41.0}) {
      for (const double z : {0.0, -6000.0}) {
        constexpr double dt = 1e-3;
        constexpr double ds = -2e-3;
        const double difference = seawater.buoyancy(t + dt, s + ds, z) - seawater.buoyancy(t - dt, s - ds, z);
        EXPECT_NEAR(seawater.change(t, s, z, 2 * dt, 2 * ds), difference, 1e-10);
      }
    }
  }
}

TEST(LinearSeawater, IsLighterWhenWarmAndFresh) {
  const LinearSeawater<double> seawater({EquationOfState::linear, 10, 1000, 2e-4, 8e-4});
  EXPECT_DOUBLE_EQ(seawater.buoyancy(3.0, 0.0, -50.0), 6e-3);
  EXPECT_DOUBLE_EQ(seawater.buoyancy(0.0, 2.0, -50.0), -16e-3);
}

}  // namespace
}  // namespace ocean::test
