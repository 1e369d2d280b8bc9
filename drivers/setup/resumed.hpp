#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "drivers/input/cf/calendar.hpp"

namespace ocean {

/// To end a message with.
inline constexpr const char* way_to_another_grid =
    "Give the run's own settings, or begin a new run with --input from a state that --save has written.";

/// What a plan must know of the checkpoint that its run goes on from.
struct Resumed {
  /// If it has the variable `bottom_height`, on (1, y, x), that replaces a bottom from a map.
  std::filesystem::path checkpoint;
  std::optional<Epoch> epoch;  ///< if the checkpoint has one, it is the run's
  double time = 0;             ///< model time [s]
  double bottom_checksum = 0;  ///< of the number of wet levels in each column
  /// Of the settings since it was written, such as "grid.basins was 1 and is 2".
  std::vector<std::string> changes;
};

}  // namespace ocean
