#include "drivers/doctor/verdicts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ocean {
namespace {

using Finding = std::optional<Verdict>;
constexpr auto problem = Verdict::Severity::problem;
constexpr auto warning = Verdict::Severity::warning;

constexpr const char* go_to_a_gpu =
    "Run on a GPU node (srun --gpus=1 ocean-sim doctor). On a machine without a GPU, use a CPU build.";

Finding judge_processor(const Facts& facts) {
  if (facts.missing_cpu_features.empty()) return {};
  return Verdict{problem, "cpu_architecture",
                 fmt::format("This build, for {} ({}), uses {}, which this processor lacks.", facts.cpu_architecture,
                             facts.cpu_option, fmt::join(facts.missing_cpu_features, ", ")),
                 "Build on this kind of node, or name its processor with -DOCEAN_CPU=-march=..."};
}

Finding judge_cpu_build(const Facts& facts) {
  if (facts.cuda || facts.installed.gpus.empty()) return {};
  return Verdict{warning, "cpu_build_on_gpu_node",
                 fmt::format("This is a CPU build, so the node's {} will be idle.", facts.installed.gpus.front().name),
                 "Configure a new build folder with Kokkos_ROOT set to a Kokkos built for CUDA."};
}

Verdict explain_no_gpu(const Facts& facts) {
  const std::vector<InstalledGpu>& gpus = facts.installed.gpus;
  if (!gpus.empty() && std::all_of(gpus.begin(), gpus.end(), [](const auto& gpu) { return gpu.mig_instances == 0; })) {
    return {problem, "mig_without_instance", "MIG is switched on, but there is no instance to run on.",
            "Ask the node's administrator to create an instance or to switch MIG off."};
  }
  if (!gpus.empty() && facts.cuda_visible_devices) {
    return {problem, "gpus_hidden",
            fmt::format("CUDA_VISIBLE_DEVICES is \"{}\", which hides every GPU; the node has {}.",
                        *facts.cuda_visible_devices, gpus.size()),
            "Unset it, or set it to numbers that nvidia-smi -L lists. Under Slurm, ask for GPUs (--gpus-per-node)."};
  }
  return {problem, "no_gpu",
          fmt::format("The driver finds no GPU that this process may use{}.",
                      facts.cuda_visible_devices
                          ? fmt::format(" (CUDA_VISIBLE_DEVICES is \"{}\")", *facts.cuda_visible_devices)
                          : ""),
          go_to_a_gpu};
}

Finding judge_driver(const Facts& facts) {
  if (!facts.driver) {
    return Verdict{problem, "no_driver", "This is a CUDA build, but the node has no NVIDIA driver (libcuda.so.1).",
                   go_to_a_gpu};
  }
  const CudaDriver& driver = *facts.driver;
  if (driver.status == CudaDriver::stub_library) {
    return Verdict{problem, "stub_driver",
                   fmt::format("{} is the toolkit's stub, which is only for linking.", driver.library),
                   "Take its folder out of LD_LIBRARY_PATH, and run on a node with a driver."};
  }
  if (driver.status != CudaDriver::success && driver.status != CudaDriver::no_device) {
    return Verdict{
        problem, "driver_fails", fmt::format("{} cannot start: {}.", driver.library, driver.error),
        "Check that nvidia-smi works and that LD_LIBRARY_PATH holds no other driver's libcuda. If so, report "
        "the node to its administrator."};
  }
  if (driver.gpus.empty()) return explain_no_gpu(facts);
  if (driver.version / 1000 < facts.cuda->toolkit / 1000) {
    const std::string newest = cuda_version_text(driver.version);
    return Verdict{
        problem, "driver_too_old",
        fmt::format("This build uses CUDA {}, but the driver supports at most {}.",
                    cuda_version_text(facts.cuda->toolkit), newest),
        fmt::format("Build Kokkos and ocean-sim with CUDA {} or older, or have the driver updated.", newest)};
  }
  return {};
}

/// Machine code runs on later GPUs of its own major version. PTX runs on any later GPU, if the driver can read it.
Finding judge_gpu(const Facts& facts, const VisibleGpu& gpu) {
  const CudaBuild& build = *facts.cuda;
  const std::string mismatch =
      fmt::format("This build is for sm_{}, and the {} is sm_{}", build.capability, gpu.name, gpu.capability);
  const std::string rebuild =
      fmt::format("Build Kokkos with the Kokkos_ARCH_ option that ends in {}, then ocean-sim.", gpu.capability);
  if (gpu.capability < build.capability) return Verdict{problem, "gpu_architecture", mismatch + ".", rebuild};

  const bool has_machine_code = gpu.capability / 10 == build.capability / 10;
  if ((!has_machine_code || facts.forces_ptx) && facts.driver->version < build.toolkit) {
    return Verdict{problem, "ptx_too_new",
                   fmt::format("{}, so the driver must compile PTX from CUDA {}, but it accepts at most {}.",
                               has_machine_code ? "CUDA_FORCE_PTX_JIT is set" : mismatch,
                               cuda_version_text(build.toolkit), cuda_version_text(facts.driver->version)),
                   has_machine_code ? "Unset CUDA_FORCE_PTX_JIT." : rebuild};
  }
  if (has_machine_code) return {};
  return Verdict{warning, "ptx_compiled_at_start", mismatch + ", so the driver compiles the kernels at start-up.",
                 rebuild};
}

Finding judge_cuda(const Facts& facts) {
  if (!facts.cuda) return {};
  if (Finding finding = judge_driver(facts)) return finding;
  Finding worst;
  for (const VisibleGpu& gpu : facts.driver->gpus) {
    const Finding finding = judge_gpu(facts, gpu);
    if (finding && (!worst || finding->severity > worst->severity)) worst = finding;
  }
  return worst;
}

/// Where Slurm confines a task to its GPU, the driver lists no other, so that cannot be told from sharing the only one.
Finding judge_visibility(const Facts& facts) {
  if (!facts.driver || facts.driver->gpus.size() != 1 || facts.mpi.ranks_on_node < 2) return {};
  return Verdict{warning, "one_gpu_visible",
                 fmt::format("{} ranks run on this node, and a rank sees only one GPU. If each has its own, MPI's "
                             "copies between them may be slow or fail; if not, they take turns.",
                             facts.mpi.ranks_on_node),
                 "Start one rank for each GPU, and let each see all of the node's: srun --gpus-per-node=N "
                 "--gpu-bind=none, without --gpus-per-task or a CUDA_VISIBLE_DEVICES for each rank."};
}

Finding judge_launcher(const Facts& facts) {
  const MpiFacts& mpi = facts.mpi;
  if (!mpi.launcher || mpi.launcher->size <= 1 || mpi.ranks != 1) return {};
  return Verdict{problem, "foreign_launcher",
                 fmt::format("{0} started {1} processes, but {2} does not understand it, so they would be {1} separate "
                             "one-rank runs.",
                             mpi.launcher->name, mpi.launcher->size, mpi.library),
                 "Use the launcher that came with this MPI. With srun, choose an interface that it speaks, such as "
                 "--mpi=pmix or --mpi=pmi2 (srun --mpi=list shows them)."};
}

Finding judge_messages(const Facts& facts) {
  if (!facts.cuda || facts.mpi.cuda_aware != false) return {};
  return Verdict{
      warning, "mpi_not_cuda_aware",
      "MPI is not CUDA-aware, so halos between ranks go through host memory, which is slower.",
      "For many GPUs, use an MPI built with CUDA. Cray MPICH needs MPICH_GPU_SUPPORT_ENABLED=1, and Open MPI "
      "4 may need OMPI_MCA_opal_cuda_support=true."};
}

Finding judge_netcdf(const Facts& facts) {
  if (facts.netcdf.netcdf4) return {};
  return Verdict{warning, "no_netcdf4", "This NetCDF library cannot read NetCDF-4 files.",
                 "Build against one with HDF5 support, or convert inputs with nccopy -k cdf5."};
}

}  // namespace

std::vector<Verdict> judge(const Facts& facts) {
  std::vector<Verdict> verdicts;
  for (const auto check :
       {judge_processor, judge_cpu_build, judge_cuda, judge_visibility, judge_launcher, judge_messages, judge_netcdf}) {
    if (const Finding finding = check(facts)) verdicts.push_back(*finding);
  }
  return verdicts;
}

Verdict unexplained_failure(const std::string& error) {
  return {problem, "cuda_fails", error + ".",
          "See with nvidia-smi whether another process holds the GPU or its memory, or its compute mode is exclusive."};
}

bool has_problem(const std::vector<Verdict>& verdicts) {
  return std::any_of(verdicts.begin(), verdicts.end(), [](const Verdict& v) { return v.severity == problem; });
}

}  // namespace ocean
