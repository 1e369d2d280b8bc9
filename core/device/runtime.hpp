#pragma once

#include <cstddef>
#include <string>

#include "core/error.hpp"
#include "core/parallel/communicator.hpp"

namespace ocean {

struct RuntimeOptions {
  bool share_gpus = false;    ///< allow several ranks on one GPU while another of the node's is idle
  bool host_buffers = false;  ///< send halos through host memory even if MPI is CUDA-aware
};

struct RuntimeInfo {
  std::string backend;  ///< "CUDA", "OpenMP" or "Serial"
  std::string host;
  std::string device;  ///< the GPU's or the processor's model
  int gpu = -1;        ///< its number among those this rank sees; -1 on a CPU
  int threads = 1;     ///< on the host
  std::string kokkos_version;
  std::string cuda_runtime_version;  ///< empty on a CPU, as is the next
  std::string cuda_driver_version;   ///< the newest CUDA that the driver supports
  bool device_messages = false;      ///< halos go from GPU to GPU, not through host memory
};

/// This build cannot start on this node. The diagnosis of `ocean-sim doctor` says why.
class DeviceError : public RunError {
 public:
  using RunError::RunError;
};

/// Kokkos's lifetime: one a process, inside the `MpiSession`, outliving every buffer.
class Runtime {
 public:
  /// Collective. Takes a GPU by node-local rank. Throws DeviceError if it cannot be used, and InputError if ranks
  /// would share one while another is idle.
  explicit Runtime(const Communicator& world, RuntimeOptions options = {});
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
};

/// Of the running `Runtime`.
const RuntimeInfo& runtime_info();

/// What this rank can still allocate for kernels [bytes]: the free memory of its GPU, or on a CPU that of the node
/// within its control group's limit, divided among the ranks that share it.
std::size_t available_device_bytes();

}  // namespace ocean
