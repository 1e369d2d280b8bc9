// Each closure against a solution that is known.

#include <cmath>
#include <numbers>

#include "tests/drivers/model/random_physics.hpp"

namespace ocean::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr Count cells = 16;
constexpr Count levels = 8;
constexpr double dz = 10;
constexpr auto top = static_cast<std::size_t>(Side::top);
constexpr auto bottom = static_cast<std::size_t>(Side::bottom);

SharedSource constant(double value) { return std::make_shared<ConstantSource>(value); }
double centered(Count index) { return static_cast<double>(index) + 0.5; }

/// At rest, with square cells, and so small that it is flat to a part in a million.
ModelConfig channel() {
  ModelConfig config;
  config.grid = {.nx = cells, .ny = cells, .east = 0.16, .south = -0.08, .north = 0.08};
  for (Count n = levels; n >= 0; --n) config.grid.z_faces.push_back(-dz * static_cast<double>(n));
  config.coriolis.rotation_rate = 0;
  config.tracers = {"c"};
  config.tiles = {2, 2};
  config.checks_buffers = true;
  return config;
}

ModelConfig stratified_channel(double n2) {
  ModelConfig config = channel();
  config.buoyancy.equation = EquationOfState::buoyancy_tracer;
  config.tracers = {"b"};
  config.fields["b"].initial = from_indices([=](Count, Count, Count k) { return n2 * dz * centered(k); });
  return config;
}

double spacing() { return channel().grid.spacing(ccc, 0, 0).dy; }

Snapshot after(const ModelConfig& config, int steps, double dt) {
  const auto model = run(config, 0);
  for (int n = 0; n < steps; ++n) model->step(dt);
  return snapshot(*model);
}

/// The explicit tendency that the closures give a field in the initial state.
WholeField closure_tendency(ModelConfig config, const std::string& field) {
  WholeField tendency = after(config, 1, 1).at(field + ".tendency");
  config.closures = {};
  config.parameters.clear();
  const WholeField without = after(config, 1, 1).at(field + ".tendency");
  for (std::size_t n = 0; n < tendency.values.size(); ++n) tendency.values[n] -= without.values[n];
  return tendency;
}

TEST(LateralMixing, DampsAWaveAtTheRateOfItsScaledCoefficients) {
  const double wavenumber2 = std::pow(2 / spacing() * std::sin(3 * pi / cells), 2);
  const auto wave = [](Count i) { return 1e-3 * std::sin(6 * pi * centered(i) / cells); };
  for (const std::string field : {"c", "v"}) {
    for (const double ratio : {1.0, 0.5}) {
      ModelConfig config = channel();
      config.fields[field].initial = from_indices([=](Count i, Count, Count) { return wave(i); });
      config.closures = {.laplacian = {50, 50}, .biharmonic = {1e8, 1e8}};
      if (ratio != 1) config.closures.reference_spacing = spacing() / ratio;
      const double rate = 50 * ratio * wavenumber2 + 1e8 * std::pow(ratio, 3) * wavenumber2 * wavenumber2;
      const WholeField tendency = closure_tendency(config, field);
      for (Count i = 0; i < cells; ++i) EXPECT_NEAR(tendency(i, 8, 3), -rate * wave(i), 1e-8 * rate) << field << ratio;
    }
  }
}

TEST(LateralMixing, CarriesTracersAndMomentumThroughAWallWithAValue) {
  for (const std::string field : {"c", "u"}) {
    ModelConfig config = channel();
    config.closures.laplacian = {50, 50};
    config.fields[field].boundaries[static_cast<std::size_t>(Side::north)] = {ConditionKind::value, constant(1)};
    const WholeField tendency = closure_tendency(config, field);
    const double expected = 2 * 50 / (spacing() * spacing());
    EXPECT_NEAR(tendency(5, cells - 1, 2), expected, 1e-5 * expected) << field;
    EXPECT_EQ(tendency(5, cells - 2, 2), 0) << field;
  }
}

TEST(LateralMixing, BiharmonicViscosityExertsNoStressOnFreeSlipWalls) {
  ModelConfig config = noisy_ocean(1);
  config.closures.biharmonic.viscosity = 1e16;
  const auto imbalance = [&] {
    const WholeField force = closure_tendency(config, "u");
    return over_surface(config, [&](Count i, Count j) { return force(i, j, 2); }) /
           over_surface(config, [&](Count i, Count j) { return std::abs(force(i, j, 2)); });
  };
  EXPECT_LT(std::abs(imbalance()), 1e-11);
  config.fields["u"].boundaries[static_cast<std::size_t>(Side::south)] = {ConditionKind::value, constant(1)};
  EXPECT_GT(std::abs(imbalance()), 1e-3);
}

