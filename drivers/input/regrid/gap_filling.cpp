#include "drivers/input/regrid/gap_filling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "drivers/input/columns/places.hpp"

namespace ocean {
namespace {

Filling mean_of_neighbours(const Grid& grid, Count column, const Fillings& known) {
  Filling first{std::nan("")};
  double departures = 0;
  int count = 0;
  for (const auto& neighbour : side_neighbours(grid, column)) {
    const auto found = neighbour ? known.find(*neighbour) : known.end();
    if (found == known.end() || std::isnan(found->second.value)) continue;
    if (count++ == 0) first = found->second;
    departures += found->second.value - first.value;
  }
  return {first.value + departures / std::max(count, 1), first.origin};
}

}  // namespace

void fill_gap(const Grid& grid, Count column, const std::function<bool(Count)>& is_wet,
              const std::function<double(Count)>& value_at, Fillings& fillings) {
  Fillings known{{column, {std::nan("")}}};  // the gap and its rim
  std::vector<Count> gap{column};
  std::vector<Count> front;
  for (std::size_t n = 0; n < gap.size(); ++n) {
    for (const auto& neighbour : side_neighbours(grid, gap[n])) {
      if (!neighbour || known.contains(*neighbour) || !is_wet(*neighbour)) continue;
      const double value = value_at(*neighbour);
      known[*neighbour] = {value, *neighbour};
      (std::isnan(value) ? gap : front).push_back(*neighbour);
    }
  }

  while (!front.empty()) {
    Fillings reached;
    for (const Count from : std::exchange(front, {})) {
      for (const auto& next : side_neighbours(grid, from)) {
        const auto found = next ? known.find(*next) : known.end();
        if (found == known.end() || !std::isnan(found->second.value) || reached.contains(*next)) continue;
        const Filling filling = reached[*next] = mean_of_neighbours(grid, *next, known);
        if (!std::isnan(filling.value)) front.push_back(*next);
      }
    }
    for (const auto& [next, filling] : reached) known[next] = filling;
  }
  for (const Count filled : gap) fillings[filled] = known[filled];
}

}  // namespace ocean
