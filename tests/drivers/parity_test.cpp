// The reference cases through the command line: their answers, and the same bits on every partition.
#include <gtest/gtest.h>

#include "core/netcdf/file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

class ReferenceCase : public testing::TestWithParam<std::string> {
 protected:
  /// Ten steps.
  static Arguments command() {
    const std::string input = reference_file(GetParam() + "/input.nc");
    const double dt = netcdf::File::open(input).attributes().numbers("dt").at(0);
    return {reference_file(GetParam() + ".toml"), "--input", input, "--dt", std::to_string(dt), "--steps", "10"};
  }

  static void expect_match(const Arguments& options, const std::string& tolerance) {
    const ScratchFolder folder;
    const Outcome run = run_program(command() + options + Arguments{"--save", folder / "out.nc"});
    ASSERT_EQ(run.status, 0) << run.errors;
    const Outcome comparison = run_program(
        {"compare", folder / "out.nc", reference_file(GetParam() + "/step_010.nc"), "--tolerance", tolerance});
    EXPECT_EQ(comparison.status, 0) << comparison.out << comparison.errors;
  }
};

TEST_P(ReferenceCase, MatchesAfterTenSteps) { expect_match({}, GetParam() == "catke" ? "1e-9" : "1e-10"); }

TEST_P(ReferenceCase, KeepsItsBitsOnEveryPartition) {
  for (const char* precision : {"f64", "f32"}) {
    const Arguments run = command() + Arguments{"--precision", precision};
    const std::string whole = run_program(run).state_hash();
    for (const char* partition : {"3x2", "5x4"}) {
      EXPECT_EQ(run_program(run + Arguments{"--partition", partition, "--set", "run.join_tiles=false"}).state_hash(),
                whole)
          << precision << " " << partition;
    }
  }
}

TEST_P(ReferenceCase, KeepsItsBitsWhenItsBuffersAreChecked) {
  EXPECT_EQ(run_program(command() + Arguments{"--set", "run.check_buffers=true"}).state_hash(),
            run_program(command()).state_hash());
}

TEST_P(ReferenceCase, SavesTheSameFileFromThreeRanks) {
  const ScratchFolder folder;
  const Outcome alone = run_program(command() + Arguments{"--save", folder / "one.nc"});
  const Outcome ranks = run_program(command() + Arguments{"--save", folder / "three.nc", "--partition", "4x3"}, 3);
  EXPECT_EQ(ranks.state_hash(), alone.state_hash());
  const Outcome comparison = run_program({"compare", folder / "one.nc", folder / "three.nc", "--tolerance", "0"});
  EXPECT_EQ(comparison.status, 0) << comparison.out;
}

TEST_P(ReferenceCase, IsCloseInFloat32) {
  // Convection and CATKE switch on the sign of N2, which round-off can change.
  const bool switches = GetParam() == "gyre" || GetParam() == "catke";
  expect_match({"--precision", "f32"}, switches ? "1e-2" : "4e-5");
}

std::string case_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

INSTANTIATE_TEST_SUITE_P(Parity, ReferenceCase,
                         testing::Values("simple", "second_order", "baroclinic", "high_order", "islands", "gyre",
                                         "gyre_weno", "catke", "eddy_closures", "zstar_rk3", "tripolar"),
                         case_name);

class BuiltInCase : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  static Arguments command() { return {std::get<0>(GetParam()), "--precision", std::get<1>(GetParam())}; }
};

TEST_P(BuiltInCase, KeepsItsBitsOnAnOddGrid) {
  const Arguments run = command() + Arguments{"--size", "37x23x5", "--steps", "6"};
  const std::string whole = run_program(run).state_hash();
  for (const auto& [partition, ranks] : {std::pair{"2x1", 2}, {"1x2", 2}, {"2x2", 4}, {"3x2", 4}, {"4x3", 3}}) {
    const Arguments cut = run + Arguments{"--partition", partition};
    EXPECT_EQ(run_program(cut).state_hash(), whole) << partition;
    EXPECT_EQ(run_program(cut, ranks).state_hash(), whole) << partition << " on " << ranks << " ranks";
  }
}

TEST_P(BuiltInCase, KeepsItsBitsWithManySubstepsOnNarrowTiles) {
  const Arguments run =
      command() + Arguments{"--size", "32x24x4", "--steps", "3", "--set", "free_surface.substeps=200"};
  const std::string whole = run_program(run).state_hash();
  EXPECT_EQ(run_program(run + Arguments{"--partition", "4x3"}).state_hash(), whole);
  EXPECT_EQ(run_program(run + Arguments{"--partition", "4x3"}, 2).state_hash(), whole);
}

TEST_P(BuiltInCase, StaysFiniteFor2000DefaultSteps) {
  const Outcome run = run_program(command() + Arguments{"--size", "48x24x10", "--steps", "2000"});
  EXPECT_EQ(run.status, 0) << run.errors;
}

INSTANTIATE_TEST_SUITE_P(Core, BuiltInCase,
                         testing::Combine(testing::Values("simple", "baroclinic"), testing::Values("f64", "f32")),
                         [](const auto& info) { return std::get<0>(info.param) + "_" + std::get<1>(info.param); });

TEST(Partition, DropsTilesOfLandAndSavesThemAsZeros) {
  const ScratchFolder folder;
  const Arguments run{
      "islands", "--size", "40x20x4", "--steps", "4", "--set", "grid.bottom_height=lon < 180 && lat > 0 ? 0 : -3000"};
  const Outcome whole = run_program(run + Arguments{"--save", folder / "whole.nc"});
  const Outcome cut = run_program(run + Arguments{"--save", folder / "cut.nc", "--partition", "2x2"}, 4);
  EXPECT_EQ(occurrences(cut.out, "1 dropped"), 1) << cut.out;
  EXPECT_EQ(cut.state_hash(), whole.state_hash());
  EXPECT_EQ(run_program({"compare", folder / "whole.nc", folder / "cut.nc", "--tolerance", "0"}).status, 0);
}

}  // namespace
}  // namespace ocean::test
