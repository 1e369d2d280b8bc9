// The program as users call it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/netcdf/file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

const Arguments small{"baroclinic", "--size", "24x12x4"};

/// The text after a key in a report.
std::string entry(const std::string& report, const std::string& key) {
  const std::size_t at = report.find(fmt::format("\"{}\": ", key));
  if (at == std::string::npos) return "missing";
  const std::size_t begin = at + key.size() + 4;
  return report.substr(begin, report.find_first_of(",\n", begin) - begin);
}

class Commands : public testing::Test {
 protected:
  ScratchFolder folder;
};

TEST_F(Commands, ConfigPrintsAFileThatGivesTheSameRun) {
  const Arguments options{"--size", "20x12x4", "--steps", "3"};
  for (const char* name : {"simple", "baroclinic", "islands", "gyre", "earth-like"}) {
    const std::string file = folder.write("printed.toml", run_program(Arguments{"config", name} + options).out);
    EXPECT_EQ(run_program({file}).state_hash(), run_program(Arguments{name} + options).state_hash()) << name;
    EXPECT_EQ(occurrences(run_program({"config"}).out, fmt::format("{}  ", name)), 1);
  }
}

TEST_F(Commands, TheReferencePageIsCurrent) {
  EXPECT_EQ(run_program({"config", "--reference"}).out, read_text(OCEAN_SOURCE_DIR "/docs/settings-reference.md"))
      << "Run: build/ocean-sim config --reference > docs/settings-reference.md";
}

TEST_F(Commands, BenchTakesTheStepsOfARunAndReportsThem) {
  const Outcome bench = run_program(
      Arguments{"bench"} + small + Arguments{"--steps", "3", "--partition", "2X1", "--report", folder / "r.json"}, 2);
  const std::string hash = run_program(small + Arguments{"--steps", "7", "--dt", "1"}).state_hash();
  EXPECT_EQ(bench.state_hash(), hash);

  const std::string report = read_text(folder / "r.json");
  const std::map<std::string, std::string> expected{{"case", "\"baroclinic\""},
                                                    {"precision", "\"f64\""},
                                                    {"size", "\"24x12x4\""},
                                                    {"partition", "\"2x1\""},
                                                    {"ranks", "2"},
                                                    {"steps", "3"},
                                                    {"dt", "1.0"},
                                                    {"substeps", "30"},
                                                    {"state_hash", fmt::format("\"{}\"", hash)}};
  for (const auto& [key, value] : expected) EXPECT_EQ(entry(report, key), value) << key;
  for (const char* key : {"peak_bytes", "startup", "setup", "first_step", "loop", "second_loop", "launches"}) {
    EXPECT_GT(std::stod(entry(report, key)), 0) << key;
  }
  EXPECT_NEAR(std::stod(entry(report, "ms_per_step")), 1e3 * std::stod(entry(report, "second_loop")) / 3, 1e-9);
  EXPECT_EQ(occurrences(report, "\"host\""), 2);
}

TEST_F(Commands, ADurationEndsOnTime) {
  ASSERT_EQ(run_program(small + Arguments{"--dt", "20min", "--duration", "1h30min", "--save", folder / "a.nc"}).status,
            0);
  const auto attributes = netcdf::File::open(folder / "a.nc").attributes();
  EXPECT_EQ(attributes.numbers("time").at(0), 5400);
  EXPECT_EQ(attributes.numbers("step").at(0), 5);

  ASSERT_EQ(run_program(small + Arguments{"--dt", "20min", "--duration", "0.1", "--save", folder / "b.nc"}).status, 0);
  EXPECT_EQ(netcdf::File::open(folder / "b.nc").attributes().numbers("time").at(0), 0.1);
}

TEST_F(Commands, StreamsWithoutAFolderGetAWarning) {
  const Arguments run = small + Arguments{"--steps", "1"};
  const Arguments stream{"--set", "streams.a.fields=T"};
  EXPECT_EQ(occurrences(run_program(run + stream).out, "only with --output"), 1);
  EXPECT_EQ(occurrences(run_program(run + stream + Arguments{"--output", folder / "out"}).out, "warning"), 0);
  EXPECT_EQ(occurrences(run_program(run).out, "warning"), 0);
}

