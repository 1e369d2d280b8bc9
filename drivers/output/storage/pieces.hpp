#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "grids/partition.hpp"

namespace ocean {

/// The part of a region that one tile holds.
struct Piece {
  Box box;          ///< in the region's indices
  Count shift = 0;  ///< added to those gives the grid's x indices
  int rank = 0;
  std::size_t tile = 0;  ///< among that rank's

  /// Where a part begins among the piece's values.
  [[nodiscard]] std::size_t start_of(const Box& part) const {
    return static_cast<std::size_t>(box.offset(part.x.begin, part.y.begin, part.z.begin));
  }

  [[nodiscard]] Box on_grid(Box part) const {
    part.x = {part.x.begin + shift, part.x.end + shift};
    return part;
  }
};

/// A box of nodes and the tiles that hold it. Its x range may run past a periodic seam.
struct Pieces {
  Pieces(const Grid& grid, const Partition& partition, Location at, const Box& region);

  Box whole;
  std::vector<Piece> held;
  std::vector<Box> dropped;  ///< the rest, which is in tiles without water
};

/// Cuts a box into runs of whole rows or whole levels, in order, of at most a million values if a row is that short.
std::vector<Box> slabs_of(const Box& box);

/// Fills the values of a part of `held[piece]`, which is on this rank. The part is a run of that piece's values.
using PieceReader = std::function<void(std::size_t piece, const Box& part, std::span<double> values)>;

/// Collective. Rank 0 is handed the slabs of the whole, one at a time, with `background` where no tile has a value.
void gather_slabs(const Pieces& pieces, const PieceReader& read, double background, const Communicator& world,
                  const std::function<void(const Box& slab, std::vector<double> values)>& take);

}  // namespace ocean
