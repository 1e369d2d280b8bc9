#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/device/nvidia.hpp"
#include "core/parallel/launcher.hpp"

namespace ocean {

struct CudaBuild {
  int toolkit = 0;     ///< 12040 for 12.4
  int capability = 0;  ///< 90 for sm_90; the build holds machine code and PTX for it
};

struct MpiFacts {
  std::string library;
  std::optional<bool> cuda_aware;  ///< empty if only a running MPI can tell
  std::optional<Launcher> launcher;
  std::optional<int> ranks;  ///< empty before the engine has tried to start MPI
  int ranks_on_node = 1;
};

struct NetcdfFacts {
  std::string version;
  bool netcdf4 = false;
  bool parallel = false;
};

/// What a build needs and what a node has. Plain data, so that any node can be described in a test.
struct Facts {
  std::string host;
  std::string processor;
  std::string cpu_option;                         ///< that the engine was compiled with
  std::string cpu_architecture;                   ///< what that option stood for, such as "x86_64 znver3"
  std::vector<std::string> missing_cpu_features;  ///< which that option uses and this processor lacks
  std::optional<CudaBuild> cuda;                  ///< empty for a CPU build
  std::optional<CudaDriver> driver;               ///< empty if there is no libcuda; not asked for by a CPU build
  InstalledGpus installed;
  std::optional<std::string> cuda_visible_devices;
  bool forces_ptx = false;  ///< CUDA_FORCE_PTX_JIT
  MpiFacts mpi;
  NetcdfFacts netcdf;
};

/// Works on any node. Starts CUDA's driver, which may take a second, and changes no setting of any GPU.
Facts gather_facts(std::optional<int> mpi_ranks, int ranks_on_node);

/// Whether the engine can be loaded and its instructions run. It is quick, and when false the facts say why.
bool engine_can_load();

}  // namespace ocean