TEST_F(Commands, AnAdaptiveStepShrinksForAFastFlowOnAnyPartition) {
  const auto time_after = [&](const std::string& speed, const std::string& partition) {
    const Outcome run = run_program({"simple", "--size", "24x12x2", "--steps", "60", "--partition", partition, "--set",
                                     "time={stepper='rk3', step='adaptive', max_step='1h'}", "--set",
                                     "fields.u.initial=" + speed, "--report", folder / "r.json", "--overwrite"});
    EXPECT_EQ(run.status, 0) << run.errors;
    return std::stod(entry(read_text(folder / "r.json"), "model_time"));
  };
  EXPECT_LT(time_after("900 * cosd(lat)^2", "1x1"), time_after("0.1", "1x1"));
  EXPECT_EQ(time_after("900 * cosd(lat)^2", "1x1"), time_after("900 * cosd(lat)^2", "2x2"));
}

TEST_F(Commands, ClimateRunsThroughItsFirstDaysAndRestartsToTheBit) {
  const Arguments run{"climate", "--size", "48x24x6", "--set", "time.formula_interval=1d", "--steps"};
  const Arguments chained{"--output", folder / "out", "--restart", "latest"};
  ASSERT_EQ(run_program(run + Arguments{"37"} + chained).status, 0);
  EXPECT_EQ(run_program(run + Arguments{"60", "--partition", "3x2"} + chained).state_hash(),
            run_program(run + Arguments{"60"}).state_hash());
}

TEST_F(Commands, AnAdaptiveStepRestartsToTheBit) {
  const Arguments run = small + Arguments{"--set", "time.stepper=rk3", "--dt", "adaptive", "--steps"};
  const Arguments chained{"--output", folder / "out", "--restart", "latest"};
  ASSERT_EQ(run_program(run + Arguments{"37"} + chained).status, 0);
  EXPECT_EQ(run_program(run + Arguments{"60", "--partition", "2x2"} + chained).state_hash(),
            run_program(run + Arguments{"60"}).state_hash());
}

TEST_F(Commands, ASavedStateStandsInForItsInput) {
  for (const std::string name : {"gyre", "catke", "tripolar"}) {
    const Arguments settings{reference_file(name + ".toml"), "--dt", "600", "--overwrite", "--input"};
    const Arguments original = settings + Arguments{reference_file(name + "/input.nc")};
    ASSERT_EQ(run_program(original + Arguments{"--steps", "0", "--save", folder / "copy.nc"}).status, 0);
    EXPECT_EQ(run_program(settings + Arguments{folder / "copy.nc", "--steps", "2"}).state_hash(),
              run_program(original + Arguments{"--steps", "2"}).state_hash())
        << name;
  }
}

TEST_F(Commands, CompareNamesTheFieldAndCellThatDiffer) {
  const std::string original = reference_file("baroclinic/step_010.nc");
  const std::string changed = folder.write("changed.nc", read_text(original));
  const auto set_salinity = [&](double value) {
    netcdf::File::append(changed).variable("S").write({{3, 4}, {5, 6}, {7, 8}}, {&value, 1});
  };
  EXPECT_EQ(run_program({"compare", changed, original, "--tolerance", "0"}).status, 0);

  set_salinity(0);
  const Outcome outcome = run_program({"compare", changed, original});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(occurrences(outcome.out, "z_c=3 lat_c=5 lon_c=7"), 1) << outcome.out;
  EXPECT_EQ(run_program({"compare", changed, original, "--tolerance", "1"}).status, 0);

  set_salinity(std::nan(""));
  EXPECT_EQ(run_program({"compare", changed, original, "--tolerance", "1"}).status, 1);
  EXPECT_EQ(run_program({"compare", original, reference_file("high_order/step_010.nc"), "--tolerance", "10"}).status,
            1);
  EXPECT_EQ(run_program({"compare", original, reference_file("tripolar/step_010.nc")}).status, 2);
}

TEST_F(Commands, NoFileIsOverwrittenUnasked) {
  for (const char* option : {"--save", "--report"}) {
    const Arguments run = small + Arguments{"--steps", "1", option, folder.write("precious", "data")};
    EXPECT_EQ(run_program(run).status, 2);
    EXPECT_EQ(read_text(folder / "precious"), "data");
    EXPECT_EQ(run_program(run + Arguments{"--overwrite"}).status, 0);
    EXPECT_NE(read_text(folder / "precious"), "data");
  }
}

