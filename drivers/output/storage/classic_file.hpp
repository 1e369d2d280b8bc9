#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "core/netcdf/classic_header.hpp"
#include "core/netcdf/file.hpp"

namespace ocean {

/// What stands for NaN in our files.
inline constexpr double fill_value = 9.969209968386869e36;

/// For variables on the nodes of these cells. Every reader knows the 64-bit offset format, but it holds under 4 GiB of
/// a variable in a record; beyond that it is CDF-5.
netcdf::Format classic_format_for(const Box& cells);

/// To and from the big-endian Float32 or Float64 of a file, whichever fits the number of bytes. NaN is stored as
/// `fill_value`, and comes back as that.
void encode(std::span<const double> values, std::span<std::byte> bytes);
void decode(std::span<const std::byte> bytes, std::span<double> values);

/// One process's access to the bytes of a classic NetCDF file that the library has defined and closed. Each value has a
/// fixed place there, so any thread may write, and a record does not exist for readers until it is counted.
/// Throws InputError if it was opened for reading, and otherwise RunError.
class ClassicFile {
 public:
  enum class Access { read, write };

  ClassicFile(std::filesystem::path path, Access access);
  ClassicFile(const ClassicFile&) = delete;
  ClassicFile& operator=(const ClassicFile&) = delete;
  ~ClassicFile();

  /// As it was when the file was opened.
  [[nodiscard]] const netcdf::ClassicHeader& header() const { return header_; }

  /// `bytes` takes those of the runs, end to end.
  void read(std::span<const Range> runs, std::span<std::byte> bytes) const;
  /// One value of a Float32 or Float64 variable.
  [[nodiscard]] double value(const std::string& variable, Count record = 0, Count index = 0) const;
  /// A global attribute, up to its first null. Empty if there is none.
  [[nodiscard]] std::string text(const std::string& attribute) const;

  /// Consecutive values of such a variable, from its `first` in that record.
  void write(const std::string& variable, Count record, Count first, std::span<const double> values) const;
  /// Replaces a global attribute in one write, if there is room for the text. Returns whether there was.
  [[nodiscard]] bool replace_text(const std::string& attribute, std::string text) const;
  /// Takes the space for these bytes, so that a full disk shows here and not in the middle of a collective write.
  void reserve(Range bytes) const;

  /// Makes the file show this many records, in one write.
  void count_records(Count records) const;
  /// Also gives up the space of any that follow.
  void keep_records(Count records) const;

  /// Waits until the storage holds all that was written.
  void sync() const;

 private:
  void write_bytes(Count offset, std::span<const std::byte> bytes) const;
  void require(bool succeeded) const;

  std::filesystem::path path_;
  Access access_;
  netcdf::ClassicHeader header_;
  int descriptor_;
};

/// The name that a file has until it is whole.
std::filesystem::path unfinished_name(const std::filesystem::path& path);

/// Renames a file, and waits until the storage holds that too. Throws RunError.
void publish(const std::filesystem::path& unfinished, const std::filesystem::path& path);

}  // namespace ocean
