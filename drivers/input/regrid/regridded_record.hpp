#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "drivers/input/columns/point_tree.hpp"
#include "drivers/input/columns/sea_floor.hpp"
#include "drivers/input/regrid/gap_filling.hpp"
#include "drivers/input/regrid/stencil.hpp"

namespace ocean {

/// How a map reaches the model's nodes.
struct Regridding {
  SharedFileGrid file_grid;
  Stencil stencil;
  SharedFloor floor;
};

/// How far values were carried to fill gaps [m].
struct FillDistances {
  double through_water = 0;
  double downward = 0;
  double across_land = 0;

  void widen(const FillDistances& other);
};

/// One record of a map, as the model's nodes see it. It is fastest when asked for heights in rising order.
class RegriddedRecord {
 public:
  RegriddedRecord(const MapSeries& maps, Count record, const Regridding& regridding);

  /// Between the file's levels; at the first for a map without any.
  [[nodiscard]] Bracket level_at(double z) const;
  /// Lets go of what only deeper nodes need.
  void rise_to(double z);

  /// The weighted mean of the points that have values. NaN in a gap.
  [[nodiscard]] double value(std::span<const Tap> taps, const Bracket& level);

  /// For a node in a gap, by its column's number: from the water that is connected to it at that height, or else in the
  /// same way from the nearest of the file's levels above, or else from the nearest point at the top. NaN if there is
  /// none.
  [[nodiscard]] double filling(Location at, Count column, double z, FillDistances& distances);

  [[nodiscard]] bool has_values(std::size_t level);

 private:
  MapPlane& plane(std::size_t level);
  double mean_on(std::size_t level, std::span<const Tap> taps);
  Filling from_connected_water(Location at, Count column, double z);
  const PointTree& shores();

  const MapSeries& maps_;
  Count record_;
  const Regridding& regridding_;
  std::vector<std::optional<MapPlane>> planes_;
  std::vector<std::optional<bool>> has_values_;
  std::map<std::tuple<double, bool, bool>, Fillings> fillings_;  ///< by height and by the faces that nodes lie on
  std::optional<PointTree> shores_;                              ///< the top level's points with a value beside a gap
};

}  // namespace ocean
