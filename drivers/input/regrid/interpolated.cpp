#include "drivers/input/regrid/interpolated.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "drivers/input/regrid/nearest_water.hpp"

namespace ocean {
namespace {

/// Where a column of nodes lies in the map.
struct Column {
  Bracket x;
  Bracket y;
  double bottom = -std::numeric_limits<double>::infinity();
};

std::vector<Column> locate(const FileAxes& axes, const Source* bottom, const Grid& grid, Location at, const Box& box) {
  // A node is dry if the cell of the same index is.
  const Box cells = overlap({box.x, box.y}, grid.nodes(ccc));
  std::vector<double> bottoms(static_cast<std::size_t>(bottom != nullptr ? cells.size() : 0));
  if (!bottoms.empty()) bottom->sample(0, grid, ccc, cells, bottoms);

  std::vector<Column> columns;
  columns.reserve(static_cast<std::size_t>(box.x.size() * box.y.size()));
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    for (Count i = box.x.begin; i < box.x.end; ++i) {
      Column column;
      if (grid.tripolar || i == box.x.begin || j == box.y.begin) {
        const Position node = grid.position(at, i, j);
        column = {axes.longitude.bracket(axes.longitude.nearest_turn(node.longitude)),
                  axes.latitude.bracket(node.latitude)};
      } else {
        column = {columns[static_cast<std::size_t>(i - box.x.begin)].x, columns.back().y};
      }
      if (!bottoms.empty() && cells.x.contains(i) && cells.y.contains(j)) {
        column.bottom = bottoms[static_cast<std::size_t>(cells.offset(i, j, 0))];
      }
      columns.push_back(column);
    }
  }
  return columns;
}

template <class Values>
double interpolate(const Bracket& place, Values&& at) {
  const double lower = at(place.lower);
  return place.weight == 0 ? lower : lower + place.weight * (at(place.upper) - lower);
}

/// One level of a record, brought to each column when it is first needed there.
class Level {
 public:
  Level(const MapVariable& map, std::size_t record, std::size_t level, const std::vector<Column>& columns)
      : plane_(map, record, level), columns_(&columns), values_(columns.size(), std::nan("")) {}

  /// NaN if the level has no water.
  double operator()(std::size_t n) {
    if (!std::isnan(values_[n])) return values_[n];
    const Column& column = (*columns_)[n];
    const auto along_row = [&](std::size_t j) {
      return interpolate(column.x, [&](std::size_t i) { return plane_(i, j); });
    };
    return values_[n] = interpolate(column.y, along_row);
  }

 private:
  FilledPlane plane_;
  const std::vector<Column>* columns_;
  std::vector<double> values_;
};

}  // namespace

InterpolatedSource::InterpolatedSource(MapVariable map, std::optional<RecordTimes> times, SharedSource bottom,
                                       std::shared_ptr<const Epoch> epoch)
    : map_(std::move(map)), times_(std::move(times)), bottom_(std::move(bottom)), epoch_(std::move(epoch)) {}

void InterpolatedSource::sample(Count record, const Grid& grid, Location at, const Box& box,
                                std::span<double> values) const {
  if (!varies_in_time()) record = 0;
  const std::vector<Column> columns = locate(map_.axes, bottom_.get(), grid, at, box);
  std::vector<std::optional<Level>> levels(map_.axes.height ? map_.axes.height->size() : 1);
  const auto value_on = [&](std::size_t level, std::size_t column) {
    for (; level < levels.size(); ++level) {
      if (!levels[level]) levels[level].emplace(map_, static_cast<std::size_t>(record), level, columns);
      if (const double found = (*levels[level])(column); !std::isnan(found)) return found;
    }
    throw InputError(
        fmt::format("{} has only missing values at the top of record {}.", map_.variable.where(), record + 1));
  };

  auto value = values.begin();
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    const Bracket height = map_.axes.height ? map_.axes.height->bracket(grid.z(at, k)) : Bracket{};
    const double centre = grid.z(ccc, varies_with_depth() ? std::min(k, grid.nz() - 1) : grid.nz() - 1);
    for (std::size_t passed = 0; passed < height.lower; ++passed) levels[passed].reset();
    for (std::size_t n = 0; n < columns.size(); ++n) {
      const bool is_land = centre <= columns[n].bottom;
      *value++ = is_land ? 0 : interpolate(height, [&](std::size_t level) { return value_on(level, n); });
    }
  }
}

RecordBlend InterpolatedSource::blend_at(double time) const {
  return times_ ? times_->blend_at(*epoch_, time) : RecordBlend{};
}

}  // namespace ocean
