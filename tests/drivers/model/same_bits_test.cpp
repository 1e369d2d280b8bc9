// What must change no bit: the partition, a restart, values in land, and bathymetry that is not there.

#include <cmath>

#include "core/backend/occupancy.hpp"
#include "core/device/kernel_clock.hpp"
#include "tests/drivers/model/random_physics.hpp"

namespace ocean::test {
namespace {

constexpr std::uint64_t every_scheme = 15;

TEST(Partition, ChangesNoBitOfARandomOcean) {
  const std::vector<TileCounts> partitions{{2, 1}, {1, 2}, {2, 2}, {3, 2}, {4, 3}};
  for (std::uint64_t seed = 0; seed < 2 * every_scheme; ++seed) {
    ModelConfig config = random_ocean(seed, seed % 4 == 0 ? 37 : 22, 17, 5);
    config.precision = seed < every_scheme ? Precision::f64 : Precision::f32;
    const auto whole = run(config, 3);
    config.tiles = partitions[seed % partitions.size()];
    const auto cut = run(config, 3);
    EXPECT_TRUE(agree(snapshot(*cut), snapshot(*whole))) << "seed " << seed;
    EXPECT_EQ(cut->state_hash(), whole->state_hash()) << "seed " << seed;
    EXPECT_EQ(cut->health().crossing_rate, whole->health().crossing_rate) << "seed " << seed;
  }
}

TEST(Partition, ChangesNoBitAcrossTheFold) {
  for (const int substeps : {30, 200}) {
    ModelConfig config = noisy_ocean(1, 40, 17, 4);
    config.substeps = substeps;
    config.stepper = Stepper::rk3;
    config.coordinate = VerticalCoordinate::z_star;
    make_tripolar(config);
    add_every_closure(config);
    add_atmosphere(config, 1);
    const Snapshot whole = snapshot(*run(config, 2));
    for (const TileCounts tiles : {TileCounts{2, 1}, {3, 2}, {5, 3}, {7, 1}}) {
      config.tiles = tiles;
      EXPECT_TRUE(agree(snapshot(*run(config, 2)), whole)) << tiles.x << "x" << tiles.y;
    }
  }
}

TEST(Partition, ChangesNoBitWhenATileIsAllLand) {
  ModelConfig config = noisy_ocean(2, 24, 16, 5);
  config.bottom_height =
      from_indices([](Count i, Count j, Count) { return i >= 8 && i < 16 && j < 8 ? 10.0 : -2000.0; });
  const auto whole = run(config, 4);
  config.tiles = {3, 2};
  const auto cut = run(config, 4);
  EXPECT_EQ(cut->partition().tiles.size(), 5U);
  EXPECT_TRUE(agree(snapshot(*cut), snapshot(*whole)));
  EXPECT_EQ(cut->state_hash(), whole->state_hash());
}

TEST(Partition, ChangesNoBitWhenTilesAreJoinedAcrossLand) {
  ModelConfig config = noisy_ocean(2, 24, 16, 5);
  config.bottom_height =
      from_indices([](Count i, Count j, Count) { return i >= 8 && i < 16 && j < 8 ? 10.0 : -2000.0; });
  config.tiles = {3, 2};
  const auto apart = run(config, 4);
  config.joins_tiles = true;
  const auto joined = run(config, 4);
  EXPECT_EQ(joined->partition().tiles.size(), 1U);
  EXPECT_EQ(joined->dealt_tiles().tiles.size(), 5U);
  EXPECT_TRUE(agree(snapshot(*joined), snapshot(*apart)));
}

TEST(Partition, ChangesNoBitOfAGridWiderThanABlock) {
  ModelConfig config = noisy_ocean(3, 301, 45, 12);
  config.substeps = 60;
  const auto whole = run(config, 2);
  config.tiles = {7, 5};
  EXPECT_FALSE(whole->health().non_finite);
  EXPECT_EQ(run(config, 2)->state_hash(), whole->state_hash());
}

// Blocks far from land run without masks, and which those are depends on the partition.
TEST(Partition, ChangesNoBitWhereOpenWaterMeetsLand) {
  for (const std::uint64_t seed : {0, 1, 2}) {
    ModelConfig config = noisy_ocean(seed, 290, 75, 9);
    if (seed == 1) config.momentum_advection.vorticity_order = 9;
    if (seed == 2) std::tie(config.stepper, config.coordinate) = std::pair(Stepper::rk3, VerticalCoordinate::z_star);
    // Ridges, 13 rows apart, so that they lie at many distances from the blocks' edges.
    config.bottom_height =
        from_indices([](Count i, Count j, Count) { return j == 9 + 13 * (i / 47) && i % 47 < 9 ? -700.0 : -3000.0; });
    const std::uint64_t whole = run(config, 2)->state_hash();
    for (const TileCounts tiles : {TileCounts{2, 2}, {3, 3}, {1, 4}, {5, 5}, {13, 6}}) {
      config.tiles = tiles;
      EXPECT_EQ(run(config, 2)->state_hash(), whole) << "seed " << seed << " on " << tiles.x << "x" << tiles.y;
    }
  }
}

TEST(Partition, ChangesNoBitWhenLevelsAreCutIntoPieces) {
  for (std::uint64_t seed = 0; seed < 2 * every_scheme; ++seed) {
    ModelConfig config =
        seed % 5 == 0 ? noisy_ocean(seed, 22, 60, 23) : random_ocean(seed + 700, 22, 17, 11 + seed % 7);
    config.precision = seed % 2 == 0 ? Precision::f64 : Precision::f32;
    const auto planned_for = [&](int processors) {
      plan_for_processors(processors);
      Snapshot state = snapshot(*run(config, 2));
      plan_for_processors(0);
      return state;
    };
    EXPECT_TRUE(agree(planned_for(6 + static_cast<int>(seed * seed)), planned_for(1))) << "seed " << seed;
  }
}

// On a GPU the later steps are replayed from graphs, unless each kernel is being timed.
TEST(Launches, InGraphsChangeNoBit) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    ModelConfig config = random_ocean(seed + 800);
    config.checks_buffers = false;
    const auto after_steps = [&] {
      const auto model = run(config, 9);
      for (int n = 0; n < 9; ++n) model->step(stable_dt / 2);
      return model->state_hash();
    };
    std::uint64_t one_by_one = 0;
    EXPECT_FALSE(profile_kernels([&] { one_by_one = after_steps(); }).empty());
    EXPECT_EQ(after_steps(), one_by_one) << "seed " << seed;
  }
}

