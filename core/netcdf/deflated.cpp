#include "core/netcdf/deflated.hpp"

#include <utility>

namespace ocean::netcdf {
namespace {

using ReadChunk = int(Hdf5Id, Hdf5Id, const std::size_t*, std::uint32_t*, void*);

auto* const open_file = loaded_function<Hdf5Id(const char*, unsigned, Hdf5Id)>("H5Fopen");
auto* const close_file = loaded_function<int(Hdf5Id)>("H5Fclose");
auto* const open_dataset = loaded_function<Hdf5Id(Hdf5Id, const char*, Hdf5Id)>("H5Dopen2");
auto* const close_dataset = loaded_function<int(Hdf5Id)>("H5Dclose");
auto* const stored_size = loaded_function<int(Hdf5Id, const std::size_t*, std::size_t*)>("H5Dget_chunk_storage_size");
/// HDF5 2 gives the function of HDF5 1 a number.
auto* const read_chunk = loaded_function<ReadChunk>("H5Dread_chunk1") != nullptr
                             ? loaded_function<ReadChunk>("H5Dread_chunk1")
                             : loaded_function<ReadChunk>("H5Dread_chunk");
auto* const uncompress = loaded_function<int(void*, std::size_t*, const void*, std::size_t)>("uncompress");

constexpr Hdf5Id default_properties = 0;
constexpr unsigned read_only = 0;

/// Shuffling stores the first bytes of all values, then the second ones, and so on.
template <std::size_t value_bytes>
std::vector<std::byte> unshuffled(const std::vector<std::byte>& shuffled) {
  const std::size_t values = shuffled.size() / value_bytes;
  std::vector<std::byte> bytes(shuffled.size());
  const std::byte* from = shuffled.data();
  std::byte* to = bytes.data();
  for (std::size_t n = 0; n < values; ++n) {
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < value_bytes; ++byte) to[n * value_bytes + byte] = from[byte * values + n];
  }
  return bytes;
}

}  // namespace

std::vector<std::byte> DeflatedChunks::read(const Chunk& chunk) {
  if (read_chunk == nullptr || stored_size == nullptr || uncompress == nullptr) return {};
  const std::vector<std::byte> stored = read_stored(chunk);
  std::vector<std::byte> bytes(chunk.values * chunk.value_bytes);
  std::size_t size = bytes.size();
  if (stored.empty() || uncompress(bytes.data(), &size, stored.data(), stored.size()) != 0 || size != bytes.size()) {
    return {};
  }
  if (!chunk.is_shuffled || chunk.value_bytes == 1) return bytes;
  if (chunk.value_bytes == 2) return unshuffled<2>(bytes);
  return chunk.value_bytes == 4 ? unshuffled<4>(bytes) : unshuffled<8>(bytes);
}

std::vector<std::byte> DeflatedChunks::read_stored(const Chunk& chunk) {
  const Lock lock;
  if (datasets_.empty()) file_ = open_file(path_.c_str(), read_only, default_properties);
  const auto [entry, is_new] = datasets_.try_emplace(chunk.variable, -1);
  Hdf5Id& dataset = entry->second;
  if (is_new && file_ >= 0) dataset = open_dataset(file_, chunk.variable.c_str(), default_properties);
  std::size_t size = 0;
  if (dataset < 0 || stored_size(dataset, chunk.start.data(), &size) < 0 || size == 0) return {};
  std::vector<std::byte> stored(size);
  std::uint32_t skipped_filters = 0;
  if (read_chunk(dataset, default_properties, chunk.start.data(), &skipped_filters, stored.data()) < 0) return {};
  if (skipped_filters != 0) return {};
  return stored;
}

void DeflatedChunks::close() {
  const Lock lock;
  for (const auto& [name, dataset] : std::exchange(datasets_, {})) {
    if (dataset >= 0) close_dataset(dataset);
  }
  if (file_ >= 0) close_file(std::exchange(file_, -1));
}

}  // namespace ocean::netcdf