TEST_F(Commands, ARunThatBlowsUpFailsOnceAndSavesNothing) {
  const Arguments run = small + Arguments{"--steps", "40", "--save", folder / "a.nc", "--set"};
  for (const auto& [setting, cause] : {std::pair{"fields.u.initial=1e5 * noise", "the flow is impossible"},
                                       {"fields.S.forcing=t > 0 ? 1e308 : 0", "is not finite in cell i="}}) {
    for (const int ranks : {1, 2}) {
      const Outcome outcome = run_program(run + Arguments{setting}, ranks);
      EXPECT_EQ(outcome.status, 1);
      EXPECT_EQ(occurrences(outcome.errors, cause), 1) << outcome.errors;
      EXPECT_EQ(occurrences(outcome.errors, "at step "), 1);
      EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    }
  }
}

TEST_F(Commands, InputTakesSeveralFilesBeforeOrAfterTheCase) {
  const std::string a = reference_file("baroclinic/input.nc");
  const std::string b = reference_file("baroclinic/step_010.nc");
  const std::string hash = run_program({"baroclinic", "--steps", "0", "--input", a, "--input", b}).state_hash();
  EXPECT_EQ(run_program({"baroclinic", "--input", a, b, "--steps", "0"}).state_hash(), hash);
  EXPECT_EQ(run_program({"--steps", "0", "--input", a, b, "baroclinic"}).state_hash(), hash);
  EXPECT_EQ(run_program({"--steps", "0", "--input", b, folder.write("case", "base = 'baroclinic'")}).state_hash(),
            hash);
}

TEST_F(Commands, BadInputIsNamedWithStatus2) {
  const std::string input = reference_file("baroclinic/input.nc");
  const std::string cut = folder.write("cut.nc", read_text(input).substr(0, 100000));
  const std::vector<std::pair<Arguments, std::string>> examples{
      {{"baroclinc"}, "Did you mean baroclinic?"},
      {{"earth"}, "Did you mean earth-like?"},
      {{"benchmark", "gyre"}, "Did you mean bench?"},
      {{"help"}, "Did you mean --help?"},
      {{folder / "mine"}, "Did you mean " + folder.write("mine.toml", "") + "?"},
      {{"compare", input}, "two NetCDF files"},
      {{"config", "gyre", "--partition", "20x1"}, "at least 5 cells wide"},
      {{"--save", ""}, "empty"},
      {small + Arguments{"--output", ""}, "empty"},
      {small + Arguments{"--restart", ""}, "empty"},
      {{"--partion", "2x2"}, "Did you mean --partition?"},
      {{"--size", "48x24x10", "bench"}, "must come first"},
      {{"--steps", "3", "--duration", "1d"}, "cannot be given with"},
      {{"--size", "20x20x5", "--partition", "5x1"}, "at least 5 cells wide"},
      {{"--size", "100000x100000x100", "--partition", "100x100"}, "is free"},
      {{"islands", "--size", "100000x100000x100"}, "needs"},
      {{"--size", "40000x40000x2"}, "needs"},
      {{"config", "climate", "--size", "1000000x1000000x10"}, "limit for a tripolar grid"},
      {{"climate", "--size", "150000x150000x100"}, "is free"},
      {{"--input", folder / "none.nc"}, "no such file"},
      {{"baroclinic", "--input", cut}, "truncated"},
      {{"baroclinic", "--input", reference_file("simple/input.nc")}, "no variable T"},
      {{"baroclinic", "--input", input, "--size", "48x24x10"}, "not on the model's grid"},
      {{"baroclinic", "--input", input, "--set", "grid.north=70"}, "not on the model's grid"},
      {small + Arguments{"--save", folder / "no/a.nc"}, "folder does not exist"},
      {small + Arguments{"--set", "fields.T.initial=sqrt(lat)"}, "initial T is not finite"}};
  for (const auto& [arguments, cause] : examples) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_EQ(occurrences(outcome.errors, cause), 1) << cause << ": " << outcome.errors;
  }
}

TEST_F(Commands, BadInputIsNamedOnceForAllRanks) {
  const std::vector<std::pair<Arguments, std::string>> examples{{{"--sise", "4"}, "Did you mean"},
                                                                {{"--set", "grid.sise=4"}, "Did you mean"},
                                                                {small + Arguments{"--partition", "2x1"}, "3 ranks"},
                                                                {{"--save", folder.write("a.nc", "")}, "exists"}};
  for (const auto& [arguments, cause] : examples) {
    const Outcome outcome = run_program(arguments, 3);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_EQ(occurrences(outcome.errors, cause), 1) << cause << ": " << outcome.errors;
  }
}

}  // namespace
}  // namespace ocean::test
