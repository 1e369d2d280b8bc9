#include "drivers/input/regrid/file_grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "drivers/input/regrid/mesh.hpp"

namespace ocean {
namespace {

/// The size of each cell along an axis, as `measure` gives it from the cell's two sides [degrees].
template <class Measure>
std::vector<double> cell_sizes(const FileAxis& axis, Measure measure) {
  // Coordinates in Float32 make the cells of an even axis differ by up to a thousandth.
  const double step = (axis.points.back() - axis.points.front()) / static_cast<double>(axis.size() - 1);
  bool is_even = true;
  for (std::size_t n = 0; n < axis.size(); ++n) {
    is_even = is_even && std::abs(axis.points[n] - axis.points[0] - step * static_cast<double>(n)) < 1e-4;
  }
  std::vector<double> sizes(axis.size());
  for (std::size_t n = 0; n < sizes.size(); ++n) {
    const double middle = axis.points[0] + step * static_cast<double>(n);
    const double given = axis.bounds.empty() ? measure(axis.edges[n], axis.edges[n + 1])
                                             : measure(axis.bounds[2 * n], axis.bounds[2 * n + 1]);
    const double even = measure(middle - step / 2, middle + step / 2);
    sizes[n] = is_even && std::abs(given - even) < 0.01 * even ? even : given;
  }
  return sizes;
}

double width_between(double west, double east) { return radians(std::abs(std::remainder(east - west, 360))); }

double height_between(double south, double north) {
  const auto sine = [](double latitude) { return std::sin(radians(std::clamp(latitude, -90.0, 90.0))); };
  return std::abs(sine(north) - sine(south));
}

class RegularGrid final : public FileGrid {
 public:
  explicit RegularGrid(const FileAxes& axes)
      : x_(axes.longitude),
        y_(axes.latitude),
        widths_(cell_sizes(x_, width_between)),
        heights_(cell_sizes(y_, height_between)) {}

  [[nodiscard]] Position position(std::size_t i, std::size_t j) const override { return {x_.points[i], y_.points[j]}; }
  [[nodiscard]] double area(std::size_t i, std::size_t j) const override { return widths_[i] * heights_[j]; }
  [[nodiscard]] double rows_per_degree() const override {
    return static_cast<double>(y_.size()) / (y_.edges.back() - y_.edges.front());
  }

  [[nodiscard]] std::optional<Tap> cell_at(Position place) const override {
    return Tap{static_cast<std::uint32_t>(x_.cell(x_.nearest_turn(place.longitude))),
               static_cast<std::uint32_t>(y_.cell(place.latitude))};
  }

  void add_bilinear(Position place, std::vector<Tap>& taps) const override {
    const Bracket x = x_.bracket(x_.nearest_turn(place.longitude));
    const Bracket y = y_.bracket(place.latitude);
    for (const auto& [j, in_y] : {std::pair{y.lower, 1 - y.weight}, {y.upper, y.weight}}) {
      for (const auto& [i, in_x] : {std::pair{x.lower, 1 - x.weight}, {x.upper, x.weight}}) {
        if (in_x * in_y > 0) taps.push_back({i, j, in_x * in_y});
      }
    }
  }

  [[nodiscard]] Heading line_at(Axis axis, Position /*place*/) const override {
    return axis == X ? Heading{1, 0} : Heading{0, 1};
  }

 private:
  FileAxis x_;
  FileAxis y_;
  std::vector<double> widths_;
  std::vector<double> heights_;  ///< in the sine of latitude
};

}  // namespace

SharedFileGrid make_file_grid(const FileAxes& axes) {
  return axes.curvilinear ? read_mesh(*axes.curvilinear) : std::make_shared<RegularGrid>(axes);
}

}  // namespace ocean