TEST(ModelOnRanks, GivesTheBitsOfOneTile) {
  for (std::uint64_t seed = 0; seed < 7; ++seed) {
    ModelConfig config = random_ocean(seed);
    const std::uint64_t whole = run(config, 3)->state_hash();
    config.tiles = {3, 2};
    const auto cut = make_model(config, Communicator());
    for (int n = 0; n < 3; ++n) cut->step(stable_dt);
    EXPECT_EQ(cut->state_hash(), whole) << "seed " << seed;
  }
}

/// Resumes on another partition, in a model that has taken this many steps of its own.
void expect_exact_restart(ModelConfig config, int steps_before) {
  const auto straight = run(config, 3);
  config.tiles = {2, 3};
  const auto resumed = run(config, steps_before);
  restore(*resumed, snapshot(*straight), straight->clock());
  EXPECT_TRUE(agree(snapshot(*resumed), snapshot(*straight)));
  for (int n = 0; n < 3; ++n) {
    straight->step(stable_dt);
    resumed->step(stable_dt);
  }
  EXPECT_TRUE(agree(snapshot(*resumed), snapshot(*straight)));
}

TEST(Restart, ChangesNoBitOnAnotherPartition) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    SCOPED_TRACE(seed);
    expect_exact_restart(random_ocean(seed + 100), static_cast<int>(seed % 2));
  }
}

TEST(Restart, ChangesNoBitAcrossTheFoldWithEveryClosureAndAnAtmosphere) {
  for (const bool z_star : {false, true}) {
    ModelConfig config = noisy_ocean(5, 20, 15, 5);
    add_bathymetry(config, 5);
    make_tripolar(config);
    if (z_star) std::tie(config.stepper, config.coordinate) = std::pair{Stepper::rk3, VerticalCoordinate::z_star};
    add_every_closure(config);
    add_atmosphere(config, 5);
    expect_exact_restart(config, 0);
  }
}

TEST(Restart, FromACopyOnTheDeviceChangesNoBit) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    const ModelConfig config = random_ocean(seed + 150);
    const auto model = run(config, 2);
    const auto saved = model->copy_state();
    for (const int steps : {3, 2}) {
      for (int n = 0; n < steps; ++n) model->step(stable_dt);
      EXPECT_TRUE(agree(snapshot(*model), snapshot(*run(config, 2 + steps)))) << "seed " << seed;
      model->restore(*saved);
    }
  }
}

TEST(Restart, AfterABlowUpIsAsGoodAsANewModel) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    const ModelConfig config = random_ocean(seed + 170);
    const auto model = run(config, 0);
    const Snapshot start = snapshot(*model);
    Snapshot ruined = start;
    std::ranges::fill(ruined["T"].values, NAN);
    restore(*model, ruined, {});
    for (int n = 0; n < 3; ++n) model->step(stable_dt);
    ASSERT_TRUE(std::isnan(model->health().max_speed));

    write_fields(*model, start, {FieldRole::state});
    model->start_over();
    for (int n = 0; n < 2; ++n) model->step(stable_dt);
    EXPECT_TRUE(agree(snapshot(*model), snapshot(*run(config, 2)))) << "seed " << seed;
  }
}

