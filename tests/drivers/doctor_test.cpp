#include <gtest/gtest.h>

#include "core/device/gpu_sharing.hpp"
#include "drivers/doctor/verdicts.hpp"

namespace ocean {
namespace {

using Ids = std::vector<std::string>;

Facts healthy_node() {
  return {.cuda = CudaBuild{12060, 90},
          .driver = CudaDriver{.version = 12060, .gpus{{"H100", 90}}},
          .installed{"560.35", {{"H100"}}},
          .mpi{.cuda_aware = true},
          .netcdf{.netcdf4 = true}};
}

Facts node_where_cuda_says(int status) {
  Facts facts = healthy_node();
  facts.driver = CudaDriver{.status = status, .version = 12060};
  return facts;
}

/// Warnings are marked with a question mark.
Ids ids(const Facts& facts) {
  Ids found;
  for (const Verdict& verdict : judge(facts)) found.push_back(verdict.id + (has_problem({verdict}) ? "" : "?"));
  return found;
}

TEST(Doctor, FindsNothingWrongWithAHealthyNode) { EXPECT_EQ(ids(healthy_node()), Ids{}); }

TEST(Doctor, NamesWhatTheProcessorLacks) {
  Facts facts = healthy_node();
  facts.missing_cpu_features = {"AVX512F"};
  facts.cpu_architecture = "x86_64 znver4";
  ASSERT_EQ(ids(facts), Ids{"cpu_architecture"});
  EXPECT_NE(judge(facts)[0].finding.find("AVX512F"), std::string::npos);
  EXPECT_NE(judge(facts)[0].finding.find("znver4"), std::string::npos);
}

TEST(Doctor, TellsAMissingDriverFromAStubAndABrokenOne) {
  Facts facts = healthy_node();
  facts.driver.reset();
  EXPECT_EQ(ids(facts), Ids{"no_driver"});
  EXPECT_EQ(ids(node_where_cuda_says(CudaDriver::stub_library)), Ids{"stub_driver"});
  EXPECT_EQ(ids(node_where_cuda_says(803)), Ids{"driver_fails"});
}

TEST(Doctor, TellsWhyCudaSeesNoGpu) {
  Facts facts = node_where_cuda_says(CudaDriver::no_device);
  EXPECT_EQ(ids(facts), Ids{"no_gpu"});
  facts.cuda_visible_devices = "";
  EXPECT_EQ(ids(facts), Ids{"gpus_hidden"});
  facts.installed.gpus[0].mig_instances = 0;
  EXPECT_EQ(ids(facts), Ids{"mig_without_instance"});
  facts.installed.gpus.clear();
  EXPECT_EQ(ids(facts), Ids{"no_gpu"});
}

TEST(Doctor, AcceptsAnOlderDriverOfTheSameMajorVersionUnlessItMustReadPtx) {
  Facts facts = healthy_node();
  facts.driver->version = 12020;
  EXPECT_EQ(ids(facts), Ids{});
  facts.forces_ptx = true;
  EXPECT_EQ(ids(facts), Ids{"ptx_too_new"});
  facts.driver->version = 11080;
  EXPECT_EQ(ids(facts), Ids{"driver_too_old"});
}

TEST(Doctor, ComparesTheBuildsArchitectureWithEveryGpu) {
  Facts facts = healthy_node();
  facts.cuda->capability = 80;
  EXPECT_EQ(ids(facts), Ids{"ptx_compiled_at_start?"});
  facts.driver->version = 12020;
  EXPECT_EQ(ids(facts), Ids{"ptx_too_new"});
  facts.driver->gpus = {{"A40", 86}};
  EXPECT_EQ(ids(facts), Ids{});
  facts.driver->gpus.push_back({"V100", 70});
  EXPECT_EQ(ids(facts), Ids{"gpu_architecture"});
}

TEST(Doctor, WarnsOfACpuBuildOnlyWhereThereIsAGpu) {
  Facts facts = healthy_node();
  facts.cuda.reset();
  facts.mpi.cuda_aware = false;
  EXPECT_EQ(ids(facts), Ids{"cpu_build_on_gpu_node?"});
  facts.installed = {};
  EXPECT_EQ(ids(facts), Ids{});
}

TEST(Doctor, WarnsWhenTheRanksOfANodeEachSeeOneGpu) {
  Facts facts = healthy_node();
  facts.mpi.ranks = 8;
  EXPECT_EQ(ids(facts), Ids{});  // one on each of eight nodes
  facts.mpi.ranks_on_node = 4;
  EXPECT_EQ(ids(facts), Ids{"one_gpu_visible?"});
  facts.driver->gpus.resize(4, {"H100", 90});
  EXPECT_EQ(ids(facts), Ids{});
}

TEST(Doctor, NamesTheProcessorThatEvenANativeBuildIsFor) {
  const std::string architecture = gather_facts({}, 1).cpu_architecture;
  EXPECT_NE(architecture.find(' '), std::string::npos) << architecture;  // the family, then the model
  EXPECT_EQ(architecture.find("native"), std::string::npos) << architecture;
}

TEST(Doctor, NoticesALauncherThatMpiIgnores) {
  Facts facts = healthy_node();
  facts.mpi.launcher = Launcher{.name = "srun", .size = 4};
  facts.mpi.ranks = 4;
  EXPECT_EQ(ids(facts), Ids{});
  facts.mpi.ranks = 1;
  EXPECT_EQ(ids(facts), Ids{"foreign_launcher"});
}

TEST(Doctor, WarnsOfLibrariesThatLackFeatures) {
  Facts facts = healthy_node();
  facts.mpi.cuda_aware = false;
  facts.netcdf.netcdf4 = false;
  EXPECT_EQ(ids(facts), (Ids{"mpi_not_cuda_aware?", "no_netcdf4?"}));
}

TEST(GpuSharing, IsWasteOnlyWhileAnotherGpuIsIdle) {
  const auto node_with = [](std::size_t count) { return [=] { return InstalledGpus{"", {count, {"H100"}}}; }; };
  EXPECT_EQ(gpus_wasted({"a", "b"}, node_with(4)), 0);
  EXPECT_EQ(gpus_wasted({"a", "a", "a", "a"}, node_with(1)), 0);
  EXPECT_EQ(gpus_wasted({"a", "b", "a", "b"}, node_with(2)), 0);
  EXPECT_EQ(gpus_wasted({"a", "a", "a", "a"}, node_with(4)), 3);
}

}  // namespace
}  // namespace ocean
