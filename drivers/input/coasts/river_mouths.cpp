#include "drivers/input/coasts/river_mouths.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <unordered_set>
#include <utility>

#include "drivers/input/columns/places.hpp"

namespace ocean {
namespace {

/// However large the cells are, a river fills more than one.
constexpr std::size_t fewest_cells = 5;
constexpr double polar_latitude = 70;

WetMask wet_columns(const SeaFloor& floor, const Communicator& world) {
  return {floor.grid, world, [&](const Box& patch) {
            std::vector<bool> wet;
            for (const double height : floor.heights(patch)) wet.push_back(height < floor.top_centre());
            return wet;
          }};
}

PointTree coast_of(const Grid& grid, const WetMask& wet) {
  std::vector<PointTree::Point> points;
  for (const Count column : wet.coast()) {
    points.push_back(
        {unit_vector(centre_of(grid, column)), column_number(grid, column % grid.nx, column / grid.nx).value()});
  }
  return PointTree(std::move(points));
}

}  // namespace

RiverMouths::RiverMouths(const SeaFloor& floor, double most_inflow, const Communicator& world)
    : grid_(floor.grid), most_inflow_(most_inflow), wet_(wet_columns(floor, world)), coast_(coast_of(grid_, wet_)) {}

RiverMouths::Mouth RiverMouths::find_mouth(Position place) const {
  const GridPoint point = grid_point(grid_, place);
  const auto column =
      column_number(grid_, static_cast<Count>(std::floor(point.x)), static_cast<Count>(std::floor(point.y)));
  if (column && wet_(*column)) return {column, true};
  const bool goes_round = grid_.tripolar || grid_.east - grid_.west > 359.999;
  const bool is_polar = point.y < 0 ? grid_.south <= -polar_latitude : grid_.north >= polar_latitude;
  if (!column && !(goes_round && is_polar)) return {};
  const std::vector<PointTree::Point> nearest = coast_.nearest(unit_vector(place));
  return nearest.empty() ? Mouth{} : Mouth{nearest.front().number};
}

std::vector<RiverMouths::Cell> RiverMouths::surroundings(Count mouth, double area) const {
  const Vector3 centre = unit_vector(centre_of(grid_, mouth));
  using Candidate = std::pair<float, Count>;  // in Float32, cells that are as far away tie whatever the rounding
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> nearest;
  std::unordered_set<Count> seen{mouth};
  std::vector<Cell> cells;
  for (nearest.emplace(0, mouth); !nearest.empty() && (area > 0 || cells.size() < fewest_cells);) {
    const Count column = nearest.top().second;
    nearest.pop();
    cells.push_back({column, grid_.spacing(ccc, column % grid_.nx, column / grid_.nx).area});
    area -= cells.back().area;
    for (const auto& next : side_neighbours(grid_, column)) {
      if (!next || !wet_(*next) || !seen.insert(*next).second) continue;
      nearest.emplace(static_cast<float>(squared_chord(centre, unit_vector(centre_of(grid_, *next)))), *next);
    }
  }
  return cells;
}

Inflows RiverMouths::spread(const std::vector<Outflow>& outflows) {
  struct Discharge {
    double rate = 0;
    double area = 0;  ///< the least to spread it over
  };
  const std::scoped_lock lock(mutex_);
  std::map<Count, Discharge> discharges;  // by mouth; sums are taken in this order
  for (const Outflow& outflow : outflows) {
    const auto [known, is_new] = mouths_.try_emplace(outflow.number);
    if (is_new) known->second = find_mouth(outflow.place);
    const Mouth& mouth = known->second;
    if (!mouth.column) continue;
    Discharge& discharge = discharges[*mouth.column];
    discharge.rate += outflow.rate;
    if (mouth.is_in_place) discharge.area = std::max(discharge.area, outflow.area);
  }

  Inflows inflows;
  for (const auto& [mouth, discharge] : discharges) {
    const double needed = std::max(discharge.area, std::abs(discharge.rate) / most_inflow_);
    auto& [searched, cells] = plumes_[mouth];
    if (cells.empty() || searched < needed) cells = surroundings(mouth, searched = 2 * needed);
    double area = 0;
    std::size_t count = 0;
    while (count < cells.size() && (area < needed || count < fewest_cells)) area += cells[count++].area;
    for (std::size_t n = 0; n < count; ++n) inflows[cells[n].column] += discharge.rate / area;
  }
  return inflows;
}

}  // namespace ocean
