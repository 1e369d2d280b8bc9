#include "drivers/input/columns/geography.hpp"

#include "drivers/input/columns/threads.hpp"

namespace ocean {

std::shared_ptr<const std::vector<Position>> Geography::positions(const Grid& grid, Location at, const Box& box) {
  return positions_.on(at, box, [&] {
    std::vector<Position> table(box.x.size() * box.y.size());
    tabulate(box, std::span(table), [&](Count i, Count j) { return grid.position(at, i, j); });
    return table;
  });
}

}  // namespace ocean
