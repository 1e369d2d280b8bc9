#ifdef __CUDACC__

#include "core/backend/cuda_graph.hpp"

#include "core/device/cuda_check.hpp"

namespace ocean {
namespace {

/// Calls `use` with what Kokkos would have asked of CUDA for this launch.
template <class Use>
void with_parameters(const KernelLaunch& launch, const Kokkos::Cuda& for_capture, const Use& use) {
  cudaGraph_t captured = nullptr;
  check_cuda(cudaStreamBeginCapture(for_capture.cuda_stream(), cudaStreamCaptureModeRelaxed));
  launch(for_capture);
  check_cuda(cudaStreamEndCapture(for_capture.cuda_stream(), &captured));
  cudaGraphNode_t nodes[2] = {};
  std::size_t count = 2;
  check_cuda(cudaGraphGetNodes(captured, nodes, &count));
  if (count != 1)
    throw RunError(std::string("this Kokkos does not launch the loop '") + launch.name + "' as one kernel");
  cudaKernelNodeParams parameters{};
  check_cuda(cudaGraphKernelNodeGetParams(nodes[0], &parameters));
  use(parameters);
  check_cuda(cudaGraphDestroy(captured));
}

}  // namespace

CudaGraph::~CudaGraph() {
  if (executable_ != nullptr) cudaGraphExecDestroy(executable_);
  if (graph_ != nullptr) cudaGraphDestroy(graph_);
}

std::size_t CudaGraph::differences(const std::vector<KernelLaunch>& series) const {
  if (series.size() != series_.size()) return series.size();
  std::size_t count = 0;
  for (std::size_t n = 0; n < series.size(); ++n) {
    if (series[n].run != series_[n].run || series[n].after != series_[n].after) return series.size();
    count += series[n].arguments != series_[n].arguments ? 1 : 0;
  }
  return count;
}

void CudaGraph::build(const Kokkos::Cuda& for_capture) {
  check_cuda(cudaGraphCreate(&graph_, 0));
  for (const KernelLaunch& launch : series_) {
    std::vector<cudaGraphNode_t> after;
    for (const std::size_t earlier : launch.after) after.push_back(nodes_[earlier]);
    with_parameters(launch, for_capture, [&](const cudaKernelNodeParams& parameters) {
      check_cuda(cudaGraphAddKernelNode(&nodes_.emplace_back(), graph_, after.data(), after.size(), &parameters));
    });
  }
  check_cuda(cudaGraphInstantiateWithFlags(&executable_, graph_, 0));
}

void CudaGraph::launch(std::vector<KernelLaunch> series, const Kokkos::Cuda& for_capture) {
  for (std::size_t n = 0; n < nodes_.size(); ++n) {
    if (series[n].arguments == series_[n].arguments) continue;
    with_parameters(series[n], for_capture, [&](const cudaKernelNodeParams& parameters) {
      check_cuda(cudaGraphExecKernelNodeSetParams(executable_, nodes_[n], &parameters));
    });
  }
  series_ = std::move(series);
  if (executable_ == nullptr) build(for_capture);
  check_cuda(cudaGraphLaunch(executable_, Kokkos::Cuda().cuda_stream()));
}

}  // namespace ocean

#endif
