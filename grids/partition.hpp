#pragma once

#include <vector>

#include "core/box.hpp"
#include "core/parallel/communicator.hpp"
#include "grids/grid.hpp"
#include "grids/source.hpp"

namespace ocean {

/// [cells] A direction that is not cut may be of any size.
inline constexpr Count narrowest_tile = 5;

struct TileCounts {
  int x = 1;
  int y = 1;
  bool automatic = false;  ///< other cuts may replace these, if they share out the water more evenly
};

struct Tile {
  Box cells;  ///< global indices, all levels
  int rank = 0;
  Count wet_cells = 0;
};

/// The domain cut into rectangles, and those dealt to ranks. The tiles need not line up in rows or columns. With the
/// dropped ones, which are all land, they cover the domain once.
struct Partition {
  TileCounts counts;
  bool recut = false;       ///< the cuts follow the water, and not `counts`
  std::vector<Tile> tiles;  ///< those that hold water, the same list on every rank
  std::vector<Tile> local;  ///< this rank's, in the same order; there may be none
  std::vector<Tile> dropped;
};

/// One of `parts` ranges that cover `whole` and differ in size by at most one.
inline Range even_part(Range whole, Count parts, Count part) {
  return {whole.begin + whole.size() * part / parts, whole.begin + whole.size() * (part + 1) / parts};
}

/// The counts that `auto` stands for.
TileCounts choose_tile_counts(const Grid& grid, int ranks);

/// Collective. `bottom_height` is null for a flat bottom. Throws InputError if the counts do not fit the grid or the
/// ranks, or if there is no water.
Partition make_partition(const Grid& grid, TileCounts counts, const Source* bottom_height, const Communicator& world);

/// From any disjoint tiles within `domain`, for the rank `rank`. They are put in order of their south-west corners, row
/// by row, and what they leave uncovered is dropped.
Partition partition_of(const Box& domain, std::vector<Tile> tiles, int rank);

/// The wet cells of each rank, over the mean of all ranks.
std::vector<double> shares_of_water(const Partition& partition, int ranks);

/// The part of `grid.nodes(at)` that a tile reads and writes: the tile at a wall or the fold has the closing faces.
Box owned_nodes(const Grid& grid, const Tile& tile, Location at);

/// A box in a tile's own indices.
inline Box relative_to(const Tile& tile, Box box) {
  const auto from = [](Range range, Count origin) { return Range{range.begin - origin, range.end - origin}; };
  return {from(box.x, tile.cells.x.begin), from(box.y, tile.cells.y.begin), box.z};
}

}  // namespace ocean
