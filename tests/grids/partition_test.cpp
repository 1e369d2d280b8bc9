#include "grids/partition.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "core/error.hpp"
#include "grids/partition/bisection.hpp"
#include "grids/partition/boxes.hpp"
#include "grids/partition/dealing.hpp"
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

TEST(Partition, DealsEqualTilesInBlocks) {
  for (const auto& [x, y, ranks] : {std::tuple(4, 4, 4), {3, 4, 3}, {12, 6, 18}, {128, 64, 512}}) {
    std::vector<Tile> tiles = make_partition(flat_grid(7 * x, 7 * y), {x, y}, nullptr, Communicator::alone()).tiles;
    deal(tiles, ranks);
    std::vector<Box> blocks(ranks);
    for (const Tile& tile : tiles) blocks.at(tile.rank) = hull(blocks.at(tile.rank), tile.cells);
    for (const Box& block : blocks) {
      EXPECT_EQ(block.size(), 2 * 49 * x * y / ranks) << x << "x" << y;
      EXPECT_LE(std::max(block.x.size(), block.y.size()), 4 * std::min(block.x.size(), block.y.size()));
    }
  }
}

TEST(Partition, IsMadeOfAnyRectanglesThatDoNotOverlap) {
  const Grid grid = flat_grid(41, 29);
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    const Partition partition = test::random_rectangles(random, grid, 3, 1);
    EXPECT_TRUE(test::covers_once(partition, grid)) << "seed " << seed;
    EXPECT_EQ(std::ssize(partition.local), std::ranges::count(partition.tiles, 1, &Tile::rank));
  }
  EXPECT_THROW(partition_of(grid.nodes(ccc), {{{{0, 9}, {0, 9}}}, {{{8, 20}, {8, 20}}}}, 0), std::logic_error);
}

/// A bottom from a function that gives the share of the full depth, of coordinates that run from 0 to 1.
class Relief final : public Source {
 public:
  explicit Relief(std::function<double(double x, double y)> depth) : depth_(std::move(depth)) {}

  void sample(Count /*record*/, const Grid& grid, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) {
        values[box.offset(i, j, 0)] = -grid.depth() * depth_((i + 0.5) / grid.nx, (j + 0.5) / grid.ny);
      }
    }
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }

 private:
  std::function<double(double, double)> depth_;
};

Grid deep_grid(Count nx, Count ny, int levels) {
  Grid grid{.nx = nx, .ny = ny};
  for (int k = -levels; k <= 0; ++k) grid.z_faces.push_back(k);
  return grid;
}

/// Basins of any size and depth, a diagonal channel, a trench in a shelf, or scattered ponds.
Relief random_relief(std::mt19937& random) {
  const auto uniform = [&](double least, double most) { return std::uniform_real_distribution(least, most)(random); };
  const double a = uniform(0, 1);
  const double b = uniform(0, 1);
  const double size = uniform(0.1, 0.4);
  const double waves = uniform(4, 30);
  const std::vector<std::function<double(double, double)>> kinds{
      [=](double x, double y) { return 2 - 2 * std::hypot(x - a, y - b) / size; },
      [=](double x, double y) { return std::sin(waves * x + 9 * a) * std::sin(9 * b * y + 1) + size - 0.5; },
      [=](double x, double y) { return std::abs(x - a - (1 - 2 * a) * y) < size / 4 ? 1 : 0; },
      [=](double x, double y) { return std::abs(x - a) < 0.01 || std::abs(y - b) < 0.01 ? 1 : 0.1; },
      [=](double x, double y) { return std::sin(1e4 * (x + a) * (y + b)) > 1 - size ? 1 : 0; }};
  return Relief(kinds[test::pick(random, 0, 4)]);
}

/// Checks that the tiles are wide enough and hold all the water, and returns the largest error in a rank's share.
double checked_unevenness(const Partition& partition, const Grid& grid, const Source& bottom, int ranks) {
  EXPECT_TRUE(test::covers_once(partition, grid));
  for (const Tile& tile : partition.tiles) {
    EXPECT_EQ(tile.wet_cells, WetColumns(grid, bottom, tile.cells).total());
    EXPECT_GE(std::min(tile.cells.x.size(), tile.cells.y.size()), narrowest_tile);
  }
  for (const Tile& tile : partition.dropped) EXPECT_EQ(WetColumns(grid, bottom, tile.cells).total(), 0);
  const auto [least, most] = std::ranges::minmax(shares_of_water(partition, ranks));
  return std::max(1 - least, most - 1);
}

Partition bisected(const Grid& grid, const Source& bottom, int ranks) {
  const std::vector seen{WetColumns(grid, bottom, grid.nodes(ccc))};
  return partition_of(grid.nodes(ccc), bisect_water(grid.nodes(ccc), seen, ranks, Communicator::alone()), 0);
}

TEST(Partition, GivesEachRankOneTileWithItsShareOfTheWater) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Grid grid = deep_grid(test::pick(random, 60, 200), test::pick(random, 60, 120), 10);
    const Relief bottom = random_relief(random);
    const Count full_columns = WetColumns(grid, bottom, grid.nodes(ccc)).total() / grid.nz();
    const int ranks = test::pick(random, 1, static_cast<int>(full_columns / 100) + 1);
    const Partition partition = bisected(grid, bottom, ranks);
    EXPECT_LE(checked_unevenness(partition, grid, bottom, ranks), 0.25) << ranks << " ranks";
    EXPECT_EQ(std::ssize(partition.tiles), ranks);
  }
}

TEST(Partition, SharesOutSmallSeasAsFarAsTheyCanBeCut) {
  const Grid grid = deep_grid(40, 20, 4);
  const Relief strip([](double x, double) { return x < 0.3 ? 1 : 0; });
  EXPECT_EQ(checked_unevenness(bisected(grid, strip, 8), grid, strip, 8), 0);
  const Relief pond([](double x, double y) { return std::hypot(40 * x - 20, 20 * y - 10) < 1 ? 1 : 0; });
  const Partition partition = bisected(grid, pond, 8);
  EXPECT_EQ(checked_unevenness(partition, grid, pond, 8), 1);
  EXPECT_EQ(partition.tiles.size(), 4);  // its four columns
}

TEST(Partition, LeavesOutAContinentBetweenTheSeasOfOneRank) {
  const Grid grid = deep_grid(400, 100, 400);
  const Relief bottom([](double x, double) { return x < 0.1 || x > 0.8 ? 1 : 0; });
  const Partition partition = bisected(grid, bottom, 2);
  EXPECT_EQ(checked_unevenness(partition, grid, bottom, 2), 0);
  for (const Tile& tile : partition.tiles) EXPECT_EQ(tile.wet_cells, tile.cells.size());
}

TEST(PartitionOnRanks, AutoSharesOutTheWaterWhateverTheLand) {
  const Communicator world;
  const Grid grid = deep_grid(120, 70, 10);
  const TileCounts counts = choose_tile_counts(grid, world.size());
  for (unsigned seed = 0; seed < 15; ++seed) {
    std::mt19937 random(seed);
    const Relief bottom = random_relief(random);
    const Partition partition = make_partition(grid, counts, &bottom, world);
    EXPECT_LE(checked_unevenness(partition, grid, bottom, world.size()), 0.25) << "seed " << seed;
    EXPECT_EQ(partition.local.size(), 1);
  }
  EXPECT_FALSE(make_partition(grid, counts, nullptr, world).recut);
}

}  // namespace
}  // namespace ocean
