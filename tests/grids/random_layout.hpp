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

}  // namespace ocean::test
