#include "drivers/input/coasts/isthmuses.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "drivers/input/coasts/relief.hpp"
#include "drivers/input/columns/places.hpp"
#include "drivers/input/regrid/stencil.hpp"

namespace ocean {
namespace {

/// At 4 degrees the points are then 19 km apart, and the isthmus of Panama is 50 km wide.
constexpr Count most_points_per_side = 24;

/// Between cells that are deeper than the second, water that is shallower than the first is as good as land [m]. In a
/// relief of 1 degree, Panama has a gap 10 m deep.
constexpr double shoal_depth = 20;
constexpr double deep_cell = 100;

Box grown(const Box& box, Count margin) {
  return {{box.x.begin - margin, box.x.end + margin}, {box.y.begin - margin, box.y.end + margin}};
}

Box cell_box(Count i, Count j) { return {{i, i + 1}, {j, j + 1}}; }

/// A relief's land and water on a lattice of points in some cells.
class Waters {
 public:
  struct Point {
    Count x = 0;
    Count y = 0;
  };
  struct Sea {
    Count points = 0;
    Point first;
  };

  /// `heights_in` gives the relief on the points of one cell, or none if it is all water.
  Waters(const Box& cells, Count per_side, std::function<std::vector<double>(const Box&)> heights_in)
      : cells_(cells),
        per_side_(per_side),
        points_(lattice_in(cells, per_side)),
        heights_in_(std::move(heights_in)),
        visits_(points_.size()),
        seas_(cells.size()) {}

  const Sea& sea_of(Count i, Count j) {
    std::optional<Sea>& known = seas_[cells_.offset(i, j, 0)];
    if (known) return *known;
    const Box cell = lattice_in(cell_box(i, j), per_side_);
    const std::vector<double> heights = heights_in_(cell_box(i, j));
    if (heights.empty()) return known.emplace(Sea{cell.size(), {cell.x.begin, cell.y.begin}});
    for (Count y = cell.y.begin; y < cell.y.end; ++y) {
      for (Count x = cell.x.begin; x < cell.x.end; ++x) {
        if (heights[cell.offset(x, y, 0)] >= 0) visits_[points_.offset(x, y, 0)] = land;
      }
    }
    Sea largest;
    ++visit_;
    for (Count y = cell.y.begin; y < cell.y.end; ++y) {
      for (Count x = cell.x.begin; x < cell.x.end; ++x) {
        if (const Count points = flood({x, y}, cell); points > largest.points) largest = {points, {x, y}};
      }
    }
    return known.emplace(largest);
  }

  /// Whether the seas of two cells meet within a box of cells.
  bool meet(const Sea& a, const Sea& b, const Box& within) {
    if (std::min(a.points, b.points) == per_side_ * per_side_) return true;
    for (Count j = within.y.begin; j < within.y.end; ++j) {
      for (Count i = within.x.begin; i < within.x.end; ++i) sea_of(i, j);  // which marks its land
    }
    ++visit_;
    flood(a.first, lattice_in(within, per_side_));
    return visits_[points_.offset(b.first.x, b.first.y, 0)] == visit_;
  }

 private:
  static constexpr int land = -1;

  /// Marks the water that is joined to a point, and returns how many points were not marked in this visit before.
  Count flood(Point start, const Box& within) {
    Count count = 0;
    const auto enter = [&](Count x, Count y) {
      if (!within.x.contains(x) || !within.y.contains(y)) return;
      const Count n = points_.offset(x, y, 0);
      if (visits_[n] == land || std::exchange(visits_[n], visit_) == visit_) return;
      pending_.push_back({x, y});
      ++count;
    };
    for (enter(start.x, start.y); !pending_.empty();) {
      const auto [x, y] = pending_.back();
      pending_.pop_back();
      enter(x - 1, y);
      enter(x + 1, y);
      enter(x, y - 1);
      enter(x, y + 1);
    }
    return count;
  }

