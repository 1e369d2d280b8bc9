#include "grids/partition.hpp"

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "tests/grids/random_layout.hpp"

namespace ocean {
namespace {

Grid flat_grid(Count nx, Count ny) { return {.nx = nx, .ny = ny, .z_faces{-2, -1, 0}}; }

TEST(Partition, GivesEveryNodeOneOwner) {
  Grid grid = flat_grid(37, 23);
  grid.periodic_x = false;
  const Partition partition = make_partition(grid, {4, 3}, nullptr, Communicator::alone());
  for (const Location at : {ccc, fcc, cfc, ccf, ffc}) {
    Count owned = 0;
    for (const Tile& tile : partition.tiles) {
      const Box nodes = owned_nodes(grid, tile, at);
      for (const Tile& other : partition.tiles) {
        EXPECT_EQ(overlap(nodes, owned_nodes(grid, other, at)).empty(), &other != &tile);
      }
      owned += overlap(nodes, grid.nodes(at)).size();
    }
    EXPECT_EQ(owned, grid.nodes(at).size());
  }
}

TEST(Partition, RefusesNarrowTilesAndDryOceans) {
  const Communicator alone = Communicator::alone();
  EXPECT_NO_THROW(make_partition(flat_grid(10, 3), {2, 1}, nullptr, alone));
  EXPECT_THROW(make_partition(flat_grid(9, 10), {2, 2}, nullptr, alone), InputError);
  EXPECT_THROW(make_partition(flat_grid(10, 10), {0, 1}, nullptr, alone), InputError);
  const ConstantSource land(10);
  EXPECT_THROW(make_partition(flat_grid(10, 10), {1, 1}, &land, alone), InputError);
}

TEST(Partition, AutoMakesOneSquarishTileARank) {
  const auto chosen = [](Count nx, Count ny, int ranks) {
    const TileCounts counts = choose_tile_counts(flat_grid(nx, ny), ranks);
    return std::pair(counts.x, counts.y);
  };
  EXPECT_EQ(chosen(360, 120, 1), std::pair(1, 1));
  EXPECT_EQ(chosen(360, 120, 12), std::pair(6, 2));
  EXPECT_EQ(chosen(98304, 49152, 8192), std::pair(128, 64));
  EXPECT_EQ(chosen(20, 10, 7), std::pair(4, 2));  // 7 tiles would be too narrow
  EXPECT_THROW(chosen(20, 10, 9), InputError);
}

TEST(PartitionOnRanks, DropsLandAndSharesOutTheWater) {
  const Communicator world;
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const std::vector<Tile> tiles = test::random_layout(random, world).partition.tiles;
    std::vector<Count> loads(world.size());
    Count total = 0;
    Count largest = 0;
    for (const Tile& tile : tiles) {
      EXPECT_EQ(tile.wet_cells, tile.cells.size());
      loads.at(tile.rank) += tile.wet_cells;
      total += tile.wet_cells;
      largest = std::max(largest, tile.wet_cells);
    }
    EXPECT_LE(*std::max_element(loads.begin(), loads.end()), total / world.size() + largest) << "seed " << seed;
    EXPECT_EQ(std::count(loads.begin(), loads.end(), 0), std::max<Count>(world.size() - std::ssize(tiles), 0));
  }
}

}  // namespace
}  // namespace ocean
