#include "drivers/input/regrid/stencil.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/error.hpp"
#include "drivers/input/columns/places.hpp"
#include "drivers/input/regrid/overlaps.hpp"

namespace ocean {
namespace {

constexpr double polar_latitude = 70;

/// Ocean models leave out continents, so only a large part of the grid shows that a mesh is of somewhere else.
void require_mesh_cover(const MapVariable& map, const FileGrid& mesh, const Grid& grid) {
  constexpr int across = 24;
  int outside = 0;
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Position place = position_at(grid, {(column + 0.5) * static_cast<double>(grid.nx) / across,
                                                (row + 0.5) * static_cast<double>(grid.ny) / across});
      if (std::abs(place.latitude) < polar_latitude && !mesh.cell_at(place)) ++outside;
    }
  }
  if (3 * outside <= across * across) return;
  throw InputError(fmt::format("{} leaves out {}% of the grid. Give a file that covers it, or a smaller grid.",
                               map.variable.where(), 100 * outside / (across * across)));
}

}  // namespace

Stencil bilinear_stencil(const SharedFileGrid& file_grid, const Grid& grid) {
  // A point of lesser weight may lie in another sea.
  constexpr double nearly_half = 0.499;
  return {[=](Location at, Count i, Count j, std::vector<Tap>& taps) {
            file_grid->add_bilinear(grid.position(at, i, j), taps);
          },
          nearly_half};
}

Stencil conservative_stencil(const SharedSeries& series, const SharedFileGrid& file_grid, const Grid& grid) {
  return {[=](Location /*at*/, Count i, Count j, std::vector<Tap>& taps) {
    const Count column = column_number(grid, i, j).value();
    const Box cell{{column % grid.nx, column % grid.nx + 1}, {column / grid.nx, column / grid.nx + 1}};
    if (!series->axes().curvilinear) return add_overlaps(series->axes(), grid, cell.x.begin, cell.y.begin, taps);
    const Count n = 2 * points_per_side(*file_grid, grid, 16);
    const Box points = lattice_in(cell, n);
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> shares;
    for (Count y = points.y.begin; y < points.y.end; ++y) {
      for (Count x = points.x.begin; x < points.x.end; ++x) {
        const auto found = file_grid->cell_at(lattice_position(grid, x, y, n));
        if (found) shares[{found->j, found->i}] += 1 / static_cast<double>(n * n);
      }
    }
    for (const auto& [point, share] : shares) taps.push_back({point.second, point.first, share});
  }};
}

Stencil identity_stencil() {
  return {[](Location /*at*/, Count i, Count j, std::vector<Tap>& taps) {
    taps.push_back({static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(j)});
  }};
}

bool is_on_grid(const FileAxes& axes, const Grid& grid) {
  if (grid.tripolar || axes.curvilinear || std::ssize(axes.longitude.points) != grid.nx ||
      std::ssize(axes.latitude.points) != grid.ny) {
    return false;
  }
  const auto has_point = [](const FileAxis& axis, double place) {
    const std::size_t n = axis.cell(place);
    return std::abs(axis.points[n] - place) < 0.01 * (axis.edges[n + 1] - axis.edges[n]);
  };
  const auto has_cell = [&](Count i, Count j) {
    const Position centre = grid.position(ccc, i, j);
    return has_point(axes.longitude, axes.longitude.nearest_turn(centre.longitude)) &&
           has_point(axes.latitude, centre.latitude);
  };
  return has_cell(0, 0) && has_cell(grid.nx / 2, grid.ny / 2) && has_cell(grid.nx - 1, grid.ny - 1);
}

void require_cover(const MapVariable& map, const FileGrid& file_grid, const Grid& grid) {
  const FileAxes& axes = map.axes;
  if (axes.curvilinear) return require_mesh_cover(map, file_grid, grid);
  const auto reaches = [](const FileAxis& axis, double low, double high) {
    return axis.edges.front() - axis.mean_spacing() <= low && high <= axis.edges.back() + axis.mean_spacing();
  };
  const double span = grid.tripolar ? 360 : grid.east - grid.west;
  const double north = grid.tripolar ? 90 : grid.north;
  const double middle = axes.longitude.nearest_turn(grid.west + span / 2);
  const auto nonpolar = [](double latitude) { return std::clamp(latitude, -polar_latitude, polar_latitude); };
  if ((axes.longitude.goes_round || reaches(axes.longitude, middle - span / 2, middle + span / 2)) &&
      reaches(axes.latitude, nonpolar(grid.south), nonpolar(north))) {
    return;
  }
  throw InputError(fmt::format(
      "{} covers {:g} to {:g} degrees east and {:g} to {:g} north, but the grid needs {:g} to {:g} and {:g} to {:g}.",
      map.variable.where(), axes.longitude.edges.front(), axes.longitude.edges.back(), axes.latitude.edges.front(),
      axes.latitude.edges.back(), grid.west, grid.west + span, grid.south, north));
}

Count points_per_side(const FileGrid& file_grid, const Grid& grid, Count most) {
  const double width = (grid.tripolar ? 360 : grid.east - grid.west) / static_cast<double>(grid.nx);
  const double height = grid.tripolar ? width : (grid.north - grid.south) / static_cast<double>(grid.ny);
  const double wanted = std::ceil(2 * std::max(width, height) * file_grid.rows_per_degree());
  return static_cast<Count>(std::clamp(wanted, 2.0, static_cast<double>(most)));
}

Box lattice_in(const Box& cells, Count per_side) {
  return {{per_side * cells.x.begin, per_side * cells.x.end}, {per_side * cells.y.begin, per_side * cells.y.end}};
}

Position lattice_position(const Grid& grid, Count x, Count y, Count per_side) {
  const auto in_cells = [per_side](Count point) {
    const Count cell = point / per_side;
    return static_cast<double>(cell) + (static_cast<double>(point % per_side) + 0.5) / static_cast<double>(per_side);
  };
  return position_at(grid, {in_cells(x), in_cells(y)});
}

}  // namespace ocean
