#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace ocean {

/// Zero-filled memory that kernels can use, held in a Kokkos view. Copies share the memory.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  DeviceBuffer(const std::string& label, std::size_t bytes);

  [[nodiscard]] std::byte* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Both wait for queued kernels, and begin `offset` bytes into the buffer.
  void upload(std::span<const std::byte> from, std::size_t offset = 0) const;
  void download(std::span<std::byte> to, std::size_t offset = 0) const;

  /// Copies a buffer of the same size, on the device.
  void assign(const DeviceBuffer& from) const;

 private:
  std::shared_ptr<std::byte> data_;
  std::size_t size_ = 0;
};

/// The most that this process's buffers have held at once [bytes].
std::size_t peak_buffer_bytes();

template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(const std::string& label, std::size_t count) : buffer_(label, count * sizeof(T)) {}
  DeviceArray(const std::string& label, std::span<const T> values) : DeviceArray(label, values.size()) {
    upload(values);
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(static_cast<void*>(buffer_.data())); }
  [[nodiscard]] std::size_t size() const { return buffer_.size() / sizeof(T); }
  void upload(std::span<const T> from, std::size_t first = 0) const {
    buffer_.upload(std::as_bytes(from), first * sizeof(T));
  }
  void download(std::span<T> to, std::size_t first = 0) const {
    buffer_.download(std::as_writable_bytes(to), first * sizeof(T));
  }

  void assign(const DeviceArray& from) const { buffer_.assign(from.buffer_); }

 private:
  DeviceBuffer buffer_;
};

}  // namespace ocean
