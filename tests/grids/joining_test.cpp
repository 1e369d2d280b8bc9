#include "grids/partition/joining.hpp"

#include <gtest/gtest.h>

#include "grids/partition/dealing.hpp"
#include "tests/grids/random_layout.hpp"

namespace ocean {
namespace {

constexpr int halo = 4;

bool any_size(const Box& /*cells*/) { return true; }

/// Square tiles from a map, north first, in which a digit is a rank and a dot is land.
Partition from_map(const std::vector<std::string>& map, Count side) {
  const Box domain{{0, side * std::ssize(map[0])}, {0, side * std::ssize(map)}, {0, 64}};
  std::vector<Tile> tiles;
  for (Count y = 0; y < std::ssize(map); ++y) {
    for (Count x = 0; x < std::ssize(map[0]); ++x) {
      const Box cells{{x * side, (x + 1) * side}, {y * side, (y + 1) * side}, domain.z};
      const char owner = map[map.size() - 1 - y][x];
      if (owner != '.') tiles.push_back({cells, owner - '0', cells.size()});
    }
  }
  return partition_of(domain, tiles, 0);
}

std::size_t rectangles(const std::vector<std::string>& map, Count side) {
  return joined(from_map(map, side), halo, any_size).tiles.size();
}

TEST(Joining, MakesTheRectanglesThatARanksTilesFill) {
  EXPECT_EQ(rectangles({"000", "000"}, 500), 1);
  EXPECT_EQ(rectangles({"0011", "0011"}, 500), 2);
  EXPECT_EQ(rectangles({"00011", "00111", "00111"}, 10), 4);
  EXPECT_EQ(rectangles({"01", "10"}, 10), 4);
}

TEST(Joining, TakesInLandWhereThatIsCheap) {
  EXPECT_EQ(rectangles({"0..", "..0"}, 10), 1);
  EXPECT_EQ(rectangles({"0..", "..0"}, 500), 2);
  EXPECT_EQ(rectangles({"0000", "0.00", "0000"}, 500), 1);
  EXPECT_EQ(rectangles({"00..", "0000", "0000"}, 500), 2);
  EXPECT_EQ(rectangles({".1.", "0.0", ".1."}, 10), 3);  // only one rank can have the middle
}

TEST(Joining, MakesNoTileThatCannotBeIndexed) {
  const auto can_index = [](const Box& cells) { return cells.size() <= 4 * 500 * 500 * 64; };
  const Partition partition = joined(from_map({"0000", "0000", "0000", "0000"}, 500), halo, can_index);
  EXPECT_EQ(partition.tiles.size(), 4);
  for (const Tile& tile : partition.tiles) EXPECT_TRUE(can_index(tile.cells));
}

TEST(Joining, LeavesEveryColumnWithItsRank) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const int ranks = test::pick(random, 1, 4);
    auto [grid, apart] = test::random_layout(random, Communicator::alone());
    deal(apart.tiles, ranks);
    apart =
        seed % 2 == 0 ? partition_of(grid.nodes(ccc), apart.tiles, 0) : test::random_rectangles(random, grid, ranks, 0);

    const Partition partition = joined(apart, halo, any_size);

    EXPECT_TRUE(test::covers_once(partition, grid));
    EXPECT_EQ(shares_of_water(partition, ranks), shares_of_water(apart, ranks));
    EXPECT_EQ(std::ssize(partition.local), std::ranges::count(partition.tiles, 0, &Tile::rank));
    EXPECT_LE(partition.tiles.size(), ranks == 1 ? 1 : apart.tiles.size());
    for (const Tile& tile : apart.tiles) {
      EXPECT_TRUE(std::ranges::any_of(partition.tiles, [&](const Tile& whole) {
        return whole.rank == tile.rank && overlap(whole.cells, tile.cells) == tile.cells;
      }));
    }
  }
}

}  // namespace
}  // namespace ocean
