#include "drivers/setup/scales.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/error.hpp"
#include "grids/angles.hpp"

namespace ocean {
namespace {

std::vector<double> sampled(const SharedSource& source, const Grid& grid, Location at, const Box& box,
                            double otherwise) {
  std::vector<double> values(box.size(), otherwise);
  if (source) source->sample(0, grid, at, box, values);
  return values;
}

std::vector<double> bottom_heights(const ModelConfig& config, Range x, Count j) {
  return sampled(config.bottom_height, config.grid, ccc, {x, {j, j + 1}}, config.grid.z_faces.front());
}

double wavenumber_at(const Grid& grid, Count i, Count j) {
  const Spacing spacing = grid.spacing(ccc, i, j);
  return std::hypot(1 / spacing.dx, 1 / spacing.dy);
}

void include_row(const ModelConfig& config, Count j, GridScales& scales) {
  const Grid& grid = config.grid;
  const bool is_uniform = !grid.tripolar && !config.bottom_height;
  const std::vector<double> bottom = bottom_heights(config, {0, is_uniform ? 1 : grid.nx}, j);
  // Columns of one shape: the whole row, or on a tripolar grid the four that mirror each other.
  const Count half = grid.nx / 2;
  std::vector<double> depths(grid.tripolar ? (half + 1) / 2 : 1);
  for (Count i = 0; i < std::ssize(bottom); ++i) {
    double& deepest = depths[grid.tripolar ? std::min(i % half, half - 1 - i % half) : 0];
    deepest = std::max(deepest, -grid.z(ccf, grid.floor_level(bottom[i])));
  }
  for (Count i = 0; i < std::ssize(depths); ++i) {
    const double depth = depths[i];
    if (depth == 0) continue;
    const double wavenumber = wavenumber_at(grid, i, j);
    const double sine = std::sin(radians(grid.position(ccc, i, j).latitude));
    const double f = config.coriolis.constant_f.value_or(2 * config.coriolis.rotation_rate * sine);
    scales = {std::max(scales.wavenumber, wavenumber),
              std::max(scales.surface_wave_rate, wavenumber * std::sqrt(config.buoyancy.gravity * depth)),
              std::max(scales.coriolis, std::abs(f))};
  }
}

/// The cells have no width there.
void require_land_at_poles(const ModelConfig& config) {
  const Grid& grid = config.grid;
  for (const Count i : {Count{0}, grid.nx / 2 - 1}) {
    if (grid.floor_level(bottom_heights(config, {i, i + 1}, grid.ny - 1).front()) == grid.nz()) continue;
    const Position cell = grid.position(ccc, i, grid.ny - 1);
    throw InputError(
        fmt::format("the tripolar grid has water at its pole, at longitude {:.1f} and latitude {:.1f}. Raise "
                    "grid.bottom_height there, or move the poles onto land.",
                    cell.longitude, cell.latitude));
  }
}

/// Close enough for an estimate [m s-2].
std::vector<double> buoyancy_of(const ModelConfig& config, const Box& column) {
  const auto initial = [&](const char* name) {
    return sampled(config.fields.at(name).initial, config.grid, ccc, column, 0);
  };
  const Buoyancy& buoyancy = config.buoyancy;
  if (buoyancy.equation == EquationOfState::none) return std::vector<double>(column.size());
  if (buoyancy.equation == EquationOfState::buoyancy_tracer) return initial("b");
  const bool is_linear = buoyancy.equation == EquationOfState::linear;
  const double alpha = is_linear ? buoyancy.thermal_expansion : 2.2e-4;
  const double beta = is_linear ? buoyancy.haline_contraction : 7.8e-4;
  std::vector<double> b = initial("T");
  const std::vector<double> salinity = initial("S");
  for (std::size_t k = 0; k < b.size(); ++k) b[k] = buoyancy.gravity * (alpha * b[k] - beta * salinity[k]);
  return b;
}

/// The least that is allowed for, since forcing can spin up an ocean at rest.
Speeds least_speeds(const ModelConfig& config) {
  if (config.buoyancy.equation == EquationOfState::none) return {0, 1};
  if (config.initial_state == InitialState::baroclinic) return {9, 8};
  if (config.initial_state == InitialState::earth_like) return {6, 4};
  return {2, 1};
}

}  // namespace

GridScales measure_grid(const ModelConfig& config, const Communicator& world) {
  const Grid& grid = config.grid;
  GridScales scales;
  world.agree([&] {
    if (grid.tripolar) require_land_at_poles(config);
    // From the poles inward, so that on a latitude-longitude grid few rows need to be looked at.
    for (Count n = 0; n < grid.ny; ++n) {
      const Count j = n % 2 == 0 ? n / 2 : grid.ny - 1 - n / 2;
      if (j * world.size() / grid.ny != world.rank()) continue;  // a band each, so that no rank reads a whole relief
      const double wavenumber = wavenumber_at(grid, 0, j);
      const double most = wavenumber * std::sqrt(config.buoyancy.gravity * grid.depth());
      if (grid.tripolar || wavenumber > scales.wavenumber || most > scales.surface_wave_rate)
        include_row(config, j, scales);
    }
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

Speeds estimate_speeds(const ModelConfig& config) {
  constexpr Count samples = 8;             // along each direction
  constexpr double fastest_current = 100;  // beyond it, a value on a coast or wall that marks land
  const Grid& grid = config.grid;
  Speeds speeds = least_speeds(config);
  const auto raise = [](double& speed, double found) { speed = std::isfinite(found) ? std::max(speed, found) : speed; };
  std::vector<double> lowest(grid.nz(), HUGE_VAL);  // pressure on each level [m2 s-2]
  std::vector<double> highest(grid.nz(), -HUGE_VAL);

  for (Count n = 0; n < samples * samples; ++n) {
    const Count i = (2 * (n % samples) + 1) * grid.nx / (2 * samples);
    const Count j = (2 * (n / samples) + 1) * grid.ny / (2 * samples);
    const Count floor = grid.floor_level(bottom_heights(config, {i, i + 1}, j).front());
    const Box column{{i, i + 1}, {j, j + 1}, {floor, grid.nz()}};
    if (column.empty()) continue;
    for (const auto& [name, at] : {std::pair{"u", fcc}, {"v", cfc}}) {
      for (const double u : sampled(config.fields.at(name).initial, grid, at, column, 0)) {
        if (std::abs(u) < fastest_current) raise(speeds.flow, 2 * std::abs(u));
      }
    }
    const std::vector<double> b = buoyancy_of(config, column);
    const double depth = -grid.z(ccf, floor);
    double squared_speeds = 0;  // summed over all the modes: a bound on the first that is exact for two layers
    double pressure = 0;
    for (Count k = grid.nz() - 1; k >= floor; --k) {
      const double above = -grid.z(ccf, k);
      if (k > floor) squared_speeds += std::max(b[k - floor] - b[k - floor - 1], 0.0) * above * (depth - above) / depth;
      pressure -= b[k - floor] * grid.dz(ccc, k);
      lowest[k] = std::min(lowest[k], pressure);
      highest[k] = std::max(highest[k], pressure);
      raise(speeds.flow, std::sqrt(highest[k] - lowest[k]) / 2);  // the speed of a lock exchange
    }
    raise(speeds.internal_wave, std::sqrt(squared_speeds));
  }
  return speeds;
}

}  // namespace ocean
