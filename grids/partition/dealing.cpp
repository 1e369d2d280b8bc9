#include "grids/partition/dealing.hpp"

#include <algorithm>

#include "grids/partition/boxes.hpp"

namespace ocean {
namespace {

/// A cut across an axis, between the tiles of two groups of ranks. It may take one step, to divide a line of tiles.
struct Cut {
  std::size_t tiles_before = 0;
  double wet_before = 0;
  bool is_straight = false;
};

/// Sorts the tiles along `axis`, and cuts them where the wet cells before the cut come nearest to `wanted`.
Cut cut_near(std::span<Tile> tiles, Axis axis, double wanted, Count ranks_before, Count ranks_after) {
  sort_along(tiles, axis);
  Cut cut;
  for (Count n = 0; n < std::ssize(tiles) - ranks_after; ++n) {
    const auto wet = static_cast<double>(tiles[n].wet_cells);
    if (n >= ranks_before && cut.wet_before + wet / 2 > wanted) break;
    cut.wet_before += wet;
    ++cut.tiles_before;
  }
  cut.is_straight =
      along(tiles[cut.tiles_before - 1].cells, axis).end <= along(tiles[cut.tiles_before].cells, axis).begin;
  return cut;
}

/// Whole groups of the smallest prime factor, so that nine ranks, say, can form three rows of three.
Count about_half(Count ranks) {
  Count groups = 2;
  while (ranks % groups != 0) ++groups;
  return ranks / groups * (groups / 2);
}

/// Recursive bisection. `surplus` is what all lower ranks hold beyond their shares [wet cells]: each cut makes up for
/// it, so that the roundings of successive cuts do not add up.
void deal_to(Range ranks, std::span<Tile> tiles, double share, double surplus) {
  if (ranks.size() == 1) {
    for (Tile& tile : tiles) tile.rank = static_cast<int>(ranks.begin);
    return;
  }
  const Count before = about_half(ranks.size());
  const double wanted = share * static_cast<double>(before) - surplus;
  const auto cut_across = [&](Axis axis) { return cut_near(tiles, axis, wanted, before, ranks.size() - before); };
  const Box bounds = bounds_of(tiles);
  const Axis longer = bounds.x.size() > bounds.y.size() ? X : Y;
  Cut cut = cut_across(longer);
  if (!cut.is_straight) cut = cut_across(longer == X ? Y : X);
  if (!cut.is_straight) cut = cut_across(longer);
  deal_to({ranks.begin, ranks.begin + before}, tiles.first(cut.tiles_before), share, surplus);
  deal_to({ranks.begin + before, ranks.end}, tiles.subspan(cut.tiles_before), share, cut.wet_before - wanted);
}

}  // namespace

void deal(std::span<Tile> tiles, int ranks) {
  double wet = 0;
  for (const Tile& tile : tiles) wet += static_cast<double>(tile.wet_cells);
  const Count busy_ranks = std::min<Count>(ranks, std::ssize(tiles));
  if (busy_ranks > 0) deal_to({0, busy_ranks}, tiles, wet / static_cast<double>(busy_ranks), 0);
  sort_along(tiles, Y);
}

}  // namespace ocean
