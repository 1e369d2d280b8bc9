#pragma once

#include <random>

#include "grids/partition.hpp"

namespace ocean::test {

/// A bottom that is land in some of the blocks that a partition makes, and flat elsewhere.
class Continents final : public Source {
 public:
  explicit Continents(std::vector<Box> land) : land_(std::move(land)) {}

  void sample(Count /*record*/, const Grid& grid, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    std::fill(values.begin(), values.end(), -grid.depth());
    for (const Box& land : land_) {
      const Box part = overlap(land, box);
      for (Count j = part.y.begin; j < part.y.end; ++j) {
        for (Count i = part.x.begin; i < part.x.end; ++i) values[box.offset(i, j, 0)] = 1;
      }
    }
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }

 private:
  std::vector<Box> land_;
};

inline int pick(std::mt19937& random, int least, int most) {
  return std::uniform_int_distribution(least, most)(random);
}

struct RandomLayout {
  Grid grid;
  Partition partition;
};

/// A walled, periodic or tripolar grid in uneven tiles, some of them dropped. It is the same on every rank.
inline RandomLayout random_layout(std::mt19937& random, const Communicator& world) {
  TileCounts counts{pick(random, 1, 5), pick(random, 1, 4)};
  while (counts.x * counts.y < world.size()) ++counts.y;
  Grid grid{
      .nx = 5 * counts.x + pick(random, 0, 12), .ny = 5 * counts.y + pick(random, 0, 12), .z_faces{-3, -2, -1, 0}};
  const int topology = pick(random, 0, 3);
  grid.periodic_x = topology > 0;
  if (topology > 1) {
    grid.tripolar.emplace();
    grid.nx += grid.nx % 2;
  }
  std::vector<Box> land;
  for (const Tile& tile : make_partition(grid, counts, nullptr, world).tiles) {
    if (pick(random, 0, 4) == 0 && std::ssize(land) + 1 < Count{counts.x} * counts.y) land.push_back(tile.cells);
  }
  const Continents bottom(land);
  return {grid, make_partition(grid, counts, &bottom, world)};
}

/// Covers `box` with rectangles of any size, by straight cuts and by pinwheels, which no straight cut divides.
inline void add_random_rectangles(std::mt19937& random, const Box& box, int depth, std::vector<Box>& boxes) {
  if (box.empty()) return;
  if (depth == 0 || pick(random, 0, 5) == 0) {
    boxes.push_back(box);
    return;
  }
  const auto within = [&](Range range) {
    const Count a = pick(random, static_cast<int>(range.begin), static_cast<int>(range.end));
    const Count b = pick(random, static_cast<int>(range.begin), static_cast<int>(range.end));
    return Range{std::min(a, b), std::max(a, b)};
  };
  const Box hub{within(box.x), within(box.y), box.z};
  for (const Box& part : {hub, Box{{box.x.begin, hub.x.end}, {box.y.begin, hub.y.begin}, box.z},
                          Box{{hub.x.end, box.x.end}, {box.y.begin, hub.y.end}, box.z},
                          Box{{hub.x.begin, box.x.end}, {hub.y.end, box.y.end}, box.z},
                          Box{{box.x.begin, hub.x.begin}, {hub.y.begin, box.y.end}, box.z}}) {
    add_random_rectangles(random, part, depth - 1, boxes);
  }
}

/// Tiles that do not line up, with gaps between them, on random ranks.
inline Partition random_rectangles(std::mt19937& random, const Grid& grid, int ranks, int rank) {
  std::vector<Box> boxes;
  add_random_rectangles(random, grid.nodes(ccc), 2, boxes);
  std::vector<Tile> tiles;
  for (const Box& box : boxes) {
    if (tiles.empty() || pick(random, 0, 4) > 0) tiles.push_back({box, pick(random, 0, ranks - 1), box.size()});
  }
  return partition_of(grid.nodes(ccc), tiles, rank);
}

/// Whether each column lies in exactly one tile, held or dropped.
inline bool covers_once(const Partition& partition, const Grid& grid) {
  const Box surface{{0, grid.nx}, {0, grid.ny}};
  std::vector<int> owners(surface.size());
  for (const auto* tiles : {&partition.tiles, &partition.dropped}) {
    for (const Tile& tile : *tiles) {
      for (Count j = tile.cells.y.begin; j < tile.cells.y.end; ++j) {
        for (Count i = tile.cells.x.begin; i < tile.cells.x.end; ++i) ++owners.at(surface.offset(i, j, 0));
      }
    }
  }
  return std::count(owners.begin(), owners.end(), 1) == surface.size();
}

}  // namespace ocean::test
