#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace ocean::test {
namespace {

const Arguments unruly_mpi{"LD_PRELOAD=" OCEAN_UNRULY_MPI, "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0"};

TEST(Cluster, SixteenRanksWithLateMessagesGiveTheBitsOfOne) {
  const Arguments run{"baroclinic", "--size", "37x23x5", "--steps", "4", "--set", "run.share_gpus=true"};
  EXPECT_EQ(run_program(run, 16, unruly_mpi).state_hash(), run_program(run).state_hash());
}

TEST(Cluster, TilesThatFollowTheWaterGiveTheBitsOfOne) {
  const Arguments mostly_land{"--size",  "60x36x5",
                              "--steps", "4",
                              "--set",   "run.share_gpus=true",
                              "--set",   "grid.bottom_height=-9000 * (sind(lon + 2 * lat) - 0.55)"};
  for (const Arguments& ocean : {Arguments{"islands"}, {"baroclinic", "--set", "grid.kind=tripolar"}}) {
    const Outcome cut = run_program(ocean + mostly_land, 8);
    EXPECT_EQ(cut.state_hash(), run_program(ocean + mostly_land).state_hash());
    for (int rank = 0; rank < 8; ++rank)
      EXPECT_EQ(occurrences(cut.out, "on rank " + std::to_string(rank)), 1) << cut.out;
  }
}

TEST(Cluster, AFailureOnOneRankEndsAll) {
  const Outcome outcome = run_program({"baroclinic", "--size", "37x23x5", "--steps", "1000000"}, 3,
                                      unruly_mpi + Arguments{"OCEAN_TEST_FAILING_RANK=2"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(occurrences(outcome.errors, "the network broke (on rank 2)"), 1) << outcome.errors;
}

TEST(Cluster, ALogGetsPlainLinesOfProgress) {
  const Outcome outcome = run_program({"baroclinic", "--size", "24x12x4", "--steps", "3"}, 2);
  EXPECT_EQ(occurrences(outcome.out, "3 (100%)"), 1) << outcome.out;
  EXPECT_EQ(occurrences(outcome.out, "\r"), 0);
}

TEST(Cluster, TheDoctorPassesThisNodeOnceForAllRanks) {
  const Outcome outcome = run_program({"doctor", "--json"}, 2);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  for (const char* part : {"\"fits\": true", "\"ranks\": 2", "halo_seconds"}) {
    EXPECT_EQ(occurrences(outcome.out, part), 1) << outcome.out;
  }
}

TEST(Cluster, ARunUnderAForeignLauncherGetsTheDoctorsDiagnosis) {
  const Arguments as_if_from_srun{"SLURM_STEP_NUM_TASKS=4"};
  const Outcome run = run_program({"--size", "10x10x2"}, 1, as_if_from_srun);
  const Outcome doctor = run_program({"doctor"}, 1, as_if_from_srun);
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(doctor.status, 1);
  EXPECT_EQ(occurrences(run.errors + doctor.out, "4 separate one-rank runs"), 2) << run.errors << doctor.out;
}

}  // namespace
}  // namespace ocean::test
