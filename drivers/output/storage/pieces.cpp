#include "drivers/output/storage/pieces.hpp"

#include <algorithm>
#include <map>

namespace ocean {
namespace {

constexpr Count slab_values = Count{1} << 20;

void paste(const Box& part, std::span<const double> from, const Box& slab, std::span<double> to) {
  for (Count k = part.z.begin; k < part.z.end; ++k) {
    for (Count j = part.y.begin; j < part.y.end; ++j) {
      std::copy_n(from.begin() + part.offset(part.x.begin, j, k), part.x.size(),
                  to.begin() + slab.offset(part.x.begin, j, k));
    }
  }
}

}  // namespace

Pieces::Pieces(const Grid& grid, const Partition& partition, Location at, const Box& region) : whole(region) {
  const auto each_part = [&](const Tile& tile, const auto& add) {
    for (Count shift = -grid.nx; shift <= grid.nx; shift += grid.nx) {
      Box nodes = owned_nodes(grid, tile, at);
      nodes.x = {nodes.x.begin - shift, nodes.x.end - shift};
      nodes.z = region.z;
      if ((shift == 0 || grid.periodic_x) && !overlap(nodes, region).empty()) add(overlap(nodes, region), shift);
    }
  };
  std::map<int, std::size_t> tiles_on_rank;
  for (const Tile& tile : partition.tiles) {
    const std::size_t local = tiles_on_rank[tile.rank]++;
    each_part(tile, [&](const Box& box, Count shift) { held.push_back({box, shift, tile.rank, local}); });
  }
  for (const Tile& tile : partition.dropped) each_part(tile, [&](const Box& box, Count) { dropped.push_back(box); });
}

std::vector<Box> slabs_of(const Box& box) {
  if (box.empty()) return {};
  const Count rows = std::max<Count>(slab_values / box.x.size(), 1);
  const Count levels = std::max<Count>(rows / box.y.size(), 1);
  std::vector<Box> slabs;
  for (Count k = box.z.begin; k < box.z.end; k += levels) {
    for (Count j = box.y.begin; j < box.y.end; j += rows) {
      slabs.push_back(overlap(box, {box.x, {j, j + rows}, {k, k + levels}}));
    }
  }
  return slabs;
}

void gather_slabs(const Pieces& pieces, const PieceReader& read, double background, const Communicator& world,
                  const std::function<void(const Box& slab, std::vector<double> values)>& take) {
  const bool gathers = world.rank() == 0;
  std::vector<double> part_values;
  for (const Box& slab : slabs_of(pieces.whole)) {
    std::vector<double> values(static_cast<std::size_t>(gathers ? slab.size() : 0), background);
    for (std::size_t n = 0; n < pieces.held.size(); ++n) {
      const Piece& piece = pieces.held[n];
      const Box part = overlap(piece.box, slab);
      if (part.empty() || (!gathers && piece.rank != world.rank())) continue;
      if (piece.rank == 0 && part == slab) {
        read(n, part, values);
        break;
      }
      part_values.resize(static_cast<std::size_t>(part.size()));
      if (piece.rank == world.rank()) {
        read(n, part, part_values);
      } else {
        world.receive(part_values, piece.rank);
      }
      if (gathers) {
        paste(part, part_values, slab, values);
      } else {
        world.send(part_values, 0);
      }
    }
    if (gathers) take(slab, std::move(values));
  }
}

}  // namespace ocean
