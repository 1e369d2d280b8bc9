#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "grids/partition.hpp"

namespace ocean {

/// The part of a region that one tile holds.
struct Piece {
  Box box;               ///< in the region's indices
  Count shift = 0;       ///< added to those gives the grid's x indices
  std::size_t tile = 0;  ///< among this rank's

  /// Where a part begins among the piece's values.
  [[nodiscard]] std::size_t start_of(const Box& part) const {
    return static_cast<std::size_t>(box.offset(part.x.begin, part.y.begin, part.z.begin));
  }

  [[nodiscard]] Box on_grid(Box part) const {
    part.x = {part.x.begin + shift, part.x.end + shift};
    return part;
  }
};

/// A box of nodes, whose x range may run past a periodic seam, and this rank's share of it. The shares of all ranks
/// cover it once, and each piece has all its levels.
struct Pieces {
  Box whole;
  std::vector<Piece> held;
  std::vector<Box> dropped;  ///< in tiles without water, which no rank holds

  [[nodiscard]] std::vector<Box> held_boxes() const;
};

/// As the model's tiles hold a region.
Pieces pieces_on_tiles(const Grid& grid, const Partition& partition, Location at, const Box& region,
                       const Communicator& world);
/// A band of rows for each rank, for values that any rank can compute.
Pieces pieces_in_bands(const Box& region, const Communicator& world);

/// Cuts a box into runs of whole rows or whole levels, in order, of at most a million values if a row is that short.
std::vector<Box> slabs_of(const Box& box);

/// Fills the values of a part of `held[piece]`. The part is a run of that piece's values.
using PieceReader = std::function<void(std::size_t piece, const Box& part, std::span<double> values)>;

/// Copies the values of a part into those of a box that contains it.
void paste(const Box& part, std::span<const double> from, const Box& box, std::span<double> to);

/// Collective. The boxes that each rank holds.
std::vector<std::vector<Box>> boxes_by_rank(const Pieces& pieces, const Communicator& world);

/// Collective. Rank 0 is handed the slabs of the whole, one at a time, with `background` where no tile has a value.
void gather_slabs(const Pieces& pieces, const PieceReader& read, double background, const Communicator& world,
                  const std::function<void(const Box& slab, std::vector<double> values)>& take);

}  // namespace ocean