TEST(LateralMixing, NoSlipSlowsAUniformFlowBesideTheWall) {
  ModelConfig config = channel();
  config.grid = {.nx = 30, .ny = 22, .z_faces = {-4000, -2000, 0}};
  config.closures.laplacian.viscosity = 1e5;
  config.fields["u"].initial = constant(0.1);
  EXPECT_NEAR(after(config, 100, 1200).at("u")(0, 0, 1), 0.09997, 1e-5);
  for (const Side side : {Side::south, Side::north}) {
    config.fields["u"].boundaries[static_cast<std::size_t>(side)] = {ConditionKind::value, constant(0)};
  }
  EXPECT_NEAR(after(config, 100, 1200).at("u")(0, 0, 1), 0.09828, 1e-5);
}

TEST(Smagorinsky, GivesAShearTheStressOfItsFormula) {
  const double d = spacing();
  constexpr double a = 1e-13;
  const auto force_on = [&](int power, Smagorinsky constants) {
    ModelConfig config = channel();
    config.closures.smagorinsky = constants;
    config.fields["u"].initial =
        from_indices([=](Count, Count j, Count) { return a * std::pow(d * centered(j), power); });
    return closure_tendency(config, "u")(3, 8, 2);
  };
  const double y = d * centered(8);
  // The stresses are (C d)^2 (2 a y)^2 for u = a y^2, and -(C d)^2 d^2 / 8 (3 a y^2) (6 a) for u = a y^3.
  const double laplacian = std::pow(0.3 * d, 2) * 8 * a * a * y;
  const double biharmonic = -std::pow(0.3 * d * d, 2) / 8 * 36 * a * a * y;
  EXPECT_NEAR(force_on(2, {.laplacian = 0.3}), laplacian, 1e-3 * laplacian);
  EXPECT_NEAR(force_on(3, {.biharmonic = 0.3}), biharmonic, -1e-3 * biharmonic);
}

TEST(Smagorinsky, StaysStableHoweverLargeItsConstants) {
  ModelConfig config = channel();
  config.closures.smagorinsky = {10, 10};
  config.fields["u"].initial = noisy(1, 0, 2);
  config.fields["v"].initial = noisy(2, 0, 2);
  EXPECT_LT(after(config, 100, 60).at("u").largest(), 0.5);
}

TEST(Leith, GivesAShearTheStressOfItsFormula) {
  const double d = spacing();
  constexpr double a = 1e-13;
  ModelConfig config = channel();
  config.parameters["closures.leith.laplacian"] = 1.5;
  config.fields["u"].initial = from_indices([=](Count, Count j, Count) { return a * std::pow(d * centered(j), 3); });
  // For u = a y^3 the viscosity is (C d / pi)^3 6 a y, and the stress is that times 3 a y^2.
  const double expected = std::pow(1.5 * d / pi, 3) * 54 * a * a * std::pow(d * centered(8), 2);
  EXPECT_NEAR(closure_tendency(config, "u")(3, 8, 2), expected, 3e-3 * expected);
}

TEST(Leith, LeavesAUniformShearAloneAwayFromTheWalls) {
  ModelConfig config = channel();
  config.parameters["closures.leith.laplacian"] = 1.5;
  config.fields["u"].initial = from_indices([](Count, Count j, Count) { return 0.01 * centered(j); });
  const WholeField force = closure_tendency(config, "u");
  EXPECT_LT(std::abs(force(3, 8, 2)), 1e-6 * force.largest());
}

TEST(Leith, StaysStableHoweverLargeItsConstant) {
  ModelConfig config = channel();
  config.parameters["closures.leith.laplacian"] = 100;
  config.fields["u"].initial = noisy(1, 0, 2);
  config.fields["v"].initial = noisy(2, 0, 2);
  EXPECT_LT(after(config, 100, 60).at("u").largest(), 0.5);
}

TEST(VerticalMixing, DampsAModeByBackwardEuler) {
  constexpr double dt = 100;
  const auto mode = [](Count k) { return 0.1 * std::cos(pi * centered(k) / levels); };
  ModelConfig config = channel();
  config.closures.vertical = {.viscosity = 3, .diffusivity = 7};
  config.fields["u"].initial = config.fields["c"].initial =
      from_indices([=](Count, Count, Count k) { return mode(k); });
  const Snapshot state = after(config, 1, dt);
  const double wavenumber2 = std::pow(2 / dz * std::sin(pi / (2 * levels)), 2);
  for (Count k = 0; k < levels; ++k) {
    EXPECT_NEAR(state.at("u")(4, 7, k), mode(k) / (1 + dt * 3 * wavenumber2), 1e-12);
    EXPECT_NEAR(state.at("c")(4, 7, k), mode(k) / (1 + dt * 7 * wavenumber2), 1e-12);
  }
}

TEST(VerticalMixing, KeepsTheLinearProfileThatAValueAndAGradientHold) {
  ModelConfig config = channel();
  config.closures.vertical = {0.1, 0.1};
  for (const char* name : {"u", "c"}) {
    FieldConfig& field = config.fields[name];
    field.initial = from_indices([](Count, Count, Count k) { return 1e-3 * dz * centered(k); });
    field.boundaries[bottom] = {ConditionKind::value, constant(0)};
    field.boundaries[top] = {ConditionKind::gradient, constant(1e-3)};
  }
  const Snapshot state = after(config, 1, 100);
  for (Count k = 0; k < levels; ++k) {
    EXPECT_NEAR(state.at("u")(4, 7, k), 1e-3 * dz * centered(k), 1e-12);
    EXPECT_NEAR(state.at("c")(4, 7, k), 1e-3 * dz * centered(k), 1e-12);
  }
}

