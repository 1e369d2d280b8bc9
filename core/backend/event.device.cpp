#include "core/backend/event.hpp"

#include <Kokkos_Core.hpp>
#include <chrono>

#include "core/backend/queue.hpp"
#include "core/device/runtime.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include "core/device/cuda_check.hpp"
#endif

namespace ocean {

// Kokkos has no events, so it can tell of a queue's progress only by waiting for all of it.
#ifdef KOKKOS_ENABLE_CUDA

namespace {
cudaStream_t kernel_stream() {
  flush_launches();
  return Kokkos::Cuda().cuda_stream();
}
}  // namespace

struct Event::State {
  cudaEvent_t event = nullptr;

  State() { check_cuda(cudaEventCreate(&event)); }
  ~State() { cudaEventDestroy(event); }
};

void Event::record() { check_cuda(cudaEventRecord(state_->event, kernel_stream())); }

bool Event::reached() const {
  const cudaError_t status = cudaEventQuery(state_->event);
  if (status != cudaErrorNotReady) check_cuda(status);
  return status == cudaSuccess;
}

double Event::seconds_since(const Event& earlier) const {
  float milliseconds = 0;
  check_cuda(cudaEventSynchronize(state_->event));
  check_cuda(cudaEventElapsedTime(&milliseconds, earlier.state_->event, state_->event));
  return milliseconds / 1e3;
}

struct MessageMemory::Mirror {
  std::byte* device;
  std::size_t bytes;
  void* host = nullptr;
  cudaStream_t stream = nullptr;
  Event uploaded;

  Mirror(std::byte* memory, std::size_t size) : device(memory), bytes(size) {
    check_cuda(cudaMallocHost(&host, bytes));
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  }
  ~Mirror() {
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    cudaFreeHost(host);
  }
};

MessageMemory::MessageMemory(std::byte* device, std::size_t bytes) : data_(device) {
  if (bytes == 0 || runtime_info().device_messages) return;
  mirror_ = std::make_unique<Mirror>(device, bytes);
  data_ = static_cast<std::byte*>(mirror_->host);
}

void MessageMemory::download(Event& event) {
  if (!mirror_) return;
  check_cuda(cudaStreamWaitEvent(mirror_->stream, event.state_->event, 0));
  check_cuda(cudaMemcpyAsync(data_, mirror_->device, mirror_->bytes, cudaMemcpyDeviceToHost, mirror_->stream));
  check_cuda(cudaEventRecord(event.state_->event, mirror_->stream));
}

void MessageMemory::upload() {
  if (!mirror_) return;
  check_cuda(cudaMemcpyAsync(mirror_->device, data_, mirror_->bytes, cudaMemcpyHostToDevice, mirror_->stream));
  check_cuda(cudaEventRecord(mirror_->uploaded.state_->event, mirror_->stream));
}

void MessageMemory::hold_kernels() {
  if (mirror_) check_cuda(cudaStreamWaitEvent(kernel_stream(), mirror_->uploaded.state_->event, 0));
}

#else

struct Event::State {
  std::chrono::steady_clock::time_point time;
};

void Event::record() { state_->time = std::chrono::steady_clock::now(); }

bool Event::reached() const { return true; }

double Event::seconds_since(const Event& earlier) const {
  return std::chrono::duration<double>(state_->time - earlier.state_->time).count();
}

struct MessageMemory::Mirror {};

MessageMemory::MessageMemory(std::byte* device, std::size_t /*bytes*/) : data_(device) {}
void MessageMemory::download(Event& /*event*/) {}
void MessageMemory::upload() {}
void MessageMemory::hold_kernels() {}

#endif

Event::Event() : state_(std::make_unique<State>()) {}
Event::~Event() = default;
MessageMemory::~MessageMemory() = default;

}  // namespace ocean
