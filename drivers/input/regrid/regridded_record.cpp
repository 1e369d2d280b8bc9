#include "drivers/input/regrid/regridded_record.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "drivers/input/columns/places.hpp"

namespace ocean {

void FillDistances::widen(const FillDistances& other) {
  through_water = std::max(through_water, other.through_water);
  downward = std::max(downward, other.downward);
  across_land = std::max(across_land, other.across_land);
}

RegriddedRecord::RegriddedRecord(const MapSeries& maps, Count record, const Regridding& regridding)
    : maps_(maps), record_(record), regridding_(regridding), planes_(maps.levels()), has_values_(maps.levels()) {}

Bracket RegriddedRecord::level_at(double z) const {
  return maps_.axes().height ? maps_.axes().height->bracket(z) : Bracket{};
}

void RegriddedRecord::rise_to(double z) {
  for (std::size_t passed = 0; passed < level_at(z).lower; ++passed) planes_[passed].reset();
  fillings_.erase(fillings_.begin(), fillings_.lower_bound({z, false, false}));
}

MapPlane& RegriddedRecord::plane(std::size_t level) {
  std::optional<MapPlane>& kept = planes_[level];
  return kept ? *kept : kept.emplace(maps_.plane(record_, level));
}

bool RegriddedRecord::has_values(std::size_t level) {
  std::optional<bool>& known = has_values_[level];
  return known ? *known : known.emplace(plane(level).has_values());
}

double RegriddedRecord::mean_on(std::size_t level, std::span<const Tap> taps) {
  MapPlane& values = plane(level);
  // Summing departures from one of the values leaves a uniform field exactly uniform.
  double base = 0;
  double departure = 0;
  double weight = 0;
  for (const Tap& tap : taps) {
    const double value = values(tap.i, tap.j);
    if (!std::isfinite(value)) continue;
    if (weight == 0) base = value;
    departure += tap.weight * (value - base);
    weight += tap.weight;
  }
  return weight > regridding_.stencil.least_weight ? base + departure / weight : std::nan("");
}

double RegriddedRecord::value(std::span<const Tap> taps, const Bracket& level) {
  const double lower = mean_on(level.lower, taps);
  return level.weight == 0 ? lower : lower + level.weight * (mean_on(level.upper, taps) - lower);
}

Filling RegriddedRecord::from_connected_water(Location at, Count column, double z) {
  const SeaFloor& floor = *regridding_.floor;
  const Bracket level = level_at(z);
  if (!has_values(level.lower)) return {std::nan("")};
  Fillings& fillings = fillings_[{z, at.x_face, at.y_face}];
  if (const auto found = fillings.find(column); found != fillings.end()) return found->second;

  std::vector<Tap> taps;
  const auto value_at = [&](Count other) {
    taps.clear();
    regridding_.stencil.add_taps(at, other % floor.grid.nx, other / floor.grid.nx, taps);
    return value(taps, level);
  };
  if (const double own = value_at(column); !std::isnan(own)) return {own, column};
  const double lowest_land = std::min(z, floor.top_centre());
  fill_gap(
      floor.grid, column, [&](Count other) { return floor.height(other) < lowest_land; }, value_at, fillings);
  return fillings[column];
}

double RegriddedRecord::filling(Location at, Count column, double z, FillDistances& distances) {
  const Grid& grid = regridding_.floor->grid;
  const Vector3 here = unit_vector(centre_of(grid, column));
  const auto distance_to = [&](const Vector3& there) { return grid.radius * arc_between(here, there); };

  double height = z;
  Filling found = from_connected_water(at, column, z);
  for (std::size_t level = level_at(z).lower + 1; std::isnan(found.value) && level < maps_.levels(); ++level) {
    height = maps_.axes().height->points[level];
    found = from_connected_water(at, column, height);
  }
  if (!std::isnan(found.value)) {
    distances.widen({distance_to(unit_vector(centre_of(grid, found.origin))), height - z});
    return found.value;
  }
  MapPlane& top = plane(maps_.levels() - 1);
  for (const PointTree::Point& nearest : shores().nearest(here)) {
    distances.widen({0, height - z, distance_to(nearest.place)});
    return top(nearest.number % top.width(), nearest.number / top.width());
  }
  return std::nan("");
}

const PointTree& RegriddedRecord::shores() {
  if (shores_) return *shores_;
  MapPlane& top = plane(maps_.levels() - 1);
  const auto has_value = [&](std::size_t i, std::size_t j) {
    return i < top.width() && j < top.height() && std::isfinite(top(i, j));
  };
  std::vector<PointTree::Point> points;
  for (std::size_t j = 0; j < top.height(); ++j) {
    for (std::size_t i = 0; i < top.width(); ++i) {
      if (!has_value(i, j) ||
          (has_value(i - 1, j) && has_value(i + 1, j) && has_value(i, j - 1) && has_value(i, j + 1))) {
        continue;
      }
      const Vector3 place = unit_vector(regridding_.file_grid->position(i, j));
      if (!std::isnan(place[0])) points.push_back({place, static_cast<Count>(j * top.width() + i)});
    }
  }
  return shores_.emplace(std::move(points));
}

}  // namespace ocean
