#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/netcdf/library.hpp"

namespace ocean::netcdf {

/// Reads a NetCDF-4 file's compressed chunks as they are stored. The library would inflate them under the lock, one at
/// a time, which for three-hourly weather takes longer than a GPU takes to step through it.
class DeflatedChunks {
 public:
  struct Chunk {
    std::string variable;
    std::vector<std::size_t> start;
    std::size_t values = 0;
    std::size_t value_bytes = 0;
    bool is_shuffled = false;
  };

  explicit DeflatedChunks(std::filesystem::path path) : path_(std::move(path)) {}
  DeflatedChunks(const DeflatedChunks&) = delete;
  DeflatedChunks& operator=(const DeflatedChunks&) = delete;
  ~DeflatedChunks() { close(); }

  /// The bytes of a chunk's values, inflated outside the lock. Empty if the chunk is stored in any other way.
  [[nodiscard]] std::vector<std::byte> read(const Chunk& chunk);
  void close();

 private:
  [[nodiscard]] std::vector<std::byte> read_stored(const Chunk& chunk);

  std::filesystem::path path_;
  Hdf5Id file_ = -1;
  std::map<std::string, Hdf5Id> datasets_;
};

}  // namespace ocean::netcdf
