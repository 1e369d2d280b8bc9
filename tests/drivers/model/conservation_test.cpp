// What the discrete equations keep: volume, uniform tracers, rest, mirror symmetry, and with z-star heat and salt.

#include <cmath>

#include "tests/drivers/model/random_physics.hpp"

namespace ocean::test {
namespace {

constexpr std::uint64_t every_scheme = 15;
constexpr auto top = static_cast<std::size_t>(Side::top);

TEST(RandomOcean, KeepsItsVolumeAndAUniformTracer) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    ModelConfig config = random_ocean(seed + 400);
    config.atmosphere.reset();
    config.fields["c"].initial = std::make_shared<ConstantSource>(1);
    const auto model = run(config, 0);
    const auto mean_eta = [&](const Snapshot& state) {
      return over_surface(config, [&](Count i, Count j) { return state.at("eta")(i, j); }) /
             over_surface(config, [](Count, Count) { return 1; });
    };
    const double before = mean_eta(snapshot(*model));
    for (int n = 0; n < 100; ++n) model->step(stable_dt);

    const Snapshot after = snapshot(*model);
    EXPECT_NEAR(mean_eta(after), before, 1e-14) << "seed " << seed;
    WholeField error = after.at("c");
    from_indices([&](Count i, Count j, Count k) {
      return k < floor_of(config, i, j) ? 0 : after.at("c")(i, j, k) - 1;
    })->sample(0, config.grid, ccc, error.nodes, error.values);
    EXPECT_LT(error.largest(), 1e-13) << "seed " << seed;
    EXPECT_FALSE(model->health().non_finite) << "seed " << seed;
  }
}

TEST(RandomOcean, StaysAtRestIfStratifiedByDepthAlone) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    ModelConfig config = random_ocean(seed + 500);
    config.atmosphere.reset();
    // Vertical diffusion would bend the profiles at the floor.
    config.closures.vertical.diffusivity = 0;
    config.closures.catke.reset();
    config.fields.clear();
    config.fields["T"].initial =
        from_indices([](Count, Count, Count k) { return 2.0 + static_cast<double>(k * k) / 3; });
    config.fields["S"].initial = from_indices([](Count, Count, Count k) { return 35 - 0.1 * static_cast<double>(k); });
    EXPECT_TRUE(agree(snapshot(*run(config, 20)), snapshot(*run(config, 0)))) << "seed " << seed;
  }
}

/// Where a node's image lies when a grid of `cells` is mirrored.
Count mirrored(Count index, Count cells, bool on_face, bool periodic) {
  const Count image = cells - index - (on_face ? 0 : 1);
  return periodic ? image % cells : image;
}

struct Mirror {
  Grid grid;
  Axis axis;

  template <class F>
  double operator()(const F& original, Location at, Count i, Count j, Count k) const {
    if (axis == X) return (at.x_face ? -1 : 1) * original(mirrored(i, grid.nx, at.x_face, grid.periodic_x), j, k);
    return (at.y_face ? -1 : 1) * original(i, mirrored(j, grid.ny, at.y_face, false), k);
  }

  [[nodiscard]] SharedSource of(const SharedSource& source, Location at) const {
    if (!source) return source;
    return from_indices([*this, source, at](Count i, Count j, Count k) {
      return (*this)([&](Count x, Count y, Count z) { return value_of(*source, grid, at, x, y, z); }, at, i, j, k);
    });
  }

  [[nodiscard]] ModelConfig of(ModelConfig config) const {
    if (axis == X) config.coriolis.rotation_rate *= -1;
    config.bottom_height = of(config.bottom_height, ccc);
    for (auto& [name, field] : config.fields) {
      const Location at{.x_face = name == "u", .y_face = name == "v"};
      field.initial = of(field.initial, at);
      for (BoundaryCondition& condition : field.boundaries) condition.source = of(condition.source, at);
      std::swap(field.boundaries[2 * std::size_t{axis}], field.boundaries[2 * std::size_t{axis} + 1]);
    }
    return config;
  }

  [[nodiscard]] WholeField of(const WholeField& field, Location at) const {
    WholeField image{field.nodes, std::vector<double>(field.values.size())};
    from_indices([&](Count i, Count j, Count k) {
      return (*this)(field, at, i, j, k);
    })->sample(0, grid, at, field.nodes, image.values);
    return image;
  }
};

TEST(RandomOcean, MirroredGivesTheMirroredResult) {
  for (std::uint64_t seed = 0; seed < 2 * every_scheme; ++seed) {
    ModelConfig config = random_ocean(seed + 600, 19);
    config.atmosphere.reset();
    const Mirror mirror{config.grid, seed < every_scheme ? X : Y};
    const auto model = run(config, 10);
    Snapshot expected = snapshot(*model);
    for (const FieldInfo& field : model->fields()) expected[field.name] = mirror.of(expected[field.name], field.at);
    EXPECT_TRUE(agree(snapshot(*run(mirror.of(config), 10)), expected, 1e-11)) << "seed " << seed;
  }
}

