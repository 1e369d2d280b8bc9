#include "drivers/setup/domain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "drivers/input/formula.hpp"
#include "drivers/setup/constants.hpp"

namespace ocean {
namespace {

constexpr Count most_levels = 1000;
constexpr Count most_tripolar_columns = 50'000'000'000;  ///< each is measured, even by `config`

std::vector<double> evaluate_faces(const Settings& settings, Count levels) {
  const Value given = settings.find("grid.z_faces").value();
  if (const auto* list = std::get_if<std::vector<double>>(&given)) return *list;
  const Formula formula(std::get<std::string>(given), {"n", "nz", "depth"}, settings.where("grid.z_faces"),
                        constants_of(settings));
  std::vector<double> faces;
  for (Count n = 0; n <= levels; ++n) {
    const std::array values{static_cast<double>(n), static_cast<double>(levels), settings.number("grid.depth")};
    faces.push_back(formula(values));
  }
  return faces;
}

std::vector<double> resolve_faces(const Settings& settings, Count levels) {
  if (levels > most_levels) {
    throw settings.error("grid.size", "has {} levels, and the limit is {}.", levels, most_levels);
  }
  std::vector<double> faces = evaluate_faces(settings, levels);
  if (std::ssize(faces) != levels + 1) {
    throw settings.error("grid.z_faces", "has {} heights, but {} levels need {}.", faces.size(), levels, levels + 1);
  }
  if (std::abs(faces.front()) < std::abs(faces.back())) std::ranges::reverse(faces);
  const double depth = -faces.front();
  const auto out_of_order = [](double below, double above) { return !(below < above); };
  if (!std::isfinite(depth) || std::abs(faces.back()) > 1e-12 * depth ||
      std::ranges::adjacent_find(faces, out_of_order) != faces.end()) {
    throw settings.error("grid.z_faces",
                         "runs from {} to {} m, but must fall steadily from 0 at the surface to negative heights.",
                         faces.back(), faces.front());
  }
  faces.back() = 0;
  const bool depth_is_meant = settings.given("grid.depth") &&
                              settings.provenance("grid.depth").origin >= settings.provenance("grid.z_faces").origin;
  if (depth_is_meant && std::abs(depth - settings.number("grid.depth")) > 1e-6 * depth) {
    throw settings.error("grid.depth", "is {}, but grid.z_faces reaches down {} m.", settings.number("grid.depth"),
                         depth);
  }
  return faces;
}

void resolve_tripolar(const Settings& settings, Grid& grid) {
  const double longitude = settings.number("grid.pole_longitude");
  grid.tripolar = NorthPoles{settings.number("grid.pole_latitude"), longitude - 360 * std::floor(longitude / 360)};
  if (grid.nx % 2 != 0 || grid.ny < 2) {
    throw settings.error("grid.size", "is {}, but a tripolar grid needs an even NX and at least two rows.",
                         settings.text("grid.size"));
  }
  if (grid.nx * grid.ny > most_tripolar_columns) {
    throw settings.error("grid.size", "has {} columns, and the limit for a tripolar grid is {}.", grid.nx * grid.ny,
                         most_tripolar_columns);
  }
  // An initial field's missing values may give the land.
  if ((!settings.given("grid.bottom_height") && !settings.given("fields.T.initial.variable")) ||
      settings.is("grid.bottom_height", "none")) {
    throw settings.error("grid.kind", "is \"tripolar\", which needs a grid.bottom_height with land at its two poles.");
  }
}

void resolve_sector(const Settings& settings, Grid& grid) {
  grid.west = settings.number("grid.west");
  grid.east = settings.number("grid.east");
  grid.north = settings.number("grid.north");
  const double span = grid.east - grid.west;
  constexpr double round_off = 1e-9;
  if (span <= 0 || span > 360 + round_off) {
    throw settings.error("grid.east", "is {}, but must lie up to 360 degrees east of grid.west, {}.", grid.east,
                         grid.west);
  }
  if (grid.north <= grid.south || grid.north == 90) {
    throw settings.error("grid.north", "is {}, but must lie between grid.south, {}, and the pole.", grid.north,
                         grid.south);
  }
  grid.periodic_x = settings.is("grid.periodic", "auto") ? span > 360 - round_off : settings.flag("grid.periodic");
}

}  // namespace

Grid resolve_grid(const Settings& settings) {
  const std::vector<Count> size = settings.counts("grid.size");
  Grid grid{.nx = size[X],
            .ny = size[Y],
            .z_faces = resolve_faces(settings, size[Z]),
            .south = settings.number("grid.south"),
            .radius = settings.number("planet.radius")};
  if (std::abs(grid.south) == 90) {
    throw settings.error("grid.south", "is {}, but a grid cannot reach the pole.", grid.south);
  }
  if (settings.is("grid.kind", "tripolar")) {
    resolve_tripolar(settings, grid);
  } else {
    resolve_sector(settings, grid);
  }
  return grid;
}

}  // namespace ocean
