#pragma once

#include "grids/source.hpp"

namespace ocean {

/// Calls `visit(i, j, k)` for each node of a box, in the order of its values.
template <class Visit>
void for_each_in(const Box& box, const Visit& visit) {
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) visit(i, j, k);
    }
  }
}

/// The longitude or the latitude of each node.
class CoordinateSource final : public Source {
 public:
  explicit CoordinateSource(double Position::*coordinate) : coordinate_(coordinate) {}

  void sample(Count /*record*/, const Grid& grid, Location at, const Box& box,
              std::span<double> values) const override {
    for_each_in(box, [&](Count i, Count j, Count k) {
      values[static_cast<std::size_t>(box.offset(i, j, k))] = grid.position(at, i, j).*coordinate_;
    });
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }

 private:
  double Position::*coordinate_;
};

}  // namespace ocean
