#pragma once

#include <memory>
#include <vector>

#include "drivers/input/columns/column_tables.hpp"
#include "grids/grid.hpp"

namespace ocean {

/// Where the columns of one grid lie. On a tripolar grid that costs more than most formulas, so they share it.
class Geography {
 public:
  /// Ordered (y, x).
  std::shared_ptr<const std::vector<Position>> positions(const Grid& grid, Location at, const Box& box);

 private:
  ColumnTables<std::vector<Position>> positions_;
};

using SharedGeography = std::shared_ptr<Geography>;

}  // namespace ocean
