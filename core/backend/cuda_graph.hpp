#pragma once

// For CUDA builds only.

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace ocean {

/// One launch of a Kokkos loop, which can be made later and compared with others.
struct KernelLaunch {
  using Run = void (*)(const char* name, const void* arguments, const Kokkos::Cuda& space);

  const char* name;
  Run run;
  std::string arguments;           ///< the bytes of the loop's functor and range
  std::vector<std::size_t> after;  ///< the launches of its series that it must wait for

  void operator()(const Kokkos::Cuda& space) const { run(name, arguments.data(), space); }
};

/// Queues a launch, or holds it back inside `with_batched_launches`.
void submit(KernelLaunch launch);

/// A series of launches that recurs, with the same kernels in the same order and mostly the same arguments.
class CudaGraph {
 public:
  explicit CudaGraph(std::vector<KernelLaunch> series) : series_(std::move(series)) {}
  ~CudaGraph();
  CudaGraph(const CudaGraph&) = delete;
  CudaGraph& operator=(const CudaGraph&) = delete;

  /// How many launches of this series have other arguments; all of them, if a kernel or the order differs.
  [[nodiscard]] std::size_t differences(const std::vector<KernelLaunch>& series) const;

  /// Takes over the arguments of such a series, and queues it. The first call builds the graph.
  void launch(std::vector<KernelLaunch> series, const Kokkos::Cuda& for_capture);

 private:
  void build(const Kokkos::Cuda& for_capture);

  std::vector<KernelLaunch> series_;
  std::vector<cudaGraphNode_t> nodes_;
  cudaGraph_t graph_ = nullptr;
  cudaGraphExec_t executable_ = nullptr;
};

}  // namespace ocean
