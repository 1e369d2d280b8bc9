#include "drivers/input/columns/places.hpp"

#include <cmath>
#include <complex>

#include "grids/angles.hpp"
#include "grids/images.hpp"
#include "grids/tripolar.hpp"

namespace ocean {

Position position_at(const Grid& grid, GridPoint point) {
  if (grid.tripolar) return tripolar_point(grid, *grid.tripolar, point.x, point.y);
  return {grid.west + point.x * (grid.east - grid.west) / static_cast<double>(grid.nx),
          grid.south + point.y * (grid.north - grid.south) / static_cast<double>(grid.ny)};
}

GridPoint grid_point(const Grid& grid, Position place) {
  const auto nx = static_cast<double>(grid.nx);
  const auto ny = static_cast<double>(grid.ny);
  if (!grid.tripolar) {
    const double span = grid.east - grid.west;
    return {(std::remainder(place.longitude - grid.west - span / 2, 360) + span / 2) * nx / span,
            (place.latitude - grid.south) * ny / (grid.north - grid.south)};
  }
  // On the plane that touches the North Pole, Murray's map is the complex hyperbolic cosine.
  const auto distance = [](double latitude) { return std::tan(radians(90 - latitude) / 2); };
  const double focus = distance(grid.tripolar->latitude);
  const std::complex<double> elliptic = std::acosh(std::polar(
      std::abs(distance(place.latitude)) / focus, radians(place.longitude - grid.tripolar->first_longitude - 180)));
  const double latitude = 90 - 2 * degrees(std::atan(focus * std::sinh(elliptic.real())));
  return {(degrees(elliptic.imag()) + 180) * nx / 360, (latitude - grid.south) * (ny - 1) / (90 - grid.south) + 0.5};
}

std::optional<Count> column_number(const Grid& grid, Count i, Count j) {
  const Original cell = original_node(grid, ccc, i, j);
  if (!Range{0, grid.nx}.contains(cell.i) || !Range{0, grid.ny}.contains(cell.j)) return std::nullopt;
  return cell.j * grid.nx + cell.i;
}

std::array<std::optional<Count>, 4> side_neighbours(const Grid& grid, Count column) {
  const Count i = column % grid.nx;
  const Count j = column / grid.nx;
  return {column_number(grid, i - 1, j), column_number(grid, i + 1, j), column_number(grid, i, j - 1),
          column_number(grid, i, j + 1)};
}

}  // namespace ocean
