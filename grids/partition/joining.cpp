#include "grids/partition/joining.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "grids/partition/boxes.hpp"

namespace ocean {
namespace {

/// Reorders two or more tiles into two groups, and returns the size of the first. The cut is the straight one that
/// leaves the smallest rectangles round them, and of equal ones the most central. Tiles in a pinwheel are just halved.
std::size_t cut_in_two(std::span<Tile> tiles) {
  const Count count = std::ssize(tiles);
  std::tuple best{std::numeric_limits<Count>::max(), Count{0}, X, count / 2};
  std::vector<Box> after(tiles.size() + 1);
  for (const Axis axis : {X, Y}) {
    sort_along(tiles, axis);
    for (Count n = count - 1; n > 0; --n) after[n] = hull(after[n + 1], tiles[n].cells);
    Box before;
    for (Count n = 1; n < count; ++n) {
      before = hull(before, tiles[n - 1].cells);
      if (along(before, axis).end > along(after[n], axis).begin) continue;
      best = std::min(best, {before.size() + after[n].size(), std::abs(2 * n - count), axis, n});
    }
  }
  sort_along(tiles, std::get<Axis>(best));
  return static_cast<std::size_t>(std::get<3>(best));
}

class Joiner {
 public:
  Joiner(const Partition& partition, int halo, const std::function<bool(const Box&)>& can_index)
      : halo_(halo),
        can_index_(can_index),
        water_(cells_of(partition.tiles)),
        land_(cells_of(partition.dropped)),
        takers_(partition.dropped.size()) {}

  /// Adds to `made` the rectangles that some tiles of one rank become.
  void join(std::span<Tile> tiles, std::vector<Tile>& made) {
    Tile whole{bounds_of(tiles), tiles.front().rank};
    if (tiles.size() > 1 && !(pays(whole.cells, tiles) && can_index_(whole.cells) && take(whole.cells, tiles.size()))) {
      const std::size_t first = cut_in_two(tiles);
      join(tiles.first(first), made);
      join(tiles.subspan(first), made);
      return;
    }
    for (const Tile& tile : tiles) whole.wet_cells += tile.wet_cells;
    made.push_back(whole);
  }

 private:
  [[nodiscard]] bool pays(const Box& rectangle, std::span<const Tile> tiles) const {
    const auto columns = [&](const Box& box) { return (box.x.size() + 2 * halo_) * (box.y.size() + 2 * halo_); };
    Count apart = 0;
    for (const Tile& tile : tiles) apart += columns(tile.cells);
    return rectangle.size() < small_tile_cells || 10 * columns(rectangle) <= 11 * apart;
  }

  /// Takes the land in a rectangle round `own_tiles` tiles, unless it touches other tiles, or land that is taken.
  bool take(const Box& rectangle, std::size_t own_tiles) {
    if (water_.overlapping(rectangle).size() > own_tiles) return false;
    const std::vector<int> land = land_.overlapping(rectangle);
    for (const int piece : land) {
      for (const Box& other : takers_[piece]) {
        if (!overlap(other, rectangle).empty()) return false;
      }
    }
    for (const int piece : land) takers_[piece].push_back(rectangle);
    return true;
  }

  Count halo_;
  const std::function<bool(const Box&)>& can_index_;
  BoxTree water_;
  BoxTree land_;
  std::vector<std::vector<Box>> takers_;  ///< for each dropped tile, the rectangles that hold a part of it
};

}  // namespace

Partition joined(const Partition& partition, int halo, const std::function<bool(const Box& cells)>& can_index) {
  std::vector<Tile> tiles = partition.tiles;
  std::stable_sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) { return a.rank < b.rank; });
  Joiner joiner(partition, halo, can_index);
  std::vector<Tile> made;
  for (auto first = tiles.begin(); first != tiles.end();) {
    const auto last = std::find_if(first, tiles.end(), [&](const Tile& tile) { return tile.rank != first->rank; });
    joiner.join({first, last}, made);
    first = last;
  }
  const int rank = partition.local.empty() ? -1 : partition.local.front().rank;
  Partition fewer = partition_of(hull(bounds_of(tiles), bounds_of(partition.dropped)), std::move(made), rank);
  fewer.counts = partition.counts;
  fewer.recut = partition.recut;
  return fewer;
}

}  // namespace ocean
