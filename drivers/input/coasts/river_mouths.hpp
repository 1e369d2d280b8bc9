#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "drivers/input/coasts/wet_mask.hpp"
#include "drivers/input/columns/point_tree.hpp"
#include "drivers/input/columns/sea_floor.hpp"

namespace ocean {

/// Water that leaves the land at one place.
struct Outflow {
  Count number = 0;  ///< the same for the same place
  Position place;
  double rate = 0;  ///< [m3 s-1]
  double area = 0;  ///< [m2] that it is given over
};

/// [m s-1], by the column's number.
using Inflows = std::unordered_map<Count, double>;

/// Takes water from anywhere to the nearest sea, and spreads it there. Every rank gets the same bits. Threads may
/// share it.
class RiverMouths {
 public:
  /// Collective. The water of one mouth is spread so as to rise by no more than `most_inflow` [m s-1].
  RiverMouths(const SeaFloor& floor, double most_inflow, const Communicator& world);

  /// Water from beyond a wall is left out, unless the grid goes round the globe and the wall is near a pole.
  [[nodiscard]] Inflows spread(const std::vector<Outflow>& outflows);

 private:
  struct Cell {
    Count column = 0;
    double area = 0;
  };
  struct Mouth {
    std::optional<Count> column;
    bool is_in_place = false;  ///< the water is given at sea
  };

  [[nodiscard]] Mouth find_mouth(Position place) const;
  /// The water around a mouth, nearest first, until it has the area [m2] or the sea ends.
  [[nodiscard]] std::vector<Cell> surroundings(Count mouth, double area) const;

  Grid grid_;
  double most_inflow_;
  WetMask wet_;
  PointTree coast_;
  std::mutex mutex_;
  std::unordered_map<Count, Mouth> mouths_;                                 ///< by the outflow's number
  std::unordered_map<Count, std::pair<double, std::vector<Cell>>> plumes_;  ///< by mouth: `surroundings`, and its area
};

}  // namespace ocean