ModelConfig z_star_ocean(std::uint64_t seed, bool tripolar) {
  ModelConfig config = noisy_ocean(seed, 20, 13, 5);
  add_bathymetry(config, seed);
  if (tripolar) make_tripolar(config);
  config.stepper = Stepper::rk3;
  config.coordinate = VerticalCoordinate::z_star;
  return config;
}

/// Of a source that is the same at both copies of the fold's row.
SharedSource zonal_bands(double amplitude) {
  return from_indices([=](Count, Count j, Count) { return amplitude * noise(1, 0, j, 0); });
}

double total_over_surface(const ModelConfig& config, const Source& source) {
  return over_surface(config, [&](Count i, Count j) { return value_of(source, config.grid, ccc, i, j, 0); });
}

void expect_closed_budgets(ModelConfig config, int steps) {
  const SharedSource cooling = config.fields["T"].boundaries[top].source = zonal_bands(1e-5);
  const SharedSource rain = config.fields["eta"].forcing = zonal_bands(1e-6);
  config.fields["T"].is_diluted = config.fields["S"].is_diluted = true;
  const Snapshot before = snapshot(*run(config, 0));
  const Snapshot after = snapshot(*run(config, steps));

  const auto expect_change = [&](const std::string& tracer, double rate) {
    const double total = content(config, before, tracer);
    EXPECT_NEAR(content(config, after, tracer), total + steps * stable_dt * rate, 1e-13 * total) << tracer;
  };
  expect_change("T", -total_over_surface(config, *cooling));
  expect_change("S", 0);
  expect_change("", config.balances_fresh_water ? 0 : total_over_surface(config, *rain));
}

TEST(ZStar, ChangesHeatSaltAndVolumeOnlyByTheSurfaceFluxes) {
  for (const auto& [tripolar, mixes] : {std::pair{false, false}, {true, false}, {true, true}}) {
    SCOPED_TRACE(testing::Message() << "tripolar " << tripolar << ", closures " << mixes);
    ModelConfig config = z_star_ocean(7, tripolar);
    config.checks_buffers = false;
    if (mixes) add_every_closure(config);
    expect_closed_budgets(config, 1000);
  }
}

TEST(ZStar, ClosesItsBudgetsWithEveryScheme) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    SCOPED_TRACE(seed);
    const ModelConfig schemes = random_ocean(seed);
    ModelConfig config = z_star_ocean(seed, schemes.grid.tripolar.has_value());
    config.momentum_advection = schemes.momentum_advection;
    config.tracer_advection = schemes.tracer_advection;
    config.balances_fresh_water = seed % 3 == 0;
    expect_closed_budgets(config, 30);
  }
}

TEST(FreshWaterBalance, KeepsTheVolumeUnderAnAtmosphere) {
  ModelConfig config = z_star_ocean(9, false);
  add_atmosphere(config, 9);
  config.fields["eta"].forcing = zonal_bands(1e-6);
  config.balances_fresh_water = true;
  const double before = content(config, snapshot(*run(config, 0)));
  EXPECT_NEAR(content(config, snapshot(*run(config, 20))), before, 1e-14 * before);
}

TEST(FreshWaterBalance, TakesTheMeanOutOfTheSaltFluxOnFixedLevels) {
  ModelConfig balanced = noisy_ocean(10);
  add_bathymetry(balanced, 10);
  const SharedSource flux = balanced.fields["S"].boundaries[top].source = zonal_bands(1e-4);
  ModelConfig by_hand = balanced;
  balanced.balances_fresh_water = true;
  const double mean = total_over_surface(balanced, *flux) / over_surface(balanced, [](Count, Count) { return 1; });
  by_hand.fields["S"].boundaries[top].source =
      from_indices([&](Count i, Count j, Count k) { return value_of(*flux, balanced.grid, ccc, i, j, k) - mean; });
  EXPECT_TRUE(agree(snapshot(*run(balanced, 3)), snapshot(*run(by_hand, 3)), 1e-11));
}

TEST(ZStar, LeavesAHomogeneousOceanUnderARaisedSurfaceAtRest) {
  ModelConfig config = z_star_ocean(8, false);
  config.buoyancy.equation = EquationOfState::buoyancy_tracer;
  config.tracers = {"b"};
  config.fields.clear();
  config.fields["b"].initial = std::make_shared<ConstantSource>(0.01);
  config.fields["eta"].initial = std::make_shared<ConstantSource>(1);
  // The half cell above the surface is the same in every column, so nothing but round-off drives a flow.
  EXPECT_LT(run(config, 10)->health().max_speed, 1e-13);
}

}  // namespace
}  // namespace ocean::test