// Checking the buffers puts NaN in the land of the stepped fields, and the sources here put it in the inputs.
TEST(Land, ValuesInItChangeNothing) {
  for (std::uint64_t seed = 0; seed < 2 * every_scheme; ++seed) {
    ModelConfig clean = random_ocean(seed + 200);
    clean.precision = seed < every_scheme ? Precision::f64 : Precision::f32;
    ModelConfig poisoned = clean;
    clean.checks_buffers = false;
    for (auto& [name, field] : poisoned.fields) {
      const auto poison = [&](SharedSource& source) {
        source = from_indices([&clean, source](Count i, Count j, Count k) {
          const bool in_land = i < clean.grid.nx && j < clean.grid.ny && k < floor_of(clean, i, j);
          return in_land ? NAN : value_of(*source, clean.grid, ccc, i, j, k);
        });
      };
      poison(field.initial);
      if (SharedSource& flux = field.boundaries[static_cast<std::size_t>(Side::top)].source) poison(flux);
    }
    const auto model = run(poisoned, 4);
    EXPECT_TRUE(agree(snapshot(*model), snapshot(*run(clean, 4)))) << "seed " << seed;
    EXPECT_FALSE(model->health().non_finite) << "seed " << seed;
  }
}

TEST(Land, TwoLevelsOfItUnderAFlatFloorChangeNothing) {
  for (std::uint64_t seed = 0; seed < every_scheme; ++seed) {
    ModelConfig flat = random_ocean(seed + 300, 19);
    flat.bottom_height = nullptr;
    ModelConfig deep = flat;
    deep.grid.z_faces.insert(deep.grid.z_faces.begin(), {-4000, -3500});
    deep.bottom_height = std::make_shared<ConstantSource>(-3000);
    const auto raise = [&](SharedSource& source) {
      if (!source) return;
      source = from_indices(
          [&flat, source](Count i, Count j, Count k) { return value_of(*source, flat.grid, ccc, i, j, k - 2); });
    };
    for (auto& [name, field] : deep.fields) {
      raise(field.initial);
      for (BoundaryCondition& condition : field.boundaries) raise(condition.source);
    }

    Snapshot over_land = snapshot(*run(deep, 4));
    for (auto& [name, field] : over_land) {
      if (field.nodes.z.size() > 1)
        field.values.erase(field.values.begin(), field.values.begin() + field.nodes.offset(0, 0, 2));
    }
    EXPECT_TRUE(agree(over_land, snapshot(*run(flat, 4)))) << "seed " << seed;
  }
}

TEST(BuoyancyTracer, MovesTheWaterAsATemperatureOfTheSameBuoyancyDoes) {
  for (const bool z_star : {false, true}) {
    ModelConfig linear = noisy_ocean(6);
    add_bathymetry(linear, 6);
    if (z_star) std::tie(linear.stepper, linear.coordinate) = std::pair{Stepper::rk3, VerticalCoordinate::z_star};
    linear.fields["T"].initial = noisy(6, 0, 1e-3);
    linear.buoyancy.equation = EquationOfState::linear;
    linear.buoyancy.gravity = 8;
    linear.buoyancy.thermal_expansion = 0.125;
    linear.buoyancy.haline_contraction = 0;

    ModelConfig direct = linear;
    direct.buoyancy.equation = EquationOfState::buoyancy_tracer;
    direct.tracers = {"b", "c"};
    direct.fields["b"] = direct.fields["T"];
    direct.fields.erase("T");
    direct.fields.erase("S");
    direct.tiles = {2, 2};

    const Snapshot expected = snapshot(*run(linear, 3));
    EXPECT_TRUE(
        agree(snapshot(*run(direct, 3)), {{"u", expected.at("u")}, {"b", expected.at("T")}, {"c", expected.at("c")}}));
  }
}

TEST(StateHash, NoticesOneValue) {
  const auto model = run(noisy_ocean(4), 1);
  const std::uint64_t before = model->state_hash();
  Snapshot state = snapshot(*model);
  restore(*model, state, model->clock());
  EXPECT_EQ(model->state_hash(), before);
  state["S"].values[77] = std::nextafter(state["S"].values[77], 0);
  restore(*model, state, model->clock());
  EXPECT_NE(model->state_hash(), before);
}

}  // namespace
}  // namespace ocean::test
