#pragma once

#include <filesystem>
#include <optional>

#include "drivers/input/cf/calendar.hpp"

namespace ocean {

/// What a plan must know of the checkpoint that its run goes on from.
struct Resumed {
  /// If it has the variable `bottom_height`, on (1, y, x), that replaces a bottom from a map.
  std::filesystem::path checkpoint;
  std::optional<Epoch> epoch;  ///< if the checkpoint has one, it is the run's
  double time = 0;             ///< model time [s]
  double bottom_checksum = 0;  ///< of the number of wet levels in each column
};

}  // namespace ocean
