#include "drivers/input/regrid/area_mean.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "grids/angles.hpp"
#include "grids/tripolar.hpp"

namespace ocean {
namespace {

/// The part of one of the file's columns or rows that lies in a cell.
struct Share {
  std::size_t index = 0;
  double weight = 0;
};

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

double zero_if_missing(double value) { return std::isnan(value) ? 0 : value; }

double mean_of_overlaps(MapPlane& plane, const std::vector<Share>& columns, const std::vector<Share>& rows) {
  // Summing departures from one of the values leaves a level floor exactly level.
  const double base = zero_if_missing(plane(columns[0].index, rows[0].index));
  double departure = 0;
  for (const Share& row : rows) {
    double along = 0;
    for (const Share& column : columns)
      along += column.weight * (zero_if_missing(plane(column.index, row.index)) - base);
    departure += row.weight * along;
  }
  return base + departure;
}

double mean_of_points(const FileAxes& axes, MapPlane& plane, const Grid& grid, const NorthPoles& poles, Count i,
                      Count j) {
  const double file_rows_per_degree =
      static_cast<double>(axes.latitude.size()) / (axes.latitude.edges.back() - axes.latitude.edges.front());
  const double cell_degrees = 360 / static_cast<double>(grid.nx);
  const int n = static_cast<int>(std::clamp(std::ceil(2 * cell_degrees * file_rows_per_degree), 2.0, 16.0));
  double sum = 0;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const Position point = tripolar_point(grid, poles, static_cast<double>(i) + (column + 0.5) / n,
                                            static_cast<double>(j) + (row + 0.5) / n);
      sum += zero_if_missing(
          plane(axes.longitude.cell(axes.longitude.nearest_turn(point.longitude)), axes.latitude.cell(point.latitude)));
    }
  }
  return sum / (n * n);
}

}  // namespace

void area_means(const FileAxes& axes, MapPlane& plane, const Grid& grid, const Box& box, std::span<double> means) {
  std::vector<std::vector<Share>> columns;
  if (!grid.tripolar) {
    for (Count i = box.x.begin; i < box.x.end; ++i) columns.push_back(column_shares(axes.longitude, grid, i));
  }
  auto mean = means.begin();
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    if (grid.tripolar) {
      for (Count i = box.x.begin; i < box.x.end; ++i) *mean++ = mean_of_points(axes, plane, grid, *grid.tripolar, i, j);
    } else {
      const std::vector<Share> rows = row_shares(axes.latitude, grid, j);
      for (const auto& column : columns) *mean++ = mean_of_overlaps(plane, column, rows);
    }
  }
}

}  // namespace ocean
