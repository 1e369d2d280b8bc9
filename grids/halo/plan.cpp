#include "grids/halo/plan.hpp"

#include "grids/partition/boxes.hpp"

namespace ocean {
namespace {

/// A block of original nodes, and how it shows among the nodes of the domain and beyond.
struct Image {
  Box originals;
  bool mirrored = false;
};

/// With their periodic repeats, these cover every node that has an original, once.
std::vector<Image> images(const Grid& grid, Location at) {
  const Box all{{0, grid.nx}, {0, grid.ny}};
  if (!grid.tripolar) return {{all, false}};
  if (at.y_face) return {{all, false}, {all, true}};
  const Box below_fold{all.x, {0, grid.ny - 1}};
  const Range fold{grid.ny - 1, grid.ny};
  const Count pole = at.x_face ? 1 : 0;  // the x faces at both ends of the fold's western half have no mirror image
  return {{below_fold, false},
          {{{0, grid.nx / 2 + pole}, fold}, false},
          {below_fold, true},
          {{{pole, grid.nx / 2}, fold}, true}};
}

/// Its own inverse.
Box mirror(const Grid& grid, Location at, const Box& box) {
  const Count x = grid.nx + (at.x_face ? 1 : 0);
  const Count y = 2 * grid.ny - (at.y_face ? 0 : 1);
  return {{x - box.x.end, x - box.x.begin}, {y - box.y.end, y - box.y.begin}};
}

Box shifted(const Box& box, Count east) { return {{box.x.begin + east, box.x.end + east}, box.y}; }

}  // namespace

std::vector<Transfer> plan_transfers(const Grid& grid, const Partition& partition, int rank, Location at, int width) {
  const std::vector<Tile>& tiles = partition.tiles;
  const std::vector<Image> all_images = images(grid, at);
  const Count wraps = grid.periodic_x ? width / grid.nx + 1 : 0;
  // Another rank's tile matters only where it meets this rank's, and most are far from all of those.
  std::vector<Box> cells_here = cells_of(tiles);
  const BoxTree everywhere(cells_here);
  for (std::size_t t = 0; t < tiles.size(); ++t) {
    if (tiles[t].rank != rank) cells_here[t] = {};
  }
  const BoxTree here(cells_here);

  std::vector<Transfer> transfers;
  for (int to = 0; to < std::ssize(tiles); ++to) {
    const Box& cells = tiles[to].cells;
    const Box reach{{cells.x.begin - width, cells.x.end + width}, {cells.y.begin - width, cells.y.end + width}};
    for (const Image& image : all_images) {
      const auto turned = [&](const Box& box) { return image.mirrored ? mirror(grid, at, box) : box; };
      for (Count shift = -wraps * grid.nx; shift <= wraps * grid.nx; shift += grid.nx) {
        const Box wanted = overlap(shifted(turned(reach), shift), image.originals);
        for (const int from : (tiles[to].rank == rank ? everywhere : here).overlapping(wanted)) {
          if (from == to && shift == 0 && !image.mirrored) continue;
          const Box source = overlap(wanted, tiles[from].cells);
          transfers.push_back({from, to, source, turned(shifted(source, -shift)), image.mirrored});
        }
      }
    }
  }
  return transfers;
}

}  // namespace ocean
