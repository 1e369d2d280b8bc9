#include "drivers/output/storage/pieces.hpp"

#include <algorithm>
#include <map>

namespace ocean {
namespace {

/// The most rows and levels of a box that go into one slab.
struct SlabShape {
  explicit SlabShape(const Box& box)
      : rows(std::max<Count>(most_values / box.x.size(), 1)), levels(std::max<Count>(rows / box.y.size(), 1)) {}

  static constexpr Count most_values = Count{1} << 20;
  Count rows;
  Count levels;
};

struct Holder {
  int rank;
  std::size_t piece;  ///< among that rank's
  Box box;
};

/// By the first row of each band of slabs, the pieces that meet it. Rank 0 lists every band and every rank's pieces;
/// the others only their own, so that their work does not grow with the grid.
std::map<Count, std::vector<Holder>> holders_by_band(const Pieces& pieces, Count rows, const Communicator& world) {
  const Range all = pieces.whole.y;
  const std::vector<std::vector<Box>> boxes = boxes_by_rank(pieces, world);
  std::map<Count, std::vector<Holder>> bands;
  for (Count j = all.begin; world.rank() == 0 && j < all.end; j += rows) bands[j];
  for (int rank = 0; rank < world.size(); ++rank) {
    if (world.rank() != 0 && world.rank() != rank) continue;
    for (std::size_t n = 0; n < boxes[rank].size(); ++n) {
      const Box& box = boxes[rank][n];
      for (Count j = box.y.begin - (box.y.begin - all.begin) % rows; j < box.y.end; j += rows) {
        bands[j].push_back({rank, n, box});
      }
    }
  }
  return bands;
}

}  // namespace

std::vector<Box> Pieces::held_boxes() const {
  std::vector<Box> boxes(held.size());
  std::ranges::transform(held, boxes.begin(), &Piece::box);
  return boxes;
}

Pieces pieces_on_tiles(const Grid& grid, const Partition& partition, Location at, const Box& region,
                       const Communicator& world) {
  const auto each_part = [&](const Tile& tile, const auto& add) {
    for (Count shift = -grid.nx; shift <= grid.nx; shift += grid.nx) {
      Box nodes = owned_nodes(grid, tile, at);
      nodes.x = {nodes.x.begin - shift, nodes.x.end - shift};
      nodes.z = region.z;
      if ((shift == 0 || grid.periodic_x) && !overlap(nodes, region).empty()) add(overlap(nodes, region), shift);
    }
  };
  Pieces pieces{region};
  for (std::size_t n = 0; n < partition.local.size(); ++n) {
    each_part(partition.local[n], [&](const Box& box, Count shift) { pieces.held.push_back({box, shift, n}); });
  }
  for (std::size_t n = world.rank(); n < partition.dropped.size(); n += world.size()) {
    each_part(partition.dropped[n], [&](const Box& box, Count /*shift*/) { pieces.dropped.push_back(box); });
  }
  return pieces;
}

Pieces pieces_in_bands(const Box& region, const Communicator& world) {
  const Box band{region.x, even_part(region.y, world.size(), world.rank()), region.z};
  return band.empty() ? Pieces{region} : Pieces{region, {{band}}};
}

std::vector<Box> slabs_of(const Box& box) {
  if (box.empty()) return {};
  const SlabShape shape(box);
  std::vector<Box> slabs;
  for (Count k = box.z.begin; k < box.z.end; k += shape.levels) {
    for (Count j = box.y.begin; j < box.y.end; j += shape.rows) {
      slabs.push_back(overlap(box, {box.x, {j, j + shape.rows}, {k, k + shape.levels}}));
    }
  }
  return slabs;
}

void paste(const Box& part, std::span<const double> from, const Box& box, std::span<double> to) {
  for (Count k = part.z.begin; k < part.z.end; ++k) {
    for (Count j = part.y.begin; j < part.y.end; ++j) {
      std::copy_n(from.begin() + part.offset(part.x.begin, j, k), part.x.size(),
                  to.begin() + box.offset(part.x.begin, j, k));
    }
  }
}

std::vector<std::vector<Box>> boxes_by_rank(const Pieces& pieces, const Communicator& world) {
  const std::vector<Box> held = pieces.held_boxes();
  const std::string own(reinterpret_cast<const char*>(held.data()), held.size() * sizeof(Box));
  std::vector<std::vector<Box>> boxes;
  for (const std::string& bytes : world.gather(own)) {
    std::ranges::copy(bytes, reinterpret_cast<char*>(boxes.emplace_back(bytes.size() / sizeof(Box)).data()));
  }
  return boxes;
}

void gather_slabs(const Pieces& pieces, const PieceReader& read, double background, const Communicator& world,
                  const std::function<void(const Box& slab, std::vector<double> values)>& take) {
  const Box& whole = pieces.whole;
  const SlabShape shape(whole);
  const auto bands = holders_by_band(pieces, shape.rows, world);
  const bool gathers = world.rank() == 0;
  std::vector<double> part_values;
  for (Count k = whole.z.begin; k < whole.z.end; k += shape.levels) {
    for (const auto& [j, holders] : bands) {
      const Box slab = overlap(whole, {whole.x, {j, j + shape.rows}, {k, k + shape.levels}});
      std::vector<double> values(static_cast<std::size_t>(gathers ? slab.size() : 0), background);
      for (const Holder& holder : holders) {
        const Box part = overlap(holder.box, slab);
        if (holder.rank == 0 && part == slab) {
          read(holder.piece, part, values);
          break;
        }
        part_values.resize(static_cast<std::size_t>(part.size()));
        if (holder.rank == world.rank()) {
          read(holder.piece, part, part_values);
        } else {
          world.receive(part_values, holder.rank);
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
}

}  // namespace ocean
