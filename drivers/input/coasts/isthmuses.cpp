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

  Waters(const Box& cells, Count per_side, std::vector<double> heights)
      : cells_(cells),
        per_side_(per_side),
        points_(lattice_in(cells, per_side)),
        heights_(std::move(heights)),
        visits_(heights_.size()),
        seas_(cells.size()) {}

  const Sea& sea_of(Count i, Count j) {
    std::optional<Sea>& known = seas_[cells_.offset(i, j, 0)];
    if (known) return *known;
    const Box cell = lattice_in(cell_box(i, j), per_side_);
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
    ++visit_;
    flood(a.first, lattice_in(within, per_side_));
    return visits_[points_.offset(b.first.x, b.first.y, 0)] == visit_;
  }

 private:
  /// Marks the water that is joined to a point, and returns how many points were not marked in this visit before.
  Count flood(Point start, const Box& within) {
    Count count = 0;
    const auto enter = [&](Count x, Count y) {
      if (!within.x.contains(x) || !within.y.contains(y)) return;
      const Count n = points_.offset(x, y, 0);
      if (heights_[n] >= 0 || std::exchange(visits_[n], visit_) == visit_) return;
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
  std::vector<double> heights_;
  std::vector<int> visits_;
  int visit_ = 0;
  std::vector<std::optional<Sea>> seas_;
  std::vector<Point> pending_;
};

}  // namespace

Isthmuses::Isthmuses(const MapSeries& relief, SharedFileGrid file_grid, Grid grid)
    : plane_(relief.plane(0, 0)), file_grid_(std::move(file_grid)), grid_(std::move(grid)) {}

std::vector<bool> Isthmuses::cells_to_close(const Box& box, const std::function<bool(Count)>& is_wet) {
  const Count n = points_per_side(*file_grid_, grid_, most_points_per_side);
  const Box around = grown(box, 2);
  std::vector<double> heights = heights_on_lattice(*file_grid_, plane_, grid_, lattice_in(around, n), n);
  std::vector<bool> closed(box.size());
  if (std::ranges::all_of(heights, [](double height) { return height < 0; })) return closed;

  Waters waters(around, n, std::move(heights));
  constexpr std::array<std::array<Count, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    for (Count i = box.x.begin; i < box.x.end; ++i) {
      const Count column = column_number(grid_, i, j).value();
      const auto yields_to = [&](const std::array<Count, 2>& side) {
        const Count other_i = i + side[0];
        const Count other_j = j + side[1];
        const auto other = column_number(grid_, other_i, other_j);
        if (!other || !is_wet(*other)) return false;
        const Waters::Sea own = waters.sea_of(i, j);
        const Waters::Sea theirs = waters.sea_of(other_i, other_j);
        const Box pair{{std::min(i, other_i), std::max(i, other_i) + 1},
                       {std::min(j, other_j), std::max(j, other_j) + 1}};
        return std::pair{own.points, column} < std::pair{theirs.points, *other} &&
               (own.points == 0 || !waters.meet(own, theirs, grown(pair, 1)));
      };
      closed[box.offset(i, j, 0)] = is_wet(column) && std::ranges::any_of(sides, yields_to);
    }
  }
  return closed;
}

}  // namespace ocean
