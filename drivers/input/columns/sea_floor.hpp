#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "drivers/input/columns/patched_map.hpp"

namespace ocean {

/// The model's grid and bottom, which tell an input where its values are needed. Threads may share it.
class SeaFloor {
 public:
  /// A null bottom is flat.
  SeaFloor(const Grid& model_grid, SharedSource bottom)
      : grid(model_grid), bottom_(std::move(bottom)), patches_(grid, [this](const Box& box, std::span<double> values) {
          std::ranges::copy(heights(box), values.begin());
        }) {}

  const Grid grid;

  /// [m], ordered (y, x). A closing face takes the column behind it.
  [[nodiscard]] std::vector<double> heights(const Box& nodes) const {
    std::vector<double> found(nodes.x.size() * nodes.y.size(), grid.z_faces.front());
    if (!bottom_ || found.empty()) return found;
    const auto within = [](Range range, Count n) {
      return Range{std::min(range.begin, n - 1), std::min(range.end, n)};
    };
    const Box cells{within(nodes.x, grid.nx), within(nodes.y, grid.ny)};
    std::vector<double> sampled(cells.size());
    bottom_->sample(0, grid, ccc, cells, sampled);
    auto height = found.begin();
    for (Count j = nodes.y.begin; j < nodes.y.end; ++j) {
      for (Count i = nodes.x.begin; i < nodes.x.end; ++i) {
        *height++ = sampled[cells.offset(std::min(i, grid.nx - 1), std::min(j, grid.ny - 1), 0)];
      }
    }
    return found;
  }

  /// For a walk through the water: by the column's number, j nx + i.
  [[nodiscard]] double height(Count column) const {
    return bottom_ ? patches_(column % grid.nx, column / grid.nx) : grid.z_faces.front();
  }

  /// A column is wet if its bottom is below this height [m].
  [[nodiscard]] double top_centre() const { return grid.z(ccc, grid.nz() - 1); }

 private:
  SharedSource bottom_;
  PatchedMap patches_;
};

using SharedFloor = std::shared_ptr<const SeaFloor>;

}  // namespace ocean
