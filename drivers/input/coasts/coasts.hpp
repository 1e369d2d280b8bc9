#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drivers/input/coasts/isthmuses.hpp"
#include "drivers/input/coasts/lakes.hpp"
#include "grids/source.hpp"

namespace ocean {

/// The numbers of a line of columns from one place to another, each sharing a side with the next. Empty if an end is
/// outside the grid.
std::vector<Count> columns_between(const Grid& grid, Position from, Position to);

/// What is done to a bottom, in this order.
struct Coasts {
  std::shared_ptr<Isthmuses> isthmuses;  ///< may be null; it needs `basins`
  double minimum_depth = 0;              ///< [m]; shallower water becomes land
  /// Depths [m] by column. One is deepened to at least that, and 0 makes it land.
  std::map<Count, double> straits;
  std::optional<Count> basins;  ///< how many bodies of water stay
};

struct ShapedBottom {
  SharedSource heights;
  // With `basins` only:
  Count isthmus_columns = 0;
  Count shallow_columns = 0;
  std::vector<Lake> lakes;
};

/// Collective. A null relief is flat.
ShapedBottom shape_coasts(const SharedSource& relief, const Coasts& coasts, const Grid& grid,
                          const Communicator& world);

}  // namespace ocean
