#include "drivers/setup/scales.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "drivers/input/columns/threads.hpp"
#include "grids/angles.hpp"

namespace ocean {
namespace {

double wavenumber_at(const Grid& grid, Count i, Count j) {
  const Spacing spacing = grid.spacing(ccc, i, j);
  return std::hypot(1 / spacing.dx, 1 / spacing.dy);
}

GridScales larger(const GridScales& a, const GridScales& b) {
  return {std::max(a.wavenumber, b.wavenumber), std::max(a.surface_wave_rate, b.surface_wave_rate),
          std::max(a.coriolis, b.coriolis)};
}

/// Columns of one shape are measured once: a whole row, or on a tripolar grid the four that mirror each other.
GridScales measure_row(const ModelConfig& config, Count j, std::span<const double> bottom) {
  const Grid& grid = config.grid;
  const Count half = grid.nx / 2;
  std::vector<double> lowest(grid.tripolar ? (half + 1) / 2 : 1, HUGE_VAL);
  for (Count i = 0; i < std::ssize(bottom); ++i) {
    double& height = lowest[grid.tripolar ? std::min(i % half, half - 1 - i % half) : 0];
    height = std::min(height, bottom[i]);
  }
  GridScales scales;
  for (Count i = 0; i < std::ssize(lowest); ++i) {
    const double depth = -grid.z(ccf, grid.floor_level(lowest[i]));
    if (depth == 0) continue;
    const double wavenumber = wavenumber_at(grid, i, j);
    const double sine = std::sin(radians(grid.position(ccc, i, j).latitude));
    const double f = config.coriolis.constant_f.value_or(2 * config.coriolis.rotation_rate * sine);
    scales = larger(scales, {wavenumber, wavenumber * std::sqrt(config.buoyancy.gravity * depth), std::abs(f)});
  }
  return scales;
}

/// From the poles inward, so that few rows need to be looked at.
GridScales measure_sector(const ModelConfig& config, Range band) {
  const Grid& grid = config.grid;
  const Range columns{0, config.bottom_height ? grid.nx : 1};
  GridScales scales;
  for (Count n = 0; n < grid.ny; ++n) {
    const Count j = n % 2 == 0 ? n / 2 : grid.ny - 1 - n / 2;
    if (!band.contains(j)) continue;
    const double wavenumber = wavenumber_at(grid, 0, j);
    const double if_deepest = wavenumber * std::sqrt(config.buoyancy.gravity * grid.depth());
    if (wavenumber <= scales.wavenumber && if_deepest <= scales.surface_wave_rate) continue;
    scales = larger(scales, measure_row(config, j, bottom_heights(config, columns, {j, j + 1})));
  }
  return scales;
}

GridScales measure_tripolar(const ModelConfig& config, Range band) {
  constexpr Count columns_at_once = Count{1} << 22;
  const Count nx = config.grid.nx;
  const Count rows_at_once = std::max<Count>(columns_at_once / nx, 1);
  GridScales scales;
  for (Count first = band.begin; first < band.end; first += rows_at_once) {
    const Range rows = overlap(band, {first, first + rows_at_once});
    const std::vector<double> bottom = bottom_heights(config, {0, nx}, rows);
    std::vector<GridScales> by_row(rows.size());
    share_rows(rows, nx, [&](Range run) {
      for (Count j = run.begin; j < run.end; ++j) {
        by_row[j - first] = measure_row(config, j, std::span(bottom).subspan((j - first) * nx, nx));
      }
    });
    scales = std::accumulate(by_row.begin(), by_row.end(), scales, larger);
  }
  return scales;
}

/// The cells have no width there.
void require_land_at_poles(const ModelConfig& config) {
  const Grid& grid = config.grid;
  for (const Count i : {Count{0}, grid.nx / 2 - 1}) {
    if (grid.floor_level(bottom_heights(config, {i, i + 1}, {grid.ny - 1, grid.ny}).front()) == grid.nz()) continue;
    const Position cell = grid.position(ccc, i, grid.ny - 1);
    throw InputError(
        fmt::format("the tripolar grid has water at its pole, at longitude {:.1f} and latitude {:.1f}. Raise "
                    "grid.bottom_height there, or move the poles onto land.",
                    cell.longitude, cell.latitude));
  }
}

}  // namespace

std::vector<double> bottom_heights(const ModelConfig& config, Range x, Range y) {
  std::vector<double> heights(x.size() * y.size(), config.grid.z_faces.front());
  if (config.bottom_height) config.bottom_height->sample(0, config.grid, ccc, {x, y}, heights);
  return heights;
}

GridScales measure_grid(const ModelConfig& config, const Communicator& world) {
  const Grid& grid = config.grid;
  // A band of rows each, so that no rank reads a whole relief.
  const auto first_row = [&](Count rank) { return (rank * grid.ny + world.size() - 1) / world.size(); };
  const Range band{first_row(world.rank()), first_row(world.rank() + 1)};
  GridScales scales;
  world.agree([&] {
    if (grid.tripolar) require_land_at_poles(config);
    scales = grid.tripolar ? measure_tripolar(config, band) : measure_sector(config, band);
  });
  std::array largest{scales.wavenumber, scales.surface_wave_rate, scales.coriolis};
  world.max(largest);
  if (largest[0] == 0) {
    throw InputError(
        fmt::format("the ocean has no wet cell: grid.bottom_height is nowhere below the top level's centre, "
                    "{:.4g} m. It is a height, negative in the ocean.",
                    grid.z(ccc, grid.nz() - 1)));
  }
  return {largest[0], largest[1], largest[2]};
}

}  // namespace ocean
