#include <gtest/gtest.h>

#include <map>

#include "drivers/library/simulation.hpp"
#include "kernels/forcing/relaxation.hpp"

namespace ocean {
namespace {

Experiment small_gyre(const std::vector<std::string>& settings = {}) {
  Experiment experiment{.base = "gyre", .settings = {"grid.size=17x16x4", "time.step=600", "time.steps=3"}};
  experiment.settings.insert(experiment.settings.end(), settings.begin(), settings.end());
  return experiment;
}

std::vector<double> final_state(Simulation& simulation) {
  while (!simulation.reached_end()) simulation.step();
  std::vector<double> state;
  for (const char* field : {"u", "v", "eta", "T", "S"}) {
    const std::vector<double> values = simulation.read(field);
    state.insert(state.end(), values.begin(), values.end());
  }
  return state;
}

/// 1e-6 * (latitude - field), by the model's own kernel.
CustomForcing relaxation_to_latitude(const std::string& field) {
  const auto launch = []<class Real>(const ForcingCall<Real>& call) {
    const Forcing<Real> forcing{.rate = static_cast<Real>(1e-6), .target = {{}, call.latitude}};
    apply_forcing(call.geometry, call.inputs[1], forcing, {call.tendency, true});
  };
  return {field, {"T", field}, {launch, launch}};
}

TEST(LibraryOnRanks, CustomForcingsActAsTheSameOnesInSettingsDo) {
  for (const char* variant : {"run.precision=f64", "run.precision=f32", "time.stepper=rk3"}) {
    Experiment custom = small_gyre({variant, "run.partition=3x2"});
    Experiment built_in = small_gyre({variant});
    for (const std::string field : {"u", "v", "S"}) {
      custom.forcings.push_back(relaxation_to_latitude(field));
      built_in.settings.push_back("fields." + field + ".relaxation.test={rate=1e-6, target='lat'}");
    }
    Simulation forced(custom, {});
    Simulation expected(built_in, Communicator::alone());
    EXPECT_EQ(final_state(forced), final_state(expected)) << variant;
  }
}

TEST(Library, GivesAForcingTheTimeOfEachStage) {
  std::vector<double> times;
  const auto record = [&](const auto& call) { times.push_back(call.time); };
  Experiment experiment = small_gyre({"time.stepper=rk3"});
  experiment.forcings.push_back({"T", {}, {record, record}});
  Simulation simulation(experiment, Communicator::alone());
  simulation.step();
  simulation.step();
  EXPECT_EQ(times, (std::vector<double>{0, 200, 300, 600, 800, 900}));
  EXPECT_EQ(simulation.time(), 1200);
}

TEST(LibraryOnRanks, SettingFieldsIsTheSameAsGivingThemInSettings) {
  Simulation set(small_gyre({"run.partition=3x2"}), {});
  set.set("u", [](double /*longitude*/, double latitude, double /*z*/) { return latitude / 1024; });
  set.set("eta", [](double longitude, double /*latitude*/, double /*z*/) { return longitude / 1024; });
  set.set("S", [](double /*longitude*/, double /*latitude*/, double z) { return 35 - z / 1024; });
  Simulation expected(
      small_gyre({"fields.u.initial=lat / 1024", "fields.eta.initial=lon / 1024", "fields.S.initial=35 - z / 1024"}),
      Communicator::alone());
  EXPECT_EQ(final_state(set), final_state(expected));
}

TEST(LibraryOnRanks, WritesABoxAcrossTilesAndNothingElse) {
  Simulation simulation(small_gyre({"run.partition=3x2"}), {});
  const Box box{{4, 13}, {6, 10}, {1, 3}};
  std::vector<double> values;
  while (std::ssize(values) < box.size()) values.push_back(-static_cast<double>(values.size()));
  simulation.write("S", box, values);
  EXPECT_EQ(simulation.read("S", box), values);
  EXPECT_EQ(std::ranges::count(simulation.read("S"), 35), simulation.nodes("S").size() - box.size());
}

TEST(LibraryOnRanks, GoesOnAfterAFailureOnceEveryFieldIsSet) {
  const std::string catke = "closures.catke.enabled=true";
  const std::vector<std::vector<std::string>> variants{
      {"time.stepper=ab2"}, {"time.stepper=rk3", "grid.vertical_coordinate=z_star"}, {catke}};
  for (std::vector<std::string> settings : variants) {
    std::map<std::string, double> values{{"u", 0}, {"v", 0}, {"eta", 0}, {"T", 10}, {"S", 35}};
    if (settings.front() == catke) values["e"] = 1e-6;
    const auto set_all = [&](Simulation& simulation) {
      for (const auto& entry : values) {
        simulation.set(entry.first,
                       [&](double /*longitude*/, double /*latitude*/, double /*z*/) { return entry.second; });
      }
    };
    Simulation expected(small_gyre(settings), Communicator::alone());
    set_all(expected);

    settings.insert(settings.end(), {"run.partition=3x2", "time.steps=4"});  // one for the failure
    Simulation failed(small_gyre(settings), {});
    failed.set("T", [](double longitude, double /*latitude*/, double /*z*/) { return 1e300 * longitude; });
    EXPECT_THROW(failed.step(), RunError) << settings.front();
    set_all(failed);
    EXPECT_EQ(final_state(failed), final_state(expected)) << settings.front();
  }
}

TEST(Library, RefusesBadArguments) {
  Simulation simulation(small_gyre(), Communicator::alone());
  const std::vector<double> one{1};
  EXPECT_THROW(std::ignore = simulation.read("salt"), InputError);
  EXPECT_THROW(std::ignore = simulation.read("S", {{0, 18}, {0, 1}}), InputError);
  EXPECT_THROW(simulation.write("S", {{0, 2}, {0, 1}}, one), InputError);
  EXPECT_THROW(simulation.write("w", {{0, 1}, {0, 1}}, one), InputError);

  Experiment experiment = small_gyre();
  experiment.forcings = {relaxation_to_latitude("eta")};
  EXPECT_THROW(Simulation(experiment, Communicator::alone()), InputError);
  EXPECT_THROW(Simulation(small_gyre({"grid.sise=9x9x9"}), Communicator::alone()), InputError);
}

}  // namespace
}  // namespace ocean
