#include "drivers/input/coasts/coasts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "drivers/input/columns/places.hpp"
#include "drivers/input/columns/sea_floor.hpp"
#include "drivers/input/derived.hpp"

namespace ocean {
namespace {

/// Replaces each height by `change(height, column)`.
template <class Change>
SharedSource changed(SharedSource bottom, const Change& change) {
  return derived({std::move(bottom)}, [change](const PartValues& part) {
    auto height = part.first.begin();
    for (Count k = part.box.z.begin; k < part.box.z.end; ++k) {
      for (Count j = part.box.y.begin; j < part.box.y.end; ++j) {
        for (Count i = part.box.x.begin; i < part.box.x.end; ++i, ++height) {
          *height = change(*height, column_number(part.grid, i, j).value());
        }
      }
    }
  });
}

SharedSource edited(const SharedSource& relief, const Coasts& coasts, const Grid& grid) {
  if (coasts.minimum_depth == 0 && coasts.straits.empty()) return relief;
  return changed(relief ? relief : std::make_shared<ConstantSource>(grid.z_faces.front()),
                 [least = coasts.minimum_depth, straits = coasts.straits](double height, Count column) {
                   if (height < 0 && height > -least) height = 0;
                   const auto strait = straits.find(column);
                   if (strait == straits.end()) return height;
                   return strait->second == 0 ? 0 : std::fmin(height, -strait->second);
                 });
}

}  // namespace

std::vector<Count> columns_between(const Grid& grid, Position from, Position to) {
  const auto nx = static_cast<double>(grid.nx);
  const GridPoint start = grid_point(grid, from);
  const GridPoint given_end = grid_point(grid, to);
  const auto cell = [](double place) { return static_cast<Count>(std::floor(place)); };
  if (!column_number(grid, cell(start.x), cell(start.y)) ||
      !column_number(grid, cell(given_end.x), cell(given_end.y))) {
    return {};
  }
  // The short way may cross the seam or the fold.
  const auto nearest_turn = [&](GridPoint point) {
    return GridPoint{grid.periodic_x ? start.x + std::remainder(point.x - start.x, nx) : point.x, point.y};
  };
  const auto distance = [&](GridPoint point) { return std::hypot(point.x - start.x, point.y - start.y); };
  GridPoint end = nearest_turn(given_end);
  const GridPoint image = nearest_turn({nx - given_end.x, 2 * static_cast<double>(grid.ny) - 1 - given_end.y});
  if (grid.tripolar && distance(image) < distance(end)) end = image;

  Count i = cell(start.x);
  Count j = cell(start.y);
  const auto share_to_next_face = [&](Count index, double first, double last) {
    return index == cell(last) ? HUGE_VAL
                               : (static_cast<double>(index + (last > first ? 1 : 0)) - first) / (last - first);
  };
  std::vector<Count> columns{column_number(grid, i, j).value()};
  while (i != cell(end.x) || j != cell(end.y)) {
    if (share_to_next_face(i, start.x, end.x) < share_to_next_face(j, start.y, end.y)) {
      i += end.x > start.x ? 1 : -1;
    } else {
      j += end.y > start.y ? 1 : -1;
    }
    columns.push_back(column_number(grid, i, j).value());
  }
  return columns;
}

ShapedBottom shape_coasts(const SharedSource& relief, const Coasts& coasts, const Grid& grid,
                          const Communicator& world) {
  const SharedSource bottom = edited(relief, coasts, grid);
  if (!coasts.basins) return {bottom};

  const SeaFloor before(grid, relief);
  const SeaFloor after(grid, bottom);
  const double top = before.top_centre();
  std::array<std::uint64_t, 2> counts{};
  const auto wet = std::make_shared<WetMask>(grid, world, [&](const Box& patch) {
    const std::vector<double> given = before.heights(patch);
    const std::vector<double> heights = after.heights(patch);
    const auto depth_of = [&](Count column) {
      const double height = before.height(column);
      return height < std::min(top, -coasts.minimum_depth) ? -height : 0;
    };
    const auto closed =
        coasts.isthmuses ? coasts.isthmuses->cells_to_close(patch, depth_of) : std::vector<bool>(patch.size());
    std::vector<bool> stays(patch.size());
    for (Count n = 0; n < patch.size(); ++n) {
      const auto column = column_number(grid, patch.x.begin + n % patch.x.size(), patch.y.begin + n / patch.x.size());
      const bool is_strait = coasts.straits.contains(column.value());
      stays[n] = heights[n] < top && (is_strait || !closed[n]);
      if (given[n] < top && !stays[n] && !is_strait) ++counts[closed[n] ? 0 : 1];
    }
    return stays;
  });
  world.sum(counts);
  std::vector<Lake> lakes = drain_lakes(grid, *wet, *coasts.basins);
  return {changed(bottom, [wet](double height, Count column) { return (*wet)(column) ? height : 0; }),
          static_cast<Count>(counts[0]), static_cast<Count>(counts[1]), std::move(lakes)};
}

}  // namespace ocean
