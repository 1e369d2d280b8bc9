#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ocean {

/// Waits until every queued kernel has run.
void fence();

/// What loading or JIT-compiling kernels has cost this process so far [s]. A kernel is loaded just before its first
/// launch, so a phase's own time is its wall time less the growth of this.
double kernel_load_seconds();

struct KernelTime {
  std::string name;
  int launches = 0;
  double seconds = 0;
};

/// Runs `work` with a fence around every launch, and returns each kernel's time in order of first launch.
std::vector<KernelTime> profile_kernels(const std::function<void()>& work);

namespace detail {
void load_kernel(const std::function<void()>& empty_launch);
void run_kernel(const char* name, const std::function<void()>& launch);
}  // namespace detail

}  // namespace ocean
