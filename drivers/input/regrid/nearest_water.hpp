#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "drivers/input/cf/map_variable.hpp"

namespace ocean {

/// A plane whose gaps take the value of the nearest point that has one, by distance on the sphere.
/// Only the latitude circles between a gap and that point are searched.
class FilledPlane {
 public:
  FilledPlane(const MapVariable& map, std::size_t record, std::size_t level);

  /// NaN only if the whole plane is missing.
  double operator()(std::size_t i, std::size_t j);

 private:
  /// Where a row's stretches of water begin and end.
  const std::vector<std::size_t>& shores(std::size_t j);
  double nearest_value(std::size_t i, std::size_t j);

  const FileAxes* axes_;
  MapPlane plane_;
  std::vector<std::optional<std::vector<std::size_t>>> shores_;
  std::unordered_map<std::size_t, double> filled_;
  bool is_empty_ = false;
};

}  // namespace ocean
