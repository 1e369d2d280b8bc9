// From a settings file to a plan, without a model.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "drivers/settings/print.hpp"
#include "drivers/settings/read.hpp"
#include "drivers/setup/plan.hpp"
#include "tests/support/fuzzer.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

Settings settings_from(const std::string& toml, const Arguments& assignments = {}) {
  const ScratchFolder folder;
  Settings settings = read_settings(folder.write("case.toml", toml));
  for (const std::string& assignment : assignments) read_assignment(settings, assignment, "--set");
  return settings;
}

Plan plan_from(const std::string& toml, const Arguments& assignments = {}, Purpose purpose = Purpose::run) {
  return make_plan({"case", settings_from(toml, assignments)}, purpose, Communicator::alone());
}

std::string refusal_of(const std::string& toml) {
  try {
    plan_from(toml);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

double value_at(const SharedSource& source, const Grid& grid, Location at, Count i, Count j, Count k,
                Count record = 0) {
  double value = 0;
  source->sample(record, grid, at, {{i, i + 1}, {j, j + 1}, {k, k + 1}}, {&value, 1});
  return value;
}

const BoundaryCondition& condition(const Plan& plan, const std::string& field, Side side) {
  return plan.model.fields.at(field).boundaries.at(static_cast<std::size_t>(side));
}

TEST(Settings, EveryDefaultIsValid) {
  for (const Setting& setting : settings_table()) {
    if (setting.fallback.empty()) continue;
    EXPECT_NO_THROW(checked(setting, std::string(setting.fallback))) << setting.key;
  }
}

TEST(Settings, AreTheSameHoweverTheyAreTyped) {
  const std::string clean =
      "[run]\npartition = \"2x2\"\n[time]\nstep = 60\nduration = \"30d\"\n[closures.catke]\nenabled = true\n";
  for (const char* variant :
       {"\xEF\xBB\xBF[run]\r\npartition = '2X2'\r\n[time]\r\nstep = 60.0\r\nduration = \"30 "
        "days\"\r\n[closures.catke]\r\nenabled = true",
        "run.partition = [2, 2]\ntime = { step = '1 min', duration = 2592e3 }\nclosures.catke.enabled = 'True'"}) {
    EXPECT_EQ(to_toml(settings_from(variant), Comments::none), to_toml(settings_from(clean), Comments::none))
        << variant;
  }
}

TEST(Settings, TakeDatesWithoutQuotes) {
  EXPECT_EQ(settings_from("time.start = 1958-01-02").text("time.start"), "1958-01-02");
  EXPECT_EQ(settings_from("time.start = 1958-01-02 06:00:00Z").text("time.start"), "1958-01-02T06:00:00Z");
}

TEST(Settings, RefuseAKeyThatIsTooDeepToParse) {
  std::string key = "a";
  while (key.size() < 900'000) key += ".a";
  EXPECT_EQ(occurrences(refusal_of(key + " = 1"), "the limit"), 1);
}

TEST(Settings, TheCommandLineBeatsTheFileAndTheFileItsBase) {
  const Settings settings =
      settings_from("base = 'gyre'\n[grid]\nnorth = 60\nsouth = 20\n[fields.T]\ninitial = { variable = 'a' }",
                    {"grid.north=50", "time.steps=7", "fields.T.initial.units=K", "fields.S.initial=none"});
  EXPECT_EQ(settings.number("grid.east"), 60);
  EXPECT_EQ(settings.number("grid.south"), 20);
  EXPECT_EQ(settings.number("grid.north"), 50);
  EXPECT_EQ(settings.integer("time.steps"), 7);
  EXPECT_FALSE(settings.find("time.duration"));
  EXPECT_FALSE(settings.find("fields.T.initial"));
  EXPECT_EQ(settings.text("fields.T.initial.variable"), "a");
  EXPECT_EQ(settings.text("fields.T.initial.units"), "K");
}

TEST(Settings, PrintedTextStaysText) {
  const Settings settings =
      settings_from("base = 'gyre'\n[[fields.S.relaxation]]\nrate = 1e-7\ntarget = { variable = 'S', file = 'a b.nc' }",
                    {"description=a \"b\" \\ c\n[grid]\nnorth = 3"});
  const std::string printed = to_toml(settings, Comments::meanings);
  EXPECT_EQ(to_toml(settings_from(printed), Comments::meanings), printed);
  EXPECT_EQ(settings_from(printed).text("description"), settings.text("description"));
}

TEST(Settings, ThatCannotWorkAreRefusedWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> examples{
      {"\n[free_surface]\nsubstep = 3",
       "case.toml:3: free_surface.substep is not a setting. Did you mean free_surface.substeps?"},
      {"substeps = 30", "Did you mean free_surface.substeps?"},
      {"fields.T.top.wind = 1", "[fields.T.top] holds flux, value, gradient."},
      {"closures.catke = true", "[closures.catke] holds enabled, "},
      {"nx = 48", "The top level holds base, "},
      {"fields.T.relaxation.rate = 1", "Did you mean fields.T.relaxation.<name>.rate?"},
      {"\nbase = 'gyro'", "case.toml:2: base is"},
      {"time.step = 00:20:00", "must be a duration"},
      {"fields.T.inital = 1", "Did you mean fields.T.initial?"},
      {"grid.depth = 'deep'", "must be a number from"},
      {"planet.rotation_rate = nan", "must be a number"},
      {"time.step = '60 kg'", "must be a duration"},
      {"time.step = 20min", "in straight quotes"},
      {"time.steps = 2.5", "whole number"},
      {"grid.size = '48x24'", "NXxNYxNZ"},
      {"grid.size = '10x10x1001'", "the limit is 1000"},
      {"grid.z_faces = [0, -10, -5]\ngrid.size = '8x8x2'", "must fall steadily"},
      {"grid.z_faces = [0, -10]", "15 levels need 16"},
      {"grid.north = 90", "between grid.south"},
      {"grid.bottom_height = 4000", "no wet cell"},
      {"grid.bottom_height = 'z'", "varies with depth"},
      {"grid.vertical_coordinate = 'z-star'", "rk3"},
      {"time.step = 'adaptive'", "rk3"},
      {"grid.kind = 'tripolar'", "land at its two poles"},
      {"grid.kind = 'tripolar'\ngrid.bottom_height = 'lon > 60 && lon < 80 ? 0 : -1000'", "water at its pole"},
      {"fields.T.initial = '3 \u2013 lat'", "ASCII"},
      {"tracers.advection = 'weno4'", "\"weno7\""},
      {"tracers.passive = ['T']", "taken"},
      {"tracers.passive = ['area_cc']", "taken"},
      {"fields.c.initial = 1", "tracers.passive"},
      {"fields.T.west.flux = 1", "periodic"},
      {"fields.T.top = { flux = 1, value = 2 }", "cannot be given with"},
      {"fields.T.initial = '1,5'", "comma"},
      {"fields.T.initial = 'lat = 3 ? 1 : 0'", "=="},
      {"fields.T.initial = 'latt'", "it may use lon, lat"},
      {"fields.T.initial = 't'", "varies in time"},
      {"fields.T.relaxation.a.target = 1", "rate is needed"},
      {"base = 'simple'\nsurface.heat_flux = 100", "needs the tracer T"},
      {"base = 'simple'\nclosures.catke.enabled = true", "needs buoyancy"},
      {"closures.catke.enabled = true\nfields.e.top.value = 1", "CATKE gives e a flux"},
      {"time.step = 1200\nclosures = { laplacian.viscosity = 1e4, reference_spacing = 100 }", "is too strong"},
      {"atmosphere.temperature = 10", "specific_humidity is needed"},
      {"base = 'climate'\ngrid.size = '48x24x5'\natmosphere.temperature = 290", "Check its units"},
      {"base = 'climate'\ngrid.size = '48x24x5'\nfields.T.top.value = 3", "value or gradient of T"},
      {"base = 'simple'\natmosphere.eastward_wind = 3", "needs the tracers T and S"},
      {"base = 'baroclinic'\ntime.step = '1h'", "gravity waves on this grid need"},
      {"time.step = '1y'", "The limit is 2000"},
      {"time.step = 1200\nclosures.laplacian.diffusivity = 1e7", "closures.laplacian.diffusivity is too strong"},
      {"time.step = 1200\nclosures.biharmonic.viscosity = 1e17", "closures.biharmonic.viscosity is too strong"}};
  for (const auto& [toml, reason] : examples) EXPECT_EQ(occurrences(refusal_of(toml), reason), 1) << refusal_of(toml);
}

TEST(Settings, DamagedFilesAreAcceptedOrRefusedButNeverCrash) {
  std::vector<std::string> documents;
  for (const BuiltInCase& known : built_in_cases()) documents.emplace_back(known.toml);
  Fuzzer fuzzer(documents);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    refused += refusal_of(fuzzer.next()) == "accepted" ? 0 : 1;  // any other exception fails the test
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 300);
}

TEST(SurfaceFluxes, TakeTheUsersUnitsAndSigns) {
  const std::string toml =
      "buoyancy = { reference_density = 1000, heat_capacity = 4000 }\n"
      "surface = { stress_x = 0.1, heat_flux = 200, freshwater_flux = 1e-7 }\nfields.T.top.flux = 1e-5";
  const Plan plan = plan_from(toml);
  const auto upward = [&](const char* field) {
    return value_at(condition(plan, field, Side::top).source, plan.model.grid, ccc, 0, 0, 0);
  };
  EXPECT_DOUBLE_EQ(upward("u"), -1e-4);
  EXPECT_DOUBLE_EQ(upward("T"), 1e-5 - 5e-5);
  EXPECT_DOUBLE_EQ(upward("S"), 35e-7);

  const Plan moving = plan_from(toml, {"grid.vertical_coordinate=z_star", "time.stepper=rk3"});
  EXPECT_EQ(condition(moving, "S", Side::top).source, nullptr);
  EXPECT_EQ(value_at(moving.model.fields.at("eta").forcing, moving.model.grid, ccc, 0, 0, 0), 1e-7);
}

TEST(Formulas, AreEvaluatedAtTheFieldsOwnNodesAndTimes) {
  const Plan plan =
      plan_from("grid.size = '36x16x4'\ntime.step = 100\nfields.u.forcing = 'lon + 1e3 * lat + 1e6 * depth + t / 1e3'");
  const SharedSource& forcing = plan.model.fields.at("u").forcing;
  const RecordBlend blend = forcing->blend_at(325);
  EXPECT_EQ(blend.earlier, 3);
  EXPECT_EQ(blend.weight, 0.25);
  EXPECT_DOUBLE_EQ(value_at(forcing, plan.model.grid, fcc, 2, 8, 3, blend.later), 20 + 5e3 + 500e6 + 0.4);
}

TEST(Formulas, GiveANodeTheSameValueInAnyBox) {
  for (const std::string formula : {"noise", "z", "lat", "sind(lon) * lat + depth * noise"}) {
    const Plan plan =
        plan_from("grid.size = '9x7x4'\nbuoyancy.equation_of_state = 'linear'", {"fields.T.initial=" + formula});
    const SharedSource& source = plan.model.fields.at("T").initial;
    const Box box{{2, 8}, {1, 5}, {1, 4}};
    std::vector<double> values(box.size());
    source->sample(0, plan.model.grid, ccc, box, values);
    EXPECT_EQ(values.at(box.offset(6, 3, 2)), value_at(source, plan.model.grid, ccc, 6, 3, 2)) << formula;
    EXPECT_NE(values.front(), values.back()) << formula;
  }
}

TEST(TimeStep, ByDefaultRespectsEveryLimitAtAnySize) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const auto cells = [&] { return static_cast<int>(std::pow(10, 1 + static_cast<double>(random() % 300) / 100)); };
    const Plan plan = plan_from("base = 'baroclinic'\nclosures.laplacian.viscosity = 1e3",
                                {fmt::format("grid.size={}x{}x5", cells(), cells())});
    const Spacing polar = plan.model.grid.spacing(ccc, 0, 0);
    const double reach = plan.step.dt * std::hypot(1 / polar.dx, 1 / polar.dy);
    EXPECT_LE(reach * std::sqrt(9.80665 * 4000) * 2 / 30, 0.7);  // surface waves
    EXPECT_LE(reach * 2 * 7.8, 0.5);                             // the first internal mode
    EXPECT_LE(plan.step.dt * 1.35e-4, 0.5);                      // inertial motion
    EXPECT_LE(4 * 1e3 * reach * reach / plan.step.dt, 0.9);      // viscosity
  }
}

TEST(TimeStep, FollowsTheInitialStratificationAndFlow) {
  const std::string toml = "grid.size = '720x320x10'\nbuoyancy.equation_of_state = 'tracer'";
  const double calm = plan_from(toml).step.dt;
  EXPECT_LT(plan_from(toml, {"fields.b.initial=1e-4 * z"}).step.dt, calm / 3);
  EXPECT_LT(plan_from(toml, {"fields.u.initial=10"}).step.dt, calm / 3);
}

TEST(TimeStep, OfABenchmarkIsTheBaselinesWhereThatIsStable) {
  EXPECT_EQ(plan_from("base = 'baroclinic'", {"grid.size=768x768x64"}, Purpose::bench).step.dt, 1);
  EXPECT_EQ(plan_from("base = 'earth-like'", {}, Purpose::bench).step.dt, 60);
  EXPECT_EQ(plan_from("base = 'simple'", {}, Purpose::bench).step.dt, 60);
  EXPECT_LT(plan_from("base = 'simple'", {"grid.size=72000x12000x4"}, Purpose::bench).step.dt, 60);
}

}  // namespace
}  // namespace ocean::test
