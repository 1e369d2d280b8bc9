#include "drivers/doctor/facts.hpp"

#include <netcdf_meta.h>
#include <sys/auxv.h>

#include <string_view>
#include <utility>

#include "core/device/host.hpp"
#include "core/environment.hpp"
#include "core/netcdf/file.hpp"
#include "core/parallel/library.hpp"

namespace ocean {
namespace {

/// The compiler's macro for each extension of the instruction set, and whether this processor has it.
std::vector<std::pair<std::string, bool>> cpu_features() {
#if defined(__x86_64__)
  return {{"AVX2", __builtin_cpu_supports("avx2")},
          {"FMA", __builtin_cpu_supports("fma")},
          {"BMI2", __builtin_cpu_supports("bmi2")},
          {"AVX512F", __builtin_cpu_supports("avx512f")},
          {"AVX512VL", __builtin_cpu_supports("avx512vl")},
          {"AVX512DQ", __builtin_cpu_supports("avx512dq")},
          {"AVX512BW", __builtin_cpu_supports("avx512bw")},
          {"AVX512VBMI", __builtin_cpu_supports("avx512vbmi")},
          {"AVX512VBMI2", __builtin_cpu_supports("avx512vbmi2")}};
#elif defined(__aarch64__)
  return {{"ATOMICS", (getauxval(AT_HWCAP) & HWCAP_ATOMICS) != 0},
          {"SVE", (getauxval(AT_HWCAP) & HWCAP_SVE) != 0},
          {"SVE2", (getauxval(AT_HWCAP2) & HWCAP2_SVE2) != 0}};
#else
  return {};
#endif
}

std::vector<std::string> missing_cpu_features() {
  constexpr std::string_view used = " " OCEAN_CPU_FEATURES " ";
  std::vector<std::string> missing;
  for (const auto& [name, present] : cpu_features()) {
    if (!present && used.find(" " + name + " ") != std::string_view::npos) missing.push_back(name);
  }
  return missing;
}

constexpr std::optional<CudaBuild> cuda_build = OCEAN_CUDA_TOOLKIT > 0 ? std::optional(CudaBuild{OCEAN_CUDA_TOOLKIT,
                                                                                                 OCEAN_CUDA_CAPABILITY})
                                                                       : std::nullopt;

}  // namespace

Facts gather_facts(std::optional<int> mpi_ranks, int ranks_on_node) {
  return {
      .host = host_name(),
      .processor = processor_name(),
      .cpu_option = OCEAN_CPU,
      .cpu_architecture = OCEAN_CPU_ARCHITECTURE,
      .missing_cpu_features = missing_cpu_features(),
      .cuda = cuda_build,
      .driver = cuda_build ? start_cuda_driver() : std::nullopt,
      .installed = installed_gpus(),
      .cuda_visible_devices = environment("CUDA_VISIBLE_DEVICES"),
      .forces_ptx = environment_number("CUDA_FORCE_PTX_JIT") == 1,
      .mpi = {mpi_library_version(), mpi_is_cuda_aware(), find_launcher(), mpi_ranks, ranks_on_node},
      .netcdf = {netcdf::library_version(), NC_HAS_HDF5 == 1, NC_HAS_PARALLEL == 1},
  };
}

bool engine_can_load() { return missing_cpu_features().empty() && (!cuda_build || has_cuda_library()); }

}  // namespace ocean
