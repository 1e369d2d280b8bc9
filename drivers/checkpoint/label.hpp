#pragma once

#include <optional>
#include <string>

#include "core/netcdf/file.hpp"
#include "core/parallel/communicator.hpp"
#include "drivers/checkpoint/history.hpp"
#include "drivers/input/cf/calendar.hpp"

namespace ocean {

/// What a checkpoint says of itself, in its global attributes. Those of revision 0091892 have only the settings.
struct CheckpointLabel {
  History history;
  JobSetup setup;
  std::string calendar;
  std::string start_date;     ///< at model time 0
  bool is_scheduled = false;  ///< by `checkpoints.every`
  bool is_doubtful = false;   ///< its flow may be on the way to blowing up

  /// Throws InputError if the file is not a checkpoint that this release can read.
  static CheckpointLabel read(const netcdf::File& file);
  void write(const netcdf::File& file) const;

  /// Collective. Rank 0's texts replace every other's.
  void broadcast(const Communicator& world);
  [[nodiscard]] double checksum() const;
};

}  // namespace ocean
