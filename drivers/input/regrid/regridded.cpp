#include "drivers/input/regrid/regridded.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "drivers/input/columns/places.hpp"
#include "drivers/input/columns/threads.hpp"

namespace ocean {

template <class Use>
auto RegriddedMap::with_record(Count record, const Use& use) const {
  if (!varies_in_time()) record = 0;
  return records_.with(record, [&](std::optional<RegriddedRecord>& kept) {
    return use(kept ? *kept : kept.emplace(maps(), record, regridding_));
  });
}

std::vector<RegriddedMap::Row> RegriddedMap::locate(Location at, const Box& box) const {
  // A node is dry if the cell of the same index is.
  const std::vector<double> bottoms = regridding_.floor->heights(box);
  const double top = regridding_.floor->top_centre();
  std::vector<Row> rows(box.y.size());
  share_rows(box.y, box.x.size(), [&](Range run) {
    for (Count j = run.begin; j < run.end; ++j) {
      Row& row = rows[j - box.y.begin];
      for (Count i = box.x.begin; i < box.x.end; ++i) {
        const double bottom = row.bottoms.emplace_back(bottoms[box.offset(i, j, box.z.begin)]);
        if (bottom < top) regridding_.stencil.add_taps(at, i, j, row.taps);
        row.ends.push_back(static_cast<std::uint32_t>(row.taps.size()));
      }
      row.taps.shrink_to_fit();
    }
  });
  return rows;
}

void RegriddedMap::sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const {
  const auto rows = rows_.on(at, box, [&] { return locate(at, box); });
  FillDistances distances;
  with_record(record, [&](RegriddedRecord& map) {
    auto value = values.begin();
    for (Count k = box.z.begin; k < box.z.end; ++k) {
      const double z = grid.z(ccc, varies_with_depth() ? std::min(k, grid.nz() - 1) : grid.nz() - 1);
      const Bracket level = map.level_at(z);
      map.rise_to(z);
      for (Count j = box.y.begin; j < box.y.end; ++j) {
        const Row& row = (*rows)[j - box.y.begin];
        for (Count n = 0; n < box.x.size(); ++n, ++value) {
          *value = row.bottoms[n] < z ? map.value(row.taps_of(n), level) : 0;
          if (!std::isnan(*value)) continue;
          const auto column = column_number(grid, std::min(box.x.begin + n, grid.nx - 1), std::min(j, grid.ny - 1));
          *value = map.filling(at, column.value(), z, distances);
          if (std::isnan(*value)) refuse_empty(varies_in_time() ? record : 0);
        }
      }
    }
  });
  const std::scoped_lock lock(distances_mutex_);
  distances_.widen(distances);
}

void RegriddedMap::require_values(Count record) const {
  if (!with_record(record, [&](RegriddedRecord& map) { return map.has_values(maps().levels() - 1); })) {
    refuse_empty(record);
  }
}

void RegriddedMap::require_values_in_water(Count record, Location at, const Communicator& world) const {
  const SeaFloor& floor = *regridding_.floor;
  std::array<std::uint64_t, 2> found{};  // whether there is a wet column, and one with a value
  world.agree([&] {
    require_values(record);
    std::vector<Tap> taps;
    const auto top = static_cast<std::uint32_t>(maps().levels() - 1);
    const auto has_value = [&](Count i, Count j) {
      taps.clear();
      regridding_.stencil.add_taps(at, i, j, taps);
      return with_record(record, [&](RegriddedRecord& map) { return !std::isnan(map.value(taps, {top, top, 0})); });
    };
    for_own_patches(floor.grid, world, [&](const Box& patch) {
      const std::vector<double> bottoms = found[1] == 0 ? floor.heights(patch) : std::vector<double>();
      for (Count n = 0; n < std::ssize(bottoms) && found[1] == 0; ++n) {
        if (!(bottoms[n] < floor.top_centre())) continue;
        found = {1, has_value(patch.x.begin + n % patch.x.size(), patch.y.begin + n / patch.x.size()) ? 1U : 0U};
      }
    });
  });
  world.sum(found);
  if (found[0] == 0 || found[1] > 0) return;
  throw InputError(fmt::format(
      "{} has no value in this grid's waters: there it is all missing, as land is. Give a file that covers this sea.",
      maps().where(record)));
}

std::optional<double> RegriddedMap::deepest_values(Count record) const {
  const FileAxes& axes = maps().axes();
  if (!axes.height) return axes.lone_bottom;
  return with_record(record, [&](RegriddedRecord& map) {
    std::size_t level = 0;
    while (level + 1 < maps().levels() && !map.has_values(level)) map.rise_to(axes.height->points[++level]);
    return axes.height->edges[level];
  });
}

std::string RegriddedMap::describe_filling(const Communicator& world) const {
  std::array<double, 3> farthest{};
  {
    const std::scoped_lock lock(distances_mutex_);
    farthest = {distances_.through_water, distances_.downward, distances_.across_land};
  }
  world.max(farthest);
  std::vector<std::string> ways;
  if (farthest[0] > 0) ways.push_back(fmt::format("{:.0f} km away through water", std::ceil(farthest[0] / 1e3)));
  if (farthest[1] > 0) ways.push_back(fmt::format("{:.0f} m above", std::ceil(farthest[1])));
  if (farthest[2] > 0) ways.push_back(fmt::format("{:.0f} km away across land", std::ceil(farthest[2] / 1e3)));
  return ways.empty() ? "" : fmt::format("gaps filled from as far as {}", fmt::join(ways, ", and "));
}

}  // namespace ocean
