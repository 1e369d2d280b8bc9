#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "core/box.hpp"
#include "core/parallel/communicator.hpp"

namespace ocean {

/// A file that several ranks read or write together, by collective MPI-IO. The library joins their many short runs of
/// bytes into a few long ones. Calls are collective, as is the destructor unless an exception is under way. A failure
/// is thrown on every rank: InputError in a file opened for reading, and RunError in one being written.
class SharedFile {
 public:
  enum class Access { read, write };

  /// The file must exist, and there must be more than one rank.
  SharedFile(std::filesystem::path path, Access access, const Communicator& world);
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile();

  /// `runs` are this rank's ranges of the file's bytes, in rising order, and `bytes` holds them end to end.
  void read(std::span<const Range> runs, std::span<std::byte> bytes) const;
  void write(std::span<const Range> runs, std::span<const std::byte> bytes) const;

  /// Waits until the storage holds all that was written.
  void sync() const;

 private:
  void select(std::span<const Range> runs) const;
  void check(int status) const;

  std::filesystem::path path_;
  Access access_;
  Communicator world_;
  int handle_ = 0;  ///< for `MPI_File_f2c`
};

}  // namespace ocean
