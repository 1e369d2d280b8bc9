#pragma once

#include <cstddef>
#include <memory>

namespace ocean {

/// A point in the device's queue of kernels. On a CPU a kernel has run when its launch returns, so this is a time.
class Event {
 public:
  Event();
  ~Event();
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  /// Puts the event behind the kernels queued so far. It does not wait.
  void record();
  [[nodiscard]] bool reached() const;
  /// Waits until both events are reached.
  [[nodiscard]] double seconds_since(const Event& earlier) const;

 private:
  friend class MessageMemory;
  struct State;
  std::unique_ptr<State> state_;
};

/// Device memory as MPI may touch it: the memory itself on a CPU or when MPI is CUDA-aware, else a copy in pinned host
/// memory. Transfers run beside the kernels, and no call waits.
class MessageMemory {
 public:
  MessageMemory(std::byte* device, std::size_t bytes);
  ~MessageMemory();
  MessageMemory(const MessageMemory&) = delete;
  MessageMemory& operator=(const MessageMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return data_; }

  /// Starts to fetch what the kernels before `event` wrote, and moves the event to the end of that transfer.
  void download(Event& event);
  /// Starts to carry what MPI wrote to the device.
  void upload();
  /// Holds back the kernels queued from now on until the upload has ended.
  void hold_kernels();

 private:
  struct Mirror;
  std::byte* data_;
  std::unique_ptr<Mirror> mirror_;
};

}  // namespace ocean
