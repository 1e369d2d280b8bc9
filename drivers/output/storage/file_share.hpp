#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/netcdf/classic_header.hpp"
#include "drivers/output/storage/pieces.hpp"

namespace ocean {

using FilePlace = netcdf::ClassicHeader::Place;

/// Collective. What `find` returns on rank 0, which alone runs it.
FilePlace place_from_root(const Communicator& world, const std::function<FilePlace()>& find);

/// Collective. Cuts a variable's levels into the rounds in which all ranks move them, of about 32 MB a rank or less.
std::vector<Range> rounds_of(const Pieces& pieces, const Communicator& world);

/// The bytes of a variable in a file that hold some levels of some boxes, in the order of the file.
class FileShare {
 public:
  FileShare(const Box& whole, FilePlace place, std::vector<Box> boxes, Range levels);

  [[nodiscard]] const std::vector<Range>& runs() const { return runs_; }
  /// Those of the runs, end to end.
  [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }

  /// These take the values from each box, or give them to it.
  void pack(const PieceReader& read);
  void unpack(const std::function<void(std::size_t box, const Box& part, std::span<double> values)>& write) const;

 private:
  std::vector<Box> boxes_;
  Count value_bytes_;
  std::vector<std::vector<std::size_t>> row_starts_;  ///< in `bytes_`, for each row of each box
  std::vector<Range> runs_;
  std::vector<std::byte> bytes_;
};

}  // namespace ocean
