#include "core/device/buffer.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include "core/backend/queue.hpp"

namespace ocean {
namespace {

using DeviceBytes = Kokkos::View<char*, Kokkos::MemoryUnmanaged>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
using ConstHostBytes = Kokkos::View<const char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

struct Usage {
  std::size_t now = 0;
  std::size_t peak = 0;
};

Usage& usage() {
  static Usage bytes;
  return bytes;
}

/// Rows start on a GPU cache line, which is more than Kokkos promises.
constexpr std::size_t alignment = 128;

}  // namespace

DeviceBuffer::DeviceBuffer(const std::string& label, std::size_t bytes) : size_(bytes) {
  const Kokkos::View<std::uint64_t*> view(label, (bytes + alignment) / sizeof(std::uint64_t) + 1);
  void* start = view.data();
  std::size_t room = bytes + alignment;
  usage().now += bytes;
  usage().peak = std::max(usage().peak, usage().now);
  data_ = {static_cast<std::byte*>(std::align(alignment, bytes, start, room)), [view, bytes](std::byte*) {
             flush_launches();  // they may use this memory
             usage().now -= bytes;
           }};
}

void DeviceBuffer::upload(std::span<const std::byte> from, std::size_t offset) const {
  flush_launches();
  // In the order of the kernels, so that a GPU need not fall idle. CUDA has taken pageable memory when it returns.
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), DeviceBytes(reinterpret_cast<char*>(data() + offset), from.size()),
                    ConstHostBytes(reinterpret_cast<const char*>(from.data()), from.size()));
}

void DeviceBuffer::download(std::span<std::byte> to, std::size_t offset) const {
  flush_launches();
  Kokkos::deep_copy(HostBytes(reinterpret_cast<char*>(to.data()), to.size()),
                    DeviceBytes(reinterpret_cast<char*>(data() + offset), to.size()));
}

void DeviceBuffer::assign(const DeviceBuffer& from) const {
  flush_launches();
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), DeviceBytes(reinterpret_cast<char*>(data()), size()),
                    DeviceBytes(reinterpret_cast<char*>(from.data()), from.size()));
}

std::size_t peak_buffer_bytes() { return usage().peak; }

}  // namespace ocean
