#include "drivers/input/regrid/nearest_water.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grids/angles.hpp"

namespace ocean {
namespace {

/// Nearer by less than this part is a tie, which the first candidate wins whatever the rounding of the coordinates.
constexpr double tie = 1e-9;

double haversine(double angle) {
  const double sine = std::sin(radians(angle) / 2);
  return sine * sine;
}

}  // namespace

FilledPlane::FilledPlane(const MapVariable& map, std::size_t record, std::size_t level)
    : axes_(&map.axes), plane_(map, record, level), shores_(map.axes.latitude.size()) {}

double FilledPlane::operator()(std::size_t i, std::size_t j) {
  const double value = plane_(i, j);
  if (!std::isnan(value) || is_empty_) return value;
  const auto [entry, is_new] = filled_.try_emplace(j * axes_->longitude.size() + i);
  if (is_new) entry->second = nearest_value(i, j);
  is_empty_ = std::isnan(entry->second);
  return entry->second;
}

const std::vector<std::size_t>& FilledPlane::shores(std::size_t j) {
  auto& row = shores_[j];
  if (row) return *row;
  std::vector<std::size_t>& found = row.emplace();
  const std::size_t last = axes_->longitude.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    if (std::isnan(plane_(i, j))) continue;
    if (i == 0 || i == last || std::isnan(plane_(i - 1, j)) || std::isnan(plane_(i + 1, j))) found.push_back(i);
  }
  return found;
}

double FilledPlane::nearest_value(std::size_t i, std::size_t j) {
  const std::vector<double>& longitudes = axes_->longitude.points;
  const std::vector<double>& latitudes = axes_->latitude.points;
  double best = std::numeric_limits<double>::infinity();  // the haversine of the distance
  double value = std::numeric_limits<double>::quiet_NaN();

  /// False once the row is farther away than the best point.
  const auto search_row = [&](std::size_t row) {
    if (row >= latitudes.size()) return false;
    const double across = haversine(latitudes[row] - latitudes[j]);
    if (across >= best) return false;
    const std::vector<std::size_t>& shore = shores(row);
    if (shore.empty()) return true;
    const double cosines = std::cos(radians(latitudes[row])) * std::cos(radians(latitudes[j]));
    const auto east = std::ranges::lower_bound(shore, i);
    for (const std::size_t column :
         {i, east == shore.begin() ? shore.back() : east[-1], east == shore.end() ? shore.front() : *east}) {
      const double distance = across + cosines * haversine(longitudes[column] - longitudes[i]);
      if (distance >= best * (1 - tie) || std::isnan(plane_(column, row))) continue;
      best = distance;
      value = plane_(column, row);
    }
    return true;
  };

  bool southward = search_row(j);
  bool northward = southward;
  for (std::size_t step = 1; southward || northward; ++step) {
    southward = southward && step <= j && search_row(j - step);
    northward = northward && search_row(j + step);
  }
  return value;
}

}  // namespace ocean
