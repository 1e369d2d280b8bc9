#include "grids/tripolar.hpp"

#include <array>
#include <cmath>

#include "grids/angles.hpp"
#include "grids/images.hpp"

namespace ocean {
namespace {

using Vector = std::array<double, 3>;

double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Vector minus(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

struct Stereographic {
  double x;
  double y;
};

/// `x` and `y` count cells from the grid's first corner.
Stereographic project(const Grid& grid, const NorthPoles& poles, double x, double y) {
  const double longitude = radians(-180 + x * 360 / static_cast<double>(grid.nx));
  const double row_height = (90 - grid.south) / static_cast<double>(grid.ny - 1);
  const double latitude = std::max(-90.0, grid.south + (y - 0.5) * row_height);
  const double focus = std::tan(radians(90 - poles.latitude) / 2);
  const double sinh_psi = std::tan(radians(90 - latitude) / 2) / focus;
  return {focus * std::cos(longitude) * std::sqrt(1 + sinh_psi * sinh_psi), focus * std::sin(longitude) * sinh_psi};
}

Vector on_unit_sphere(Stereographic p) {
  const double squared = p.x * p.x + p.y * p.y;
  return {2 * p.x / (1 + squared), 2 * p.y / (1 + squared), (1 - squared) / (1 + squared)};
}

double arc(const Vector& a, const Vector& b) {
  const Vector chord = minus(a, b);
  return 2 * std::asin(std::min(1.0, std::sqrt(dot(chord, chord)) / 2));
}

double triangle_area(const Vector& a, const Vector& b, const Vector& c) {
  return 2 * std::atan(std::abs(dot(a, cross(minus(b, a), minus(c, a)))) / (1 + dot(a, b) + dot(b, c) + dot(a, c)));
}

double cells_from_corner(bool on_face, Count index) { return static_cast<double>(index) + (on_face ? 0.0 : 0.5); }

}  // namespace

Position tripolar_position(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j) {
  const Original node = original_node(grid, at, i, j);
  return tripolar_point(grid, poles, cells_from_corner(at.x_face, node.i), cells_from_corner(at.y_face, node.j));
}

Position tripolar_point(const Grid& grid, const NorthPoles& poles, double x, double y) {
  const auto p = project(grid, poles, x, y);
  return {std::fmod(degrees(std::atan2(p.y, p.x)) + poles.first_longitude + 900, 360),
          90 - 2 * degrees(std::atan(std::hypot(p.x, p.y)))};
}

Heading x_heading(const Grid& grid, Location at, Count i, Count j) {
  if (!grid.tripolar) return {};
  const NorthPoles& poles = *grid.tripolar;
  const Original node = original_node(grid, at, i, j);
  const double x = cells_from_corner(at.x_face, node.i);
  const double y = cells_from_corner(at.y_face, node.j);
  // The projection keeps angles, and in it north points to the origin.
  const auto here = project(grid, poles, x, y);
  const auto behind = project(grid, poles, x - 0.5, y);
  const auto ahead = project(grid, poles, x + 0.5, y);
  const double angle = std::atan2(ahead.y - behind.y, ahead.x - behind.x) - std::atan2(here.y, here.x);
  const double sign = node.mirrored ? -1 : 1;
  return {sign * std::sin(angle), -sign * std::cos(angle)};
}

Spacing tripolar_spacing(const Grid& grid, const NorthPoles& poles, Location at, Count i, Count j) {
  const Original node = original_node(grid, at, i, j);
  const double x = cells_from_corner(at.x_face, node.i);
  const double y = cells_from_corner(at.y_face, std::max<Count>(node.j, 0));
  const auto point = [&](double east, double north) {
    return on_unit_sphere(project(grid, poles, x + east, y + north));
  };

  const double dx = grid.radius * arc(point(-0.5, 0), point(0.5, 0));
  const double dy = grid.radius * arc(point(0, -0.5), point(0, 0.5));
  if (at.x_face != at.y_face) return {dx, dy, dx * dy};

  const std::array corner{point(-0.5, -0.5), point(0.5, -0.5), point(0.5, 0.5), point(-0.5, 0.5)};
  double both_halvings = 0;
  for (std::size_t n = 0; n < 4; ++n)
    both_halvings += triangle_area(corner[n], corner[(n + 1) % 4], corner[(n + 2) % 4]);
  return {dx, dy, grid.radius * grid.radius * both_halvings / 2};
}

}  // namespace ocean
