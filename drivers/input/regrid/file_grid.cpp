#include "drivers/input/regrid/file_grid.hpp"

#include <utility>

#include "drivers/input/regrid/mesh.hpp"

namespace ocean {
namespace {

class RegularGrid final : public FileGrid {
 public:
  explicit RegularGrid(const FileAxes& axes) : x_(axes.longitude), y_(axes.latitude) {}

  [[nodiscard]] Position position(std::size_t i, std::size_t j) const override { return {x_.points[i], y_.points[j]}; }
  [[nodiscard]] double area(std::size_t i, std::size_t j) const override {
    return radians(x_.edges[i + 1] - x_.edges[i]) *
           (std::sin(radians(y_.edges[j + 1])) - std::sin(radians(y_.edges[j])));
  }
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
};

}  // namespace

SharedFileGrid make_file_grid(const FileAxes& axes) {
  return axes.curvilinear ? read_mesh(*axes.curvilinear) : std::make_shared<RegularGrid>(axes);
}

}  // namespace ocean
