#include "drivers/input/coasts/relief.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "drivers/input/columns/patched_map.hpp"
#include "drivers/input/columns/threads.hpp"
#include "drivers/input/regrid/overlaps.hpp"
#include "drivers/input/regrid/stencil.hpp"
#include "grids/partition.hpp"

namespace ocean {
namespace {

double zero_if_missing(double value) { return std::isnan(value) ? 0 : value; }

double mean_of_overlaps(MapPlane& plane, const std::vector<Share>& columns, const std::vector<Share>& rows) {
  // Summing departures from one of the values leaves a level floor exactly level.
  const double base = zero_if_missing(plane(columns[0].index, rows[0].index));
  double departure = 0;
  for (const Share& row : rows) {
    double along = 0;
    for (const Share& column : columns) {
      along += column.weight * (zero_if_missing(plane(column.index, row.index)) - base);
    }
    departure += row.weight * along;
  }
  return base + departure;
}

void means_of_overlaps(const FileAxes& axes, MapPlane& plane, const Grid& grid, const Box& box,
                       std::span<double> means) {
  std::vector<std::vector<Share>> columns;
  for (Count i = box.x.begin; i < box.x.end; ++i) columns.push_back(column_shares(axes.longitude, grid, i));
  auto mean = means.begin();
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    const std::vector<Share> rows = row_shares(axes.latitude, grid, j);
    for (const auto& column : columns) *mean++ = mean_of_overlaps(plane, column, rows);
  }
}

void means_of_points(const FileGrid& file_grid, MapPlane& plane, const Grid& grid, const Box& box,
                     std::span<double> means) {
  const Count n = points_per_side(file_grid, grid, 16);
  const Box points = lattice_in(box, n);
  const std::vector<double> heights = heights_on_lattice(file_grid, plane, grid, points, n);
  auto mean = means.begin();
  for (Count j = box.y.begin; j < box.y.end; ++j) {
    for (Count i = box.x.begin; i < box.x.end; ++i) {
      double sum = 0;
      for (Count y = n * j; y < n * (j + 1); ++y) {
        for (const double height : std::span(heights).subspan(points.offset(n * i, y, 0), n)) sum += height;
      }
      *mean++ = sum / static_cast<double>(n * n);
    }
  }
}

}  // namespace

std::vector<double> heights_on_lattice(const FileGrid& file_grid, MapPlane& plane, const Grid& grid, const Box& points,
                                       Count per_side) {
  // Threads find the points in the file, which is most of the work, but only one may use the plane.
  std::vector<std::optional<Tap>> cells(points.size());
  tabulate(points, std::span(cells),
           [&](Count x, Count y) { return file_grid.cell_at(lattice_position(grid, x, y, per_side)); });
  std::vector<double> heights(cells.size());
  std::ranges::transform(cells, heights.begin(),
                         [&](const auto& cell) { return cell ? zero_if_missing(plane(cell->i, cell->j)) : 0; });
  return heights;
}

SharedSource mean_relief(const SharedSeries& relief, const SharedFileGrid& file_grid, const Grid& grid) {
  const auto plane = std::make_shared<MapPlane>(relief->plane(0, 0));
  return std::make_shared<PatchedMap>(grid, [=](const Box& box, std::span<double> means) {
    if (grid.tripolar || relief->axes().curvilinear) {
      means_of_points(*file_grid, *plane, grid, box, means);
    } else {
      means_of_overlaps(relief->axes(), *plane, grid, box, means);
    }
  });
}

SharedSource bottom_from_mask(const MapSeries& field, const SharedFileGrid& file_grid, const Grid& grid,
                              const Communicator& world) {
  // For each of the file's points, the number of levels down to its last value, packed into words that ranks can sum.
  const std::size_t width = field.axes().longitude.size();
  const auto bits = static_cast<std::size_t>(std::bit_width(field.levels()));
  const std::size_t per_word = 64 / bits;
  const Count height = std::ssize(field.axes().latitude.points);
  std::vector<std::uint64_t> words(width * height / per_word + 1);
  world.agree([&] {
    const Range rows = even_part({0, height}, world.size(), world.rank());
    std::vector<bool> is_found(width * rows.size());
    for (std::size_t level = 0; level < field.levels(); ++level) {
      MapPlane plane = field.plane(0, level);
      for (Count j = rows.begin; j < rows.end; ++j) {
        for (std::size_t i = 0, n = (j - rows.begin) * width; i < width; ++i, ++n) {
          if (is_found[n] || std::isnan(plane(i, j))) continue;
          is_found[n] = true;
          const std::size_t point = j * width + i;
          words[point / per_word] |= (field.levels() - level) << (point % per_word * bits);
        }
      }
    }
  });
  world.sum(words);

  std::vector<double> bases(field.axes().height->edges.rbegin(), field.axes().height->edges.rend());
  bases.front() = 0;
  bases.back() = grid.z_faces.front();
  return std::make_shared<PatchedMap>(grid, [=, words = std::move(words)](const Box& box, std::span<double> heights) {
    tabulate(box, heights, [&](Count i, Count j) {
      const auto cell = file_grid->cell_at(grid.position(ccc, i, j));
      if (!cell) return 0.0;
      const std::size_t point = cell->j * width + cell->i;
      return bases[words[point / per_word] >> (point % per_word * bits) & ((std::uint64_t{1} << bits) - 1)];
    });
  });
}

Hypsometry sample_hypsometry(const MapSeries& relief) {
  constexpr std::size_t most_rows = 16;
  MapPlane plane = relief.plane(0, 0);
  const std::size_t rows = std::min(most_rows, plane.height());
  Hypsometry found;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < plane.width(); ++i) {
      const double value = plane(i, (2 * row + 1) * plane.height() / (2 * rows));
      if (value == 0 || std::isnan(value)) continue;
      Hypsometry::Part& part = value > 0 ? found.positive : found.negative;
      part.mean += (std::abs(value) - part.mean) / ++part.points;
    }
  }
  return found;
}

}  // namespace ocean
