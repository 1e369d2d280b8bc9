#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/netcdf/classic_header.hpp"

namespace ocean {

/// What stands for NaN in our files.
inline constexpr double fill_value = 9.969209968386869e36;

/// Puts values into a classic NetCDF file that the library has defined and closed. Each value has a fixed place there,
/// so any thread of any rank may write, and a record does not exist for readers until it is counted. Throws RunError.
class ClassicWriter {
 public:
  explicit ClassicWriter(std::filesystem::path path);
  ClassicWriter(const ClassicWriter&) = delete;
  ClassicWriter& operator=(const ClassicWriter&) = delete;
  ~ClassicWriter();

  /// Consecutive values of a Float32 or Float64 variable, from its `first` in that record.
  void write(const std::string& variable, Count record, Count first, std::span<const double> values) const;

  /// Makes the file show this many records, in one write.
  void count_records(Count records) const;
  /// Also gives up the space of any that follow.
  void keep_records(Count records) const;

  /// Waits until the storage holds all that was written.
  void sync() const;

 private:
  void write_bytes(Count offset, std::span<const std::byte> bytes) const;

  std::filesystem::path path_;
  netcdf::ClassicHeader header_;
  int descriptor_;
};

/// The name that a file has until it is whole.
std::filesystem::path unfinished_name(const std::filesystem::path& path);

/// Renames a file from its `unfinished_name`, and waits until the storage holds that too.
void publish(const std::filesystem::path& path);

}  // namespace ocean
