#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/netcdf/file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

const std::string files = OCEAN_SOURCE_DIR "/tests/drivers/files/";
const Arguments small_ocean{files + "restart.toml", "--set", "run.join_tiles=false"};
const Arguments streams{"/mean.nc", "/region.nc", "/series.nc"};

Outcome run_to(int step, const std::string& folder, const Arguments& options = {}, int ranks = 1) {
  return run_program(
      small_ocean + Arguments{"--steps", std::to_string(step), "--output", folder, "--restart", "latest"} + options,
      ranks);
}

void expect_same_streams(const std::string& a, const std::string& b) {
  for (const std::string& stream : streams) {
    const auto other = netcdf::File::open(b + stream);
    for (const netcdf::Variable& variable : netcdf::File::open(a + stream).variables()) {
      EXPECT_EQ(variable.read_all(), other.variable(variable.name()).read_all()) << variable.where();
    }
  }
}

void expect_refusal(const Outcome& outcome, const Arguments& words) {
  EXPECT_EQ(outcome.status, 2);
  for (const std::string& word : words) EXPECT_EQ(occurrences(outcome.errors, word), 1) << outcome.errors;
}

const Arguments z_star{"--set", "time.stepper=rk3",
                       "--set", "grid.vertical_coordinate=z_star",
                       "--set", "surface.freshwater_flux=1e-5 * sind(lon)"};

class Restart : public testing::TestWithParam<Arguments> {};

TEST_P(Restart, ChangesNoBitOfTheStateOrTheOutput) {
  const ScratchFolder folder;
  const std::string hash = run_to(9, folder / "whole", GetParam()).state_hash();
  ASSERT_EQ(run_to(3, folder / "parts", GetParam() + Arguments{"--partition", "2x2"}).status, 0);
  ASSERT_EQ(run_to(4, folder / "parts", GetParam()).status, 0);
  ASSERT_EQ(run_to(6, folder / "parts", GetParam() + Arguments{"--partition", "1x2"}).status, 0);
  EXPECT_EQ(run_to(9, folder / "parts", GetParam() + Arguments{"--partition", "2x2"}).state_hash(), hash);
  expect_same_streams(folder / "whole", folder / "parts");
  EXPECT_EQ(run_program(small_ocean + Arguments{"--steps", "9"} + GetParam()).state_hash(), hash) << "without output";
}

INSTANTIATE_TEST_SUITE_P(Options, Restart,
                         testing::Values(Arguments{}, Arguments{"--precision", "f32"}, z_star,
                                         Arguments{"--set", "closures.catke.enabled=true"},
                                         z_star + Arguments{"--set", "closures.catke.enabled=true"},
                                         z_star + Arguments{"--dt", "adaptive", "--set", "run.check_every=2", "--set",
                                                            "time.max_step=20min"},
                                         Arguments{
                                             "--set", "grid.kind=tripolar", "--set",
                                             "grid.bottom_height=lat > 30 && abs(sind(lon - 70)) < 0.8 ? 0 : -4000"}));

TEST(Streams, AreTheSameBytesFromOneRankOrManyWriters) {
  const ScratchFolder folder;
  ASSERT_EQ(run_to(6, folder / "alone").status, 0);
  for (const std::string writers : {"one", "each"}) {
    const Arguments options{"--partition", "2x2", "--set", "run.writers=" + writers};
    ASSERT_EQ(run_to(6, folder / writers, options, 3).status, 0);
    for (const std::string& file : streams + Arguments{"/checkpoint_000000000006.nc"}) {
      EXPECT_TRUE(read_text(folder / writers + file) == read_text(folder / "alone" + file)) << writers << file;
    }
  }
  EXPECT_EQ(run_to(9, folder / "each", {"--partition", "2x2", "--set", "run.writers=each"}, 4).state_hash(),
            run_to(9, folder / "alone").state_hash());
  expect_same_streams(folder / "alone", folder / "each");
}

TEST(Streams, MayLoseWhatCameAfterTheCheckpointButNotBefore) {
  const ScratchFolder folder;
  ASSERT_EQ(run_to(8, folder / "whole").status, 0);
  ASSERT_EQ(run_to(7, folder / "cut", {"--set", "checkpoints.every_steps=4"}).status, 0);
  const std::string series = folder / "cut/series.nc";
  std::filesystem::resize_file(series, std::filesystem::file_size(series) - 150);
  expect_refusal(run_to(8, folder / "cut"), {"series.nc is damaged"});
  std::filesystem::remove(folder / "cut/checkpoint_000000000007.nc");
  ASSERT_EQ(run_to(8, folder / "cut").status, 0);
  expect_same_streams(folder / "whole", folder / "cut");
}

TEST(Budgets, CloseToRoundOff) {
  const Arguments relaxed{"--set",       "fields.S.relaxation.deep.timescale=1d",
                          "--set",       "fields.S.relaxation.deep.target=34",
                          "--set",       "fields.T.bottom.flux=1e-5",
                          "--partition", "2x2"};
  for (const Arguments& options : {relaxed, relaxed + z_star}) {
    const ScratchFolder folder;
    ASSERT_EQ(run_to(30, folder / "out", options).status, 0);
    const auto series = netcdf::File::open(folder / "out/series.nc");
    for (const std::string name : {"heat", "salt"}) {
      const std::vector<double> total = series.variable(name).read_all();
      double unexplained = total.back() - total.front();
      EXPECT_GT(std::abs(unexplained / total.front()), 1e-5);
      for (const netcdf::Variable& term : series.variables()) {
        if (term.name().starts_with(name + "_")) unexplained -= term.read_all().back();
      }
      EXPECT_LT(std::abs(unexplained / total.front()), 1e-14) << name;
    }
  }
}

