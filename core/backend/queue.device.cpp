#include "core/backend/queue.hpp"

#ifdef __CUDACC__

#include <algorithm>
#include <list>
#include <memory>
#include <utility>

#include "core/backend/cuda_graph.hpp"
#include "core/device/cuda_check.hpp"

namespace ocean {
namespace {

/// The series that were seen lately, the latest first.
class GraphCache {
 public:
  GraphCache() {
    check_cuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    for_capture_ = std::make_unique<Kokkos::Cuda>(stream_);
  }
  ~GraphCache() {
    for_capture_.reset();
    cudaStreamDestroy(stream_);
  }

  /// Building a graph costs more than launching its kernels once, so that waits until a series recurs. The model swaps
  /// buffers, so each of a few successive steps has a graph of its own.
  void launch(std::vector<KernelLaunch> series) {
    constexpr std::size_t most_graphs = 64;
    const auto like = std::find_if(graphs_.begin(), graphs_.end(), [&](const CudaGraph& graph) {
      return 4 * graph.differences(series) <= series.size();
    });
    if (like != graphs_.end()) {
      graphs_.splice(graphs_.begin(), graphs_, like);
      return graphs_.front().launch(std::move(series), *for_capture_);
    }
    for (const KernelLaunch& one : series) one(Kokkos::Cuda());
    if (graphs_.size() == most_graphs) graphs_.pop_back();
    graphs_.emplace_front(std::move(series));
  }

 private:
  cudaStream_t stream_ = nullptr;
  std::unique_ptr<Kokkos::Cuda> for_capture_;
  std::list<CudaGraph> graphs_;
};

struct Queue {
  bool holds_back = false;
  std::vector<KernelLaunch> held;
  std::size_t sent = 0;             ///< launches are numbered, and this is the number of the first that is held
  std::vector<std::size_t> latest;  ///< those that the next launch must wait for
  std::unique_ptr<GraphCache> cache;
};

Queue& queue() {
  static Queue instance;
  return instance;
}

}  // namespace

void submit(KernelLaunch launch) {
  Queue& q = queue();
  if (!q.holds_back) return launch(Kokkos::Cuda());
  for (const std::size_t number : q.latest) {
    if (number >= q.sent) launch.after.push_back(number - q.sent);
  }
  q.latest.assign(1, q.sent + q.held.size());
  q.held.push_back(std::move(launch));
}

void flush_launches() {
  constexpr std::size_t shortest_graph = 3;
  Queue& q = queue();
  std::vector<KernelLaunch> series = std::exchange(q.held, {});
  q.sent += series.size();
  if (series.size() < shortest_graph) {
    for (const KernelLaunch& one : series) one(Kokkos::Cuda());
    return;
  }
  if (!q.cache) {
    q.cache = std::make_unique<GraphCache>();
    Kokkos::push_finalize_hook([] { queue().cache.reset(); });
  }
  q.cache->launch(std::move(series));
}

void with_batched_launches(const std::function<void()>& work) {
  const bool held_back = std::exchange(queue().holds_back, true);
  const auto end = [&] {
    queue().holds_back = held_back;
    flush_launches();
  };
  try {
    work();
  } catch (...) {
    end();
    throw;
  }
  end();
}

Branches::Branches() : start_(queue().latest) {}

Branches::~Branches() {
  std::vector<std::size_t> all;
  for (const std::vector<std::size_t>& end : ends_) {
    if (end != start_) all.insert(all.end(), end.begin(), end.end());
  }
  queue().latest = all.empty() ? start_ : all;
}

void Branches::enter(std::size_t branch) {
  if (branch >= ends_.size()) ends_.resize(branch + 1, start_);
  queue().latest = ends_[branch];
}

void Branches::leave(std::size_t branch) { ends_[branch] = queue().latest; }

}  // namespace ocean

#else

namespace ocean {

void with_batched_launches(const std::function<void()>& work) { work(); }
void flush_launches() {}

Branches::Branches() = default;
Branches::~Branches() = default;
void Branches::enter(std::size_t /*branch*/) {}
void Branches::leave(std::size_t /*branch*/) {}

}  // namespace ocean

#endif
