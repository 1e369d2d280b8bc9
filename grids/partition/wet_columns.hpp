#pragma once

#include <numeric>
#include <vector>

#include "grids/source.hpp"

namespace ocean {

/// The number of wet cells in each column of a block.
class WetColumns {
 public:
  WetColumns(const Grid& grid, const Source& bottom_height, const Box& block) : columns_{block.x, block.y} {
    std::vector<double> heights(static_cast<std::size_t>(columns_.size()));
    bottom_height.sample(0, grid, ccc, columns_, heights);
    wet_.reserve(heights.size());
    for (const double height : heights) wet_.push_back(static_cast<int>(grid.nz()) - grid.floor_level(height));
  }

  [[nodiscard]] const Box& columns() const { return columns_; }
  [[nodiscard]] int at(Count i, Count j) const { return wet_[columns_.offset(i, j, 0)]; }
  [[nodiscard]] Count total() const { return std::accumulate(wet_.begin(), wet_.end(), Count{0}); }

 private:
  Box columns_;
  std::vector<int> wet_;
};

}  // namespace ocean