  Box cells_;
  Count per_side_;
  Box points_;
  std::function<std::vector<double>(const Box&)> heights_in_;
  std::vector<int> visits_;  ///< for each point, the last visit that reached it
  int visit_ = 0;
  std::vector<std::optional<Sea>> seas_;
  std::vector<Point> pending_;
};

}  // namespace

Isthmuses::Isthmuses(const MapSeries& relief, SharedFileGrid file_grid, Grid grid)
    : plane_(relief.plane(0, 0)), axes_(relief.axes()), file_grid_(std::move(file_grid)), grid_(std::move(grid)) {}

bool Isthmuses::is_open_sea(const Box& cell, double depth, Count most_points) {
  if (axes_.curvilinear) return false;
  std::array<double, 4> longitudes{};
  std::array<double, 4> latitudes{};
  for (std::size_t n = 0; n < 4; ++n) {
    const Position corner = position_at(grid_, {static_cast<double>(n % 2 == 0 ? cell.x.begin : cell.x.end),
                                                static_cast<double>(n < 2 ? cell.y.begin : cell.y.end)});
    longitudes[n] = axes_.longitude.nearest_turn(corner.longitude);
    latitudes[n] = corner.latitude;
  }
  const auto [west, east] = std::ranges::minmax(longitudes);
  const auto [south, north] = std::ranges::minmax(latitudes);
  // Near a pole, and across the file's seam, the corners do not bound the cell.
  constexpr double widest = 10;  // [degrees]
  const std::size_t first_i = axes_.longitude.cell(west);
  const std::size_t last_i = axes_.longitude.cell(east);
  const std::size_t first_j = axes_.latitude.cell(south);
  const std::size_t last_j = axes_.latitude.cell(north);
  if (east - west > widest || std::cmp_greater((last_i - first_i + 1) * (last_j - first_j + 1), most_points))
    return false;
  for (std::size_t j = first_j; j <= last_j; ++j) {
    for (std::size_t i = first_i; i <= last_i; ++i) {
      if (!(plane_(i, j) < -depth)) return false;
    }
  }
  return true;
}

std::vector<bool> Isthmuses::cells_to_close(const Box& box, const std::function<double(Count)>& depth_of) {
  const Count n = points_per_side(*file_grid_, grid_, most_points_per_side);
  const auto waters_below = [&](double depth) {
    return Waters(grown(box, 2), n, [this, n, depth](const Box& cell) {
      if (is_open_sea(cell, depth, 4 * n * n)) return std::vector<double>();
      std::vector<double> heights = heights_on_lattice(*file_grid_, plane_, grid_, lattice_in(cell, n), n);
      for (double& height : heights) height += depth;
      return heights;
    });
  };
  Waters all_water = waters_below(0);
  Waters deep_water = waters_below(shoal_depth);
  std::vector<bool> closed(box.size());
  constexpr std::array<std::array<Count, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    for (Count i = box.x.begin; i < box.x.end; ++i) {
      const Count column = column_number(grid_, i, j).value();
      const auto yields_to = [&](const std::array<Count, 2>& side) {
        const Count other_i = i + side[0];
        const Count other_j = j + side[1];
        const auto other = column_number(grid_, other_i, other_j);
        if (!other || depth_of(*other) == 0) return false;
        Waters& waters = std::min(depth_of(column), depth_of(*other)) > deep_cell ? deep_water : all_water;
        const Waters::Sea own = waters.sea_of(i, j);
        const Waters::Sea theirs = waters.sea_of(other_i, other_j);
        const Box pair{{std::min(i, other_i), std::max(i, other_i) + 1},
                       {std::min(j, other_j), std::max(j, other_j) + 1}};
        return std::pair{own.points, column} < std::pair{theirs.points, *other} &&
               (own.points == 0 || !waters.meet(own, theirs, grown(pair, 1)));
      };
      closed[box.offset(i, j, 0)] = depth_of(column) > 0 && std::ranges::any_of(sides, yields_to);
    }
  }
  return closed;
}

}  // namespace ocean
