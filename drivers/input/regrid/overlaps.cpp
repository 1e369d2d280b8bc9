#include "drivers/input/regrid/overlaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "drivers/input/columns/places.hpp"

namespace ocean {
namespace {

/// Overlaps thinner than this part of a cell come from rounded coordinates.
constexpr double sliver = 1e-3;

template <class Measure>
void add_shares(const FileAxis& axis, double low, double high, Measure measure, std::vector<Share>& shares) {
  for (std::size_t n = axis.cell(low); n <= axis.cell(high); ++n) {
    const double from = std::max(low, axis.edges[n]);
    const double to = std::min(high, axis.edges[n + 1]);
    const double thinnest = sliver * std::min(high - low, axis.edges[n + 1] - axis.edges[n]);
    if (to - from > thinnest) shares.push_back({n, measure(to) - measure(from)});
  }
}

/// Beyond the end of an axis, its last cell stands in.
std::vector<Share> normalised(std::vector<Share> shares, std::size_t nearest) {
  if (shares.empty()) return {{nearest, 1}};
  double total = 0;
  for (const Share& share : shares) total += share.weight;
  for (Share& share : shares) share.weight /= total;
  return shares;
}

/// On the cylinder of longitude [degrees] and the sine of latitude, where areas are true.
struct Vertex {
  double x;
  double y;
};

/// Anticlockwise along the great circles between a cell's corners, and back to the first. Longitude does not jump, so
/// round a pole it ends a turn from where it began.
std::vector<Vertex> outline(const Grid& grid, Count i, Count j) {
  std::array<Position, 5> corners;
  for (std::size_t n = 0; n < corners.size(); ++n) {
    corners[n] = position_at(grid, {static_cast<double>(i + (n == 1 || n == 2 ? 1 : 0)),
                                    static_cast<double>(j + (n == 2 || n == 3 ? 1 : 0))});
  }
  std::vector<Vertex> vertices{{corners[0].longitude, std::sin(radians(corners[0].latitude))}};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vector3 from = unit_vector(corners[side]);
    const Vector3 along = difference(unit_vector(corners[side + 1]), from);
    const double turn = std::abs(std::remainder(corners[side + 1].longitude - corners[side].longitude, 360));
    const int pieces = 1 + static_cast<int>(std::min(2 * turn, 64.0));
    for (int n = 1; n <= pieces; ++n) {
      const double share = static_cast<double>(n) / pieces;
      const Position place =
          position_of({from[0] + share * along[0], from[1] + share * along[1], from[2] + share * along[2]});
      const double last = vertices.back().x;
      vertices.push_back({last + std::remainder(place.longitude - last, 360), std::sin(radians(place.latitude))});
    }
  }
  return vertices;
}

/// The mean of max(0, level - y), where y runs evenly from a to b.
double mean_depth_below(double level, double a, double b) {
  const auto [low, high] = std::minmax(a, b);
  if (level >= high) return level - (low + high) / 2;
  return level <= low ? 0 : (level - low) * (level - low) / (2 * (high - low));
}

/// By Green's theorem: each piece of the outline adds the area north of it when it runs east, and takes it away when it
/// runs west. What is left is the inside, also of a cell that holds the North Pole.
void add_polygon_overlaps(const FileAxes& axes, const std::vector<Vertex>& vertices, std::vector<Tap>& taps) {
  const FileAxis& x = axes.longitude;
  const FileAxis& y = axes.latitude;
  const auto [south, north] = std::ranges::minmax(vertices, {}, &Vertex::y);
  const double top = std::abs(vertices.back().x - vertices.front().x) > 180 ? 1 : north.y;
  const std::size_t first_row = y.cell(degrees(std::asin(south.y)));
  std::vector<double> levels{south.y};
  for (std::size_t row = first_row; row < y.cell(degrees(std::asin(top))); ++row) {
    levels.push_back(std::sin(radians(y.edges[row + 1])));
  }
  levels.push_back(top);

  std::map<std::pair<std::size_t, std::size_t>, double> areas;  // by row and column
  double total = 0;
  for (std::size_t n = 1; n < vertices.size(); ++n) {
    const double sign = vertices[n].x > vertices[n - 1].x ? 1 : -1;
    const Vertex west = vertices[sign > 0 ? n - 1 : n];
    const Vertex east = vertices[sign > 0 ? n : n - 1];
    const auto y_at = [&](double place) { return std::lerp(west.y, east.y, (place - west.x) / (east.x - west.x)); };
    constexpr double nudge = 1e-9;  // [degrees], past the rounding of an edge
    for (double from = west.x; east.x - from > nudge;) {
      const double turned = x.nearest_turn(from + nudge);
      const std::size_t column = x.cell(turned);
      const double to =
          x.edges[column + 1] > turned ? std::min(east.x, from + nudge + x.edges[column + 1] - turned) : east.x;
      for (std::size_t row = 0; row + 1 < levels.size(); ++row) {
        const double area = sign * (to - from) *
                            (mean_depth_below(levels[row + 1], y_at(from), y_at(to)) -
                             mean_depth_below(levels[row], y_at(from), y_at(to)));
        areas[{first_row + row, column}] += area;
        total += area;
      }
      from = to;
    }
  }
  for (const auto& [cell, area] : areas) {
    if (area / total < 1e-7) continue;  // what cancels but for rounding
    taps.push_back({static_cast<std::uint32_t>(cell.second), static_cast<std::uint32_t>(cell.first), area / total});
  }
}

}  // namespace

std::vector<Share> column_shares(const FileAxis& axis, const Grid& grid, Count i) {
  const double width = (grid.east - grid.west) / static_cast<double>(grid.nx);
  const double middle = axis.nearest_turn(grid.position(ccc, i, 0).longitude);
  std::vector<Share> shares;
  for (const double turn : {-360.0, 0.0, 360.0}) {
    add_shares(axis, middle + turn - width / 2, middle + turn + width / 2, std::identity{}, shares);
  }
  return normalised(std::move(shares), axis.cell(middle));
}

std::vector<Share> row_shares(const FileAxis& axis, const Grid& grid, Count j) {
  const double south = grid.position(cfc, 0, j).latitude;
  std::vector<Share> shares;
  add_shares(
      axis, south, grid.position(cfc, 0, j + 1).latitude, [](double latitude) { return std::sin(radians(latitude)); },
      shares);
  return normalised(std::move(shares), axis.cell(south));
}

void add_overlaps(const FileAxes& axes, const Grid& grid, Count i, Count j, std::vector<Tap>& taps) {
  if (grid.tripolar) return add_polygon_overlaps(axes, outline(grid, i, j), taps);
  const std::vector<Share> columns = column_shares(axes.longitude, grid, i);
  for (const Share& row : row_shares(axes.latitude, grid, j)) {
    for (const Share& column : columns) {
      taps.push_back({static_cast<std::uint32_t>(column.index), static_cast<std::uint32_t>(row.index),
                      row.weight * column.weight});
    }
  }
}

}  // namespace ocean
