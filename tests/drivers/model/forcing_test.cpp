// One Euler step of an ocean at rest shows each prescribed term by itself.

#include <cmath>

#include "tests/drivers/model/random_ocean.hpp"

namespace ocean::test {
namespace {

SharedSource constant(double value) { return std::make_shared<ConstantSource>(value); }

ModelConfig still_basin() {
  ModelConfig config = noisy_ocean(0, 12, 11, 4);
  config.grid.east = 60;
  config.grid.periodic_x = false;
  config.buoyancy.equation = EquationOfState::none;
  config.coriolis.rotation_rate = 0;
  config.tracers = {"c"};
  config.fields.clear();
  config.tiles = {2, 2};
  return config;
}

/// 1e-6 for each second of model time, in records 1000 s apart.
class Ramp final : public Source {
 public:
  void sample(Count record, const Grid& /*grid*/, Location /*at*/, const Box& /*box*/,
              std::span<double> values) const override {
    std::fill(values.begin(), values.end(), 1e-3 * static_cast<double>(record));
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }
  [[nodiscard]] bool varies_in_time() const override { return true; }
  [[nodiscard]] RecordBlend blend_at(double time) const override {
    const auto record = static_cast<Count>(time / 1000);
    return {record, record + 1, time / 1000 - static_cast<double>(record)};
  }
};

TEST(Flux, ThroughEachSideChangesTheContentByItsAreaAndSign) {
  for (std::size_t index = 0; index < side_count; ++index) {
    const auto side = static_cast<Side>(index);
    ModelConfig config = still_basin();
    const Grid& grid = config.grid;
    config.fields["c"].boundaries[index].source = constant(1e-3);

    double area = over_surface(config, [](Count, Count) { return 1; });
    if (normal_of(side) == X) area = grid.depth() * 11 * grid.spacing(fcc, 0, 0).dy;
    if (normal_of(side) == Y) area = grid.depth() * 12 * grid.spacing(cfc, 0, is_high(side) ? 11 : 0).dx;
    const double gain = (is_high(side) ? -1 : 1) * 1e-3 * area * stable_dt;
    EXPECT_NEAR(content(config, snapshot(*run(config, 1)), "c"), gain, 1e-13 * std::abs(gain)) << "side " << index;
  }
}

TEST(Flux, ThroughTheBottomEntersTheLowestWetCell) {
  ModelConfig config = still_basin();
  add_bathymetry(config, 1);
  config.fields["c"].boundaries[static_cast<std::size_t>(Side::bottom)].source = constant(1e-3);
  const WholeField c = snapshot(*run(config, 1)).at("c");
  for (Count n = 0; n < c.nodes.size(); ++n) {
    const Count i = n % 12;
    const Count j = n / 12 % 11;
    const Count k = n / 132;
    EXPECT_DOUBLE_EQ(c(i, j, k), k == floor_of(config, i, j) ? 1e-3 * stable_dt / config.grid.dz(ccc, k) : 0);
  }
}

TEST(Forcing, AndRelaxationsAdd) {
  ModelConfig config = still_basin();
  config.fields["c"] = {.initial = constant(1),
                        .forcing = from_indices([](Count, Count, Count k) { return 1e-4 * static_cast<double>(k); }),
                        .relaxations = {{1e-4, constant(0.5), constant(3)}, {1e-5, nullptr, constant(11)}}};
  EXPECT_DOUBLE_EQ(snapshot(*run(config, 1)).at("c")(7, 3, 2), 1 + stable_dt * (2e-4 + 1e-4 + 1e-4));
}

TEST(Forcing, FollowsItsRecordsInTime) {
  ModelConfig config = still_basin();
  config.stepper = Stepper::rk3;
  config.fields["c"].forcing = std::make_shared<Ramp>();
  const double time = 7 * stable_dt;
  EXPECT_NEAR(snapshot(*run(config, 7)).at("c")(2, 9, 1), 1e-6 * time * time / 2, 1e-13);
}

TEST(Drag, SlowsOnlyTheLowestLevelOfAZonalFlow) {
  ModelConfig config = still_basin();
  config.grid.east = 360;
  config.grid.periodic_x = true;
  config.fields["u"].initial = constant(0.5);
  const WholeField free = snapshot(*run(config, 1)).at("u");
  config.drag = {.linear = 1e-3, .quadratic = 2e-3};
  const WholeField slowed = snapshot(*run(config, 1)).at("u");
  const double loss = stable_dt * (1e-3 + 2e-3 * 0.5) * 0.5 / config.grid.dz(ccc, 0);
  EXPECT_NEAR(free(3, 4, 0) - slowed(3, 4, 0), loss, 1e-14);
  EXPECT_NEAR(free(3, 4, 1), slowed(3, 4, 1), 1e-14);
}

TEST(Ab2, TakesAnEulerStepWhenTheStepChanges) {
  ModelConfig config = still_basin();
  config.fields["c"] = {.initial = constant(1), .relaxations = {{1e-4, nullptr, constant(0)}}};
  const auto model = run(config, 1);
  model->step(100);
  EXPECT_DOUBLE_EQ(snapshot(*model).at("c")(1, 1, 1), (1 - 1e-4 * stable_dt) * (1 - 1e-4 * 100));
}

TEST(WaveFrequency, IsThatOfTwoLayersInTheSmallestWetCell) {
  ModelConfig config = still_basin();
  const Grid& grid = config.grid;
  config.coriolis.constant_f = 1e-5;
  config.buoyancy.equation = EquationOfState::buoyancy_tracer;
  config.tracers = {"b"};
  config.fields["b"].initial = from_indices([](Count, Count, Count k) { return k < 2 ? 0 : 0.02; });
  config.bottom_height = from_indices([](Count, Count j, Count) { return j == 0 || j == 10 ? 1 : -3000; });
  const double upper = -grid.z(ccf, 2);
  const double speed = std::sqrt(0.02 * upper * (3000 - upper) / 3000);
  const Spacing smallest = grid.spacing(ccc, 0, 1);
  EXPECT_NEAR(run(config, 0)->wave_frequency(), std::hypot(1e-5, 2 * speed / smallest.dx, 2 * speed / smallest.dy),
              1e-17);
}

TEST(Health, NamesTheFirstValueThatIsNotFinite) {
  ModelConfig config = still_basin();
  config.fields["c"].initial =
      from_indices([](Count i, Count j, Count k) { return i >= 7 && j >= 3 && k >= 2 ? INFINITY : 0; });
  const BadValue bad = run(config, 0)->health().non_finite.value_or(BadValue{});
  EXPECT_EQ(std::tie(bad.field, bad.i, bad.j, bad.k), std::tuple("c", 7, 3, 2));
}

TEST(Float32, WenoStaysFiniteOnARippleAndAcrossAJump) {
  for (const int order : {3, 5, 7, 9}) {
    ModelConfig config = noisy_ocean(9, 24, 14, 12);
    config.precision = Precision::f32;
    config.tracer_advection = {order};
    config.tracers = {"T", "S", "ripple", "jump"};
    config.fields.erase("c");
    config.fields["ripple"].initial = noisy(1, 340, 1e-3);
    config.fields["jump"].initial =
        from_indices([](Count i, Count j, Count k) { return i < 12 && j < 7 && k < 6 ? 1e7 : 0; });
    const auto model = run(config, 20);
    const Snapshot state = snapshot(*model);
    EXPECT_FALSE(model->health().non_finite) << "order " << order;
    EXPECT_NEAR(state.at("ripple").largest(), 340, 1e-2) << "order " << order;
    EXPECT_NEAR(state.at("jump").largest(), 1e7, 1e6) << "order " << order;
  }
}

}  // namespace
}  // namespace ocean::test
