// The published values are those of AeroBulk (Brodeau et al. 2017, github.com/brodeau/aerobulk) for its "ncar"
// algorithm, in its README.md and doc/ex_ab.dat: 5 m/s at 10 m, 12 g/kg at 2 m and 1010 hPa, over a sea at 22 degC.

#include <cmath>
#include <numeric>

#include "kernels/forcing/bulk_formulae.hpp"
#include "tests/drivers/model/random_physics.hpp"

namespace ocean::test {
namespace {

constexpr double gravity = 9.8;

SharedSource constant(double value) { return std::make_shared<ConstantSource>(value); }

testing::AssertionResult within(double share, double actual, double expected) {
  if (std::abs(actual - expected) <= share * std::abs(expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is not within " << 100 * share << "% of " << expected;
}

TEST(BulkFormulae, GiveThePublishedCoefficientsInUnstableAir) {
  const bulk::Air<double> surface{22, bulk::specific_humidity(22.0, 101000.0, 0.98)};
  const auto c = bulk::SurfaceLayer<double>(10, 2, gravity).transfer(5, {20.0134, 0.012}, surface);
  EXPECT_TRUE(within(0.002, c.drag, 1.2038e-3));
  EXPECT_TRUE(within(0.002, c.moisture, 1.3618e-3));
  EXPECT_TRUE(within(0.002, c.heat, 1.2776e-3));
}

TEST(BulkFormulae, GiveThePublishedCoefficientsInNeutralAir) {
  const auto c = bulk::SurfaceLayer<double>(10, 10, gravity).transfer(5.3396, {22, 0.012}, {22, 0.012});
  EXPECT_TRUE(within(1e-4, c.drag, 1.0555e-3));
  EXPECT_TRUE(within(1e-4, c.moisture, 1.1241e-3));
  EXPECT_TRUE(within(1e-4, c.heat, 1.0624e-3));
}

TEST(BulkFormulae, StayPositiveAndModestFromCalmsToHurricanes) {
  for (const double height : {1.0, 10.0, 100.0}) {
    const bulk::SurfaceLayer<float> layer(height, 2, gravity);
    for (const float wind : {0.F, 0.6F, 2.F, 10.F, 32.F, 34.F, 90.F}) {
      for (const float air : {-50.F, 0.F, 14.F, 15.F, 16.F, 45.F}) {
        const auto c = layer.transfer(wind, {air, 1e-3F}, {15, 0.01F});
        for (const float coefficient : {c.drag, c.heat, c.moisture}) {
          EXPECT_TRUE(coefficient > 0 && coefficient < 0.02)
              << coefficient << " for " << height << " " << wind << " " << air;
        }
      }
    }
  }
}

/// At rest, with levels 10 m thick and a shelf two levels deep for i < 4.
ModelConfig sea_under(double air_temperature) {
  ModelConfig config;
  config.grid = {.nx = 12, .ny = 10, .z_faces = {-60, -50, -40, -30, -20, -10, 0}};
  config.bottom_height = from_indices([](Count i, Count, Count) { return i < 4 ? -20 : -60; });
  config.buoyancy.equation = EquationOfState::linear;
  config.tracers = {"T", "S"};
  config.fields["T"].initial = constant(22);
  config.fields["S"].initial = constant(35);
  config.atmosphere = {.weather = {constant(5), constant(0), constant(air_temperature), constant(0.012),
                                   constant(101000), constant(0), constant(400), constant(0)}};
  return config;
}

TEST(Atmosphere, GivesThePublishedFluxesInStableAndUnstableAir) {
  struct Published {
    double air, stress, sensible, latent, evaporation;
  };
  for (const Published& p :
       {Published{20, 3.5852e-2, -16.697, -88.478, 3.1217}, {25, 2.7733e-2, 10.726, -71.901, 2.5368}}) {
    const Snapshot state = snapshot(*run(sea_under(p.air), 0));
    EXPECT_TRUE(within(0.01, state.at("wind_stress_x")(5, 5), p.stress));
    EXPECT_TRUE(within(0.01, state.at("sensible_heat_flux")(5, 5), p.sensible));
    EXPECT_TRUE(within(0.01, state.at("latent_heat_flux")(5, 5), p.latent));
    EXPECT_TRUE(within(0.01, state.at("net_precipitation")(5, 5), -p.evaporation * 1e-3 / 86400));
    const double radiation = 0.97 * (400 - 5.670374e-8 * std::pow(295.15, 4));
    EXPECT_TRUE(within(0.01, state.at("net_heat_flux")(5, 5), p.sensible + p.latent + radiation));
  }
}

TEST(Atmosphere, PushesWarmsAndSaltsTheTopCellByItsFluxes) {
  const ModelConfig config = sea_under(20);
  const Snapshot fluxes = snapshot(*run(config, 0));
  const Snapshot state = snapshot(*run(config, 1));
  const double mass = config.buoyancy.reference_density * 10;
  EXPECT_TRUE(within(1e-12, state.at("u.tendency")(8, 5, 5), fluxes.at("wind_stress_x")(8, 5) / mass));
  EXPECT_TRUE(within(1e-6, state.at("T.tendency")(8, 5, 5),
                     fluxes.at("net_heat_flux")(8, 5) / (mass * AirSea{}.heat_capacity)));
  EXPECT_TRUE(within(1e-6, state.at("S.tendency")(8, 5, 5), -35 * fluxes.at("net_precipitation")(8, 5) / 10));
}

TEST(Atmosphere, ExertsNoStressOnWaterThatMovesWithIt) {
  ModelConfig config = sea_under(20);
  config.fields["u"].initial = constant(5);
  EXPECT_EQ(snapshot(*run(config, 0)).at("wind_stress_x").largest(), 0);
}

TEST(Sunlight, FadesWithDepthAndEndsInTheLowestCell) {
  ModelConfig config = sea_under(20);
  const WholeField dark = snapshot(*run(config, 1)).at("T.tendency");
  config.atmosphere->weather[Weather::shortwave] = constant(300);
  const WholeField lit = snapshot(*run(config, 1)).at("T.tendency");
  const auto passing = [](double depth) { return 0.58 * std::exp(-depth / 0.35) + 0.42 * std::exp(-depth / 23); };
  const double warming = 300 * (1 - 0.066) / (config.buoyancy.reference_density * AirSea{}.heat_capacity * 10);
  for (const auto& [i, floor] : {std::pair{1, 4}, {8, 0}}) {
    for (int k = floor; k < 6; ++k) {
      const double share = passing(50 - 10 * k) - (k > floor ? passing(60 - 10 * k) : 0);
      EXPECT_TRUE(within(1e-9, lit(i, 5, k) - dark(i, 5, k), warming * share)) << i << " " << k;
    }
  }
}

TEST(Atmosphere, ChangesHeatAndVolumeAsTheBudgetsSayAndKeepsSaltWithZStar) {
  ModelConfig config = noisy_ocean(5, 20, 13, 5);
  add_bathymetry(config, 5);
  make_tripolar(config);
  config.stepper = Stepper::rk3;
  config.coordinate = VerticalCoordinate::z_star;
  add_every_closure(config);
  add_atmosphere(config, 5);
  config.tiles = {1, 1};
  const auto model = run(config, 0);
  const std::array terms{BudgetTerm::surface_flux, BudgetTerm::top_advection};
  const auto probe = [](BudgetTerm term) { return Probe{.kind = Probe::Kind::budget, .field = "T", .term = term}; };
  for (const BudgetTerm term : terms) model->diagnostics().prepare(probe(term));
  const Snapshot before = snapshot(*model);
  for (int n = 0; n < 200; ++n) model->step(stable_dt);
  const Snapshot after = snapshot(*model);

  const Box columns{{0, 20}, {0, 13}};
  std::vector<double> added(static_cast<std::size_t>(columns.size()));
  const DeviceArray<double> sums("sums", added.size());
  for (const BudgetTerm term : terms) {
    model->diagnostics().evaluate(probe(term), 0, columns, {.sums = sums.data(), .adds = true, .land = 0});
  }
  sums.download(added);
  const double heat = content(config, before, "T");
  const double gain = std::accumulate(added.begin(), added.end(), 0.0);
  EXPECT_GT(std::abs(gain), 1e-5 * heat);
  EXPECT_NEAR(content(config, after, "T"), heat + gain, 1e-13 * heat);
  EXPECT_TRUE(within(1e-13, content(config, after, "S"), content(config, before, "S")));
  EXPECT_FALSE(within(1e-7, content(config, after), content(config, before)));
}

}  // namespace
}  // namespace ocean::test
