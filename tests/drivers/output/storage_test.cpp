#include "drivers/output/storage/storage.hpp"

#include <gtest/gtest.h>

#include <random>

#include "drivers/checkpoint/pace.hpp"
#include "drivers/output/storage/file_share.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

/// Cuts a box into rectangles that do not line up, and gives each to a rank or to none.
void cut_at_random(const Box& box, int depth, int ranks, std::mt19937& random, std::vector<Tile>& tiles) {
  Box low = box;
  Box high = box;
  const auto axis = random() % 2 == 0 ? &Box::x : &Box::y;
  if (depth == 0 || (box.*axis).size() == 1) {
    if (random() % 4 > 0) tiles.push_back({box, static_cast<int>(random() % ranks), box.size()});
    return;
  }
  (low.*axis).end = (high.*axis).begin =
      (box.*axis).begin + 1 + static_cast<Count>(random() % ((box.*axis).size() - 1));
  for (const Box& half : {low, high}) cut_at_random(half, depth - 1, ranks, random, tiles);
}

void define(const std::string& path, const Box& box) {
  const auto file = netcdf::File::create(path, netcdf::Format::classic_64bit_offset);
  for (const auto& [name, range] : {std::pair{"z", box.z}, {"y", box.y}, {"x", box.x}}) {
    file.add_dimension({name, range.size()});
  }
  static_cast<void>(file.add_variable("values", {"z", "y", "x"}));
  file.end_definitions();
  file.close();
}

TEST(StorageOnRanks, WritesAnyRegionOfAnyRectangles) {
  const Communicator world;
  const ScratchFolder folder;
  const std::string path = world.broadcast(folder / "file.nc");
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    // The first two take several slabs for each level, and several rounds.
    const Grid grid{.nx = seed < 2 ? 2100 : 23, .ny = seed < 2 ? 2100 : 17, .z_faces = {-2, -1, 0}};
    const Box domain = grid.nodes(ccc);
    std::vector<Tile> tiles;
    cut_at_random(domain, 4, world.size(), random, tiles);
    const auto start = static_cast<Count>(random() % 20);
    const Box region{{-start, grid.nx - start - 2}, {start / 2, grid.ny}, domain.z};
    const Pieces pieces = pieces_on_tiles(grid, partition_of(domain, tiles, world.rank()), ccc, region, world);

    Storage storage(seed % 2 == 0 ? Writers::each : Writers::one, world);
    const OutputFile file = storage.open(path, [&] { define(path, region); });
    const auto number_nodes = [&](std::size_t piece, const Box& part, std::span<double> values) {
      const Box box = pieces.held[piece].on_grid(part);
      for (Count n = 0; n < box.size(); ++n) {
        const Count row = n / box.x.size();
        values[n] = static_cast<double>(domain.offset(box.x.begin + n % box.x.size(), box.y.begin + row % box.y.size(),
                                                      box.z.begin + row / box.y.size()));
      }
    };
    storage.write({file, "values"}, pieces, number_nodes, -1);
    storage.flush();
    if (world.rank() != 0) continue;

    const std::vector<double> found = netcdf::File::open(path).variable("values").read_all();
    for (int trial = 0; trial < 3000; ++trial) {
      const auto pick = [&](Range range) { return range.begin + static_cast<Count>(random() % range.size()); };
      const auto [i, j, k] = std::array{pick(region.x), pick(region.y), pick(region.z)};
      const Count column = (i + grid.nx) % grid.nx;
      const bool is_held = std::ranges::any_of(
          tiles, [&, j = j](const Tile& tile) { return tile.cells.x.contains(column) && tile.cells.y.contains(j); });
      EXPECT_EQ(found[region.offset(i, j, k)], is_held ? domain.offset(column, j, k) : -1) << "seed " << seed;
    }
  }
}

TEST(Storage, PlansOnlyARanksOwnRowsAmong8192Tiles) {
  constexpr Count side = 768;
  const Grid grid{.nx = 128 * side, .ny = 64 * side, .z_faces = std::vector<double>(101)};
  Partition partition;
  for (int rank = 0; rank < 8192; ++rank) {
    const Range x{rank % 128 * side, (rank % 128 + 1) * side};
    partition.tiles.push_back({{x, {rank / 128 * side, (rank / 128 + 1) * side}, {0, 100}}, rank});
  }
  partition.local = {partition.tiles[0]};
  const Pieces pieces = pieces_on_tiles(grid, partition, ccc, grid.nodes(ccc), Communicator::alone());
  ASSERT_EQ(pieces.held.size(), 1);

  std::size_t runs = 0;
  for (const Range levels : rounds_of(pieces, Communicator::alone())) {
    FileShare share(pieces.whole, {0, sizeof(float)}, pieces.held_boxes(), levels);
    EXPECT_LE(share.bytes().size(), 32 << 20);
    runs += share.runs().size();
  }
  EXPECT_EQ(runs, side * 100);
}

TEST(CheckpointPace, CostsUnderTwoPercentAndLosesLittle) {
  std::mt19937 random(1);
  for (const double usual_cost : {0.001, 0.5, 30.0, 300.0}) {
    CheckpointPace pace(2 * usual_cost);
    double spent = 0;
    double last = 0;
    for (double now = 0; now < 2e5;) {
      now += 1;
      ASSERT_LT(now - last, std::max(602.0, 202 * usual_cost));
      if (!pace.is_due(now)) continue;
      const double cost = usual_cost * std::uniform_real_distribution(0.7, 1.3)(random);
      spent += cost;
      last = now += cost;
      pace.note_cost(cost);
      pace.note_written(now);
      ASSERT_LT(spent, 0.02 * now);
    }
  }
}

}  // namespace
}  // namespace ocean::test
