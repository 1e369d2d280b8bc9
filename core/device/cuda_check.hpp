#pragma once

#include <cuda_runtime.h>

#include "core/device/host.hpp"
#include "core/error.hpp"

namespace ocean {

template <class Error = RunError>
void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw Error("CUDA failed on " + host_name() + ": " + cudaGetErrorString(status));
}

}  // namespace ocean