TEST(Checkpoint, OfVersionOneStillOpens) {
  const ScratchFolder folder;
  ASSERT_EQ(run_to(8, folder / "new").status, 0);
  const Outcome outcome = run_program(
      small_ocean + Arguments{"--steps", "8", "--output", folder / "old", "--restart", files + "version_1.nc"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(netcdf::File::open(folder / "old/mean.nc").variable("time_bounds").read_all(),
            (std::vector<double>{0, 4800, 4800, 9600}));
  // Another compiler or release may round differently.
  const auto restored = [&](const char* run) {
    return netcdf::File::open(folder / run + "/series.nc").variable("heat_restoring").read_all().back();
  };
  EXPECT_NEAR(restored("old") / restored("new"), 1, 1e-9);
}

TEST(Checkpoint, KeepsTheOneBeforeAndNoMore) {
  const ScratchFolder folder;
  ASSERT_EQ(run_to(7, folder.path(), {"--set", "checkpoints.every_steps=2"}).status, 0);
  Arguments names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  EXPECT_EQ(names, (Arguments{"checkpoint_000000000006.nc", "checkpoint_000000000007.nc", "mean.nc", "region.nc",
                              "series.nc"}));
}

TEST(Checkpoint, DamageIsRefusedByNameOrDoesNoHarm) {
  const ScratchFolder folder;
  const std::string whole = read_text(files + "version_1.nc");
  const auto restart = [&](const std::string& bytes) {
    return run_program(small_ocean + Arguments{"--steps", "5", "--restart", folder.write("hurt.nc", bytes)});
  };
  const std::string hash = restart(whole).state_hash();
  for (const std::size_t size : {std::size_t{0}, std::size_t{500}, whole.size() - 1}) {
    expect_refusal(restart(whole.substr(0, size)), {"hurt.nc"});
  }

  std::mt19937 random(1);
  int refusals = 0;
  for (int trial = 0; trial < 12; ++trial) {
    std::string bytes = whole;
    bytes[bytes.size() / 4 + random() % (bytes.size() / 2)] ^= 0x10;
    const Outcome outcome = restart(bytes);
    refusals += outcome.status == 0 ? 0 : 1;
    if (outcome.status != 0) expect_refusal(outcome, {"hurt.nc"});
    EXPECT_TRUE(outcome.status != 0 || outcome.state_hash() == hash);
  }
  EXPECT_GT(refusals, 3);
}

TEST(Checkpoint, OfAnotherRunIsRefusedByName) {
  const auto refused = [&](const std::string& setting, const std::string& cause) {
    expect_refusal(run_program(small_ocean + Arguments{"--restart", files + "version_1.nc", "--set", setting}),
                   {"version_1.nc", cause});
  };
  refused("grid.size=12x10x4", "grid.nz");
  refused("grid.north=70", "grid.north");
  refused("grid.depth=4100", "its levels differ");
  refused("grid.bottom_height=-3000", "bottom");
  refused("tracers.passive=dye", "dye");
  refused("time.steps=2", "after the end");
}

TEST(Checkpoint, IsNotWrittenFromANonFiniteState) {
  const ScratchFolder folder;
  EXPECT_EQ(run_to(9, folder.path(),
                   {"--set", "checkpoints.every_steps=1", "--set", "fields.S.forcing=sqrt(4000 - t) * 1e-9"})
                .status,
            1);
  EXPECT_TRUE(std::filesystem::exists(folder / "checkpoint_000000000003.nc"));
  EXPECT_FALSE(std::filesystem::exists(folder / "checkpoint_000000000004.nc"));
}

TEST(Output, IsNeverReplacedUnasked) {
  const ScratchFolder folder;
  ASSERT_EQ(run_to(4, folder.path(), {"--set", "checkpoints.every_steps=2"}).status, 0);
  const std::string series = read_text(folder / "series.nc");
  const Arguments again = small_ocean + Arguments{"--steps", "6", "--output", folder.path()};
  const Arguments earlier{"--restart", folder / "checkpoint_000000000002.nc"};
  expect_refusal(run_program(again), {"--restart latest"});
  expect_refusal(run_program(again + earlier), {"checkpoint_000000000004.nc"});
  expect_refusal(run_to(6, folder.path(), {"--set", "streams.region.every=1h"}), {"region.nc"});
  EXPECT_EQ(read_text(folder / "series.nc"), series);

  ASSERT_EQ(run_program(again + earlier + Arguments{"--overwrite"}).status, 0);
  EXPECT_EQ(netcdf::File::open(folder / "series.nc").variable("time").read_all().size(), 7);
  for (const char* step : {"2", "6"}) std::filesystem::remove(folder / "checkpoint_00000000000" + step + ".nc");
  expect_refusal(run_to(8, folder.path()), {"No checkpoint"});
}

TEST(Output, NamesAStreamThatCannotBeWritten) {
  const ScratchFolder folder;
  expect_refusal(run_to(1, folder.path(), {"--set", "streams.mean.fields=vorticty"}), {"Did you mean vorticity?"});
  expect_refusal(run_to(1, folder.path(), {"--set", "streams.mean.fields=courant"}), {"no time mean"});
  expect_refusal(run_to(1, folder.path(), {"--set", "streams.region.latitude=85"}), {"no cell"});
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace ocean::test