TEST(VerticalMixing, KeepsTheBitsOfAUniformColumnInFloat32) {
  ModelConfig config = channel();
  config.precision = Precision::f32;
  config.closures.vertical.diffusivity = 0.3;
  config.fields["c"].initial = constant(34.7);
  EXPECT_TRUE(agree(after(config, 50, 100), after(config, 0, 100)));
}

TEST(Convection, MixesUnstableWaterAlone) {
  for (const double n2 : {1e-5, -1e-5}) {
    ModelConfig config = stratified_channel(n2);
    config.closures.convective_adjustment = {.convective = {.diffusivity = 100}};
    const WholeField b = after(config, 5, 100).at("b");
    EXPECT_NEAR((b(3, 3, levels - 1) - b(3, 3, 0)) / (n2 * dz * (levels - 1)), n2 > 0 ? 1 : 0, 1e-5);
  }
}

TEST(Convection, ActsOnTheBottomFaceWhenAValueThereMakesItUnstable) {
  for (const double on_bottom : {1e-3, -1e-3}) {
    ModelConfig config = stratified_channel(0);
    config.closures.convective_adjustment = {.convective = {.diffusivity = 1}};
    config.fields["b"].boundaries[bottom] = {ConditionKind::value, constant(on_bottom)};
    EXPECT_NEAR(closure_tendency(config, "b")(3, 3, 0), std::max(2 * on_bottom / (dz * dz), 0.0), 1e-18);
  }
}

ModelConfig cooled_channel(const Catke& caps) {
  ModelConfig config = stratified_channel(1e-5);
  config.tracers.emplace_back("e");
  config.closures.catke = caps;
  config.fields["b"].boundaries[top].source = constant(1e-7);
  return config;
}

TEST(Catke, ConvectsUnderUniformCoolingFromRestWithoutEnergy) {
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    ModelConfig config = cooled_channel({});
    config.precision = precision;
    config.tiles = {1, 1};
    const Snapshot state = after(config, 600, 100);
    EXPECT_EQ(state.at("u").largest(), 0);
    EXPECT_NEAR(state.at("e.Jb")(3, 3), 1e-7, 1e-10);
    // Without entrainment the layer would be sqrt(2 J t / N2) = 35 m deep.
    EXPECT_GT(state.at("vertical_diffusivity")(3, 3, levels - 2), 0.1);
    EXPECT_LT(std::abs(state.at("N2")(3, 3, levels - 2)), 1e-6);
    EXPECT_NEAR(state.at("N2")(3, 3, 2), 1e-5, 1e-6);
  }
}

TEST(Catke, KeepsToItsCaps) {
  const Snapshot state = after(cooled_channel({.max_viscosity = 0.01, .max_diffusivity = 0.02}), 100, 100);
  EXPECT_EQ(state.at("vertical_viscosity").largest(), 0.01);
  EXPECT_EQ(state.at("vertical_diffusivity").largest(), 0.02);
  const auto top_energy = [](const Catke& caps) {
    return after(cooled_channel(caps), 100, 100).at("e")(3, 3, levels - 1);
  };
  EXPECT_GT(top_energy({.max_tke_diffusivity = 1e-6}), top_energy({}));
}

TEST(Closures, TreatBuoyancyAsATracerLikeALinearEquationOfState) {
  ModelConfig linear = noisy_ocean(2);
  add_bathymetry(linear, 2);
  linear.buoyancy = {.equation = EquationOfState::linear, .haline_contraction = 0};
  linear.tracer_advection = {4};  // the weights of WENO depend on the units
  add_every_closure(linear);
  const double per_degree = linear.buoyancy.gravity * linear.buoyancy.thermal_expansion;

  ModelConfig direct = linear;
  direct.buoyancy.equation = EquationOfState::buoyancy_tracer;
  direct.tracers = {"b", "e"};
  direct.fields["b"].initial = from_indices([&](Count i, Count j, Count k) {
    return per_degree * value_of(*linear.fields["T"].initial, linear.grid, ccc, i, j, k);
  });
  for (const char* name : {"T", "S", "c"}) direct.fields.erase(name);
  linear.fields["T"].boundaries[top].source = constant(1e-4);
  direct.fields["b"].boundaries[top].source = constant(1e-4 * per_degree);

  Snapshot expected = snapshot(*run(direct, 5));
  std::erase_if(expected, [](const auto& field) { return field.first.starts_with("b"); });
  EXPECT_TRUE(agree(snapshot(*run(linear, 5)), expected, 1e-9));
}

}  // namespace
}  // namespace ocean::test
