#include "grids/partition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "grids/partition/bisection.hpp"
#include "grids/partition/boxes.hpp"
#include "grids/partition/dealing.hpp"
#include "grids/partition/wet_columns.hpp"

namespace ocean {
namespace {

constexpr Count most_tiles = Count{1} << 20;

void check_fit(const Grid& grid, TileCounts counts, int ranks) {
  const Count tiles = Count{counts.x} * counts.y;
  if (counts.x < 1 || counts.y < 1 || counts.x > most_parts(grid.nx) || counts.y > most_parts(grid.ny)) {
    throw InputError(
        fmt::format("the partition {}x{} does not fit {}x{} columns: tiles must be at least {} cells wide, so it can "
                    "be at most {}x{}",
                    counts.x, counts.y, grid.nx, grid.ny, narrowest_tile, most_parts(grid.nx), most_parts(grid.ny)));
  }
  if (tiles > most_tiles) {
    throw InputError(
        fmt::format("the partition {}x{} has {} tiles, and the limit is {}", counts.x, counts.y, tiles, most_tiles));
  }
  if (ranks > tiles) {
    throw InputError(
        fmt::format("there are {} ranks, but the partition {}x{} has only {} tile{}. Start fewer ranks, or use "
                    "--partition auto",
                    ranks, counts.x, counts.y, tiles, tiles == 1 ? "" : "s"));
  }
}

std::vector<Tile> equal_tiles(const Grid& grid, TileCounts counts) {
  std::vector<Tile> tiles;
  for (int y = 0; y < counts.y; ++y) {
    for (int x = 0; x < counts.x; ++x) {
      const Box cells{even_part({0, grid.nx}, counts.x, x), even_part({0, grid.ny}, counts.y, y), {0, grid.nz()}};
      tiles.push_back({.cells = cells, .wet_cells = cells.size()});
    }
  }
  return tiles;
}

/// Collective. Each rank looks at its share of the tiles, and if `keep` is set returns what it saw.
std::vector<WetColumns> count_wet_cells(std::vector<Tile>& tiles, const Grid& grid, const Source& bottom_height,
                                        bool keep, const Communicator& world) {
  constexpr Count columns_at_once = Count{1} << 22;
  std::vector<WetColumns> seen;
  std::vector<std::uint64_t> wet(tiles.size());
  world.agree([&] {
    const Range mine = even_part({0, std::ssize(tiles)}, world.size(), world.rank());
    for (Count t = mine.begin; t < mine.end; ++t) {
      const Box& cells = tiles[t].cells;
      const Count rows = std::max<Count>(columns_at_once / cells.x.size(), 1);
      for (Count j = cells.y.begin; j < cells.y.end; j += rows) {
        WetColumns columns(grid, bottom_height, {cells.x, overlap(cells.y, {j, j + rows})});
        wet[t] += columns.total();
        if (keep) seen.push_back(std::move(columns));
      }
    }
  });
  world.sum(wet);
  for (std::size_t t = 0; t < tiles.size(); ++t) tiles[t].wet_cells = static_cast<Count>(wet[t]);
  return seen;
}

std::vector<Tile> tiles_on(int rank, const std::vector<Tile>& tiles) {
  std::vector<Tile> local;
  std::copy_if(tiles.begin(), tiles.end(), std::back_inserter(local), [&](auto& tile) { return tile.rank == rank; });
  return local;
}

/// Drops the dry tiles, and deals the others.
Partition dealt(std::vector<Tile> tiles, TileCounts counts, const Communicator& world) {
  Partition partition{.counts = counts};
  const auto is_dry = [](const Tile& tile) { return tile.wet_cells == 0; };
  std::copy_if(tiles.begin(), tiles.end(), std::back_inserter(partition.dropped), is_dry);
  std::erase_if(tiles, is_dry);
  if (tiles.empty()) {
    throw InputError("the ocean has no wet cell: the bottom is everywhere above the top level's centre");
  }
  deal(tiles, world.size());
  partition.local = tiles_on(world.rank(), tiles);
  partition.tiles = std::move(tiles);
  return partition;
}

/// How far the least even of the ranks is from its share of the water, as a fraction of that share.
double unevenness(const Partition& partition, int ranks) {
  double worst = 0;
  for (const double share : shares_of_water(partition, ranks)) worst = std::max(worst, std::abs(share - 1));
  return worst;
}

}  // namespace

TileCounts choose_tile_counts(const Grid& grid, int ranks) {
  // One tile a rank, with the shortest edges. If that number has no factors that fit, the next one that has.
  for (Count tiles = ranks; tiles <= most_parts(grid.nx) * most_parts(grid.ny); ++tiles) {
    TileCounts best;
    Count shortest = std::numeric_limits<Count>::max();
    for (Count x = 1; x <= std::min(tiles, most_parts(grid.nx)); ++x) {
      const Count y = tiles / x;
      const Count edges = x * grid.ny + y * grid.nx;
      if (x * y != tiles || y > most_parts(grid.ny) || edges >= shortest) continue;
      best = {static_cast<int>(x), static_cast<int>(y), true};
      shortest = edges;
    }
    if (best.automatic) return best;
  }
  throw InputError(fmt::format("there are {} ranks, but {}x{} columns make at most {} tiles of {} cells a side", ranks,
                               grid.nx, grid.ny, most_parts(grid.nx) * most_parts(grid.ny), narrowest_tile));
}

Partition make_partition(const Grid& grid, TileCounts counts, const Source* bottom_height, const Communicator& world) {
  check_fit(grid, counts, world.size());
  const bool may_recut = counts.automatic && world.size() > 1;
  std::vector<Tile> tiles = equal_tiles(grid, counts);
  std::vector<WetColumns> seen;
  if (bottom_height != nullptr || may_recut) {
    const ConstantSource flat(grid.z_faces.front());
    seen = count_wet_cells(tiles, grid, bottom_height != nullptr ? *bottom_height : flat, may_recut, world);
  }
  Partition equal = dealt(std::move(tiles), counts, world);

  // Equal tiles need equal memory and have the fewest neighbours, which is worth a little waiting.
  constexpr double even_enough = 0.05;
  if (!may_recut || unevenness(equal, world.size()) <= even_enough) return equal;
  const Box domain = grid.nodes(ccc);
  Partition recut = partition_of(domain, bisect_water(domain, seen, world.size(), world), world.rank());
  recut.counts = counts;
  recut.recut = true;
  // Where the water is too narrow for all the ranks, both leave some idle, and the busiest rank decides.
  const auto faults = [&](const Partition& partition) {
    return std::pair(unevenness(partition, world.size()), std::ranges::max(shares_of_water(partition, world.size())));
  };
  return faults(recut) < faults(equal) ? recut : equal;
}

Partition partition_of(const Box& domain, std::vector<Tile> tiles, int rank) {
  sort_along(tiles, Y);
  Partition partition{.local = tiles_on(rank, tiles)};
  for (const Box& land : uncovered(domain, cells_of(tiles))) partition.dropped.push_back({.cells = land});
  partition.tiles = std::move(tiles);
  return partition;
}

std::vector<double> shares_of_water(const Partition& partition, int ranks) {
  std::vector<double> shares(static_cast<std::size_t>(ranks));
  double total = 0;
  for (const Tile& tile : partition.tiles) {
    shares.at(tile.rank) += static_cast<double>(tile.wet_cells);
    total += static_cast<double>(tile.wet_cells);
  }
  for (double& share : shares) share *= ranks / total;
  return shares;
}

Box owned_nodes(const Grid& grid, const Tile& tile, Location at) {
  const Box all = grid.nodes(at);
  const Box& cells = tile.cells;
  return {{cells.x.begin, cells.x.end == grid.nx ? all.x.end : cells.x.end},
          {cells.y.begin, cells.y.end == grid.ny ? all.y.end : cells.y.end},
          all.z};
}

}  // namespace ocean
