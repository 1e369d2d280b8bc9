#pragma once

// Passes up and down the wet part of columns that share nothing.

#include "core/loops/block.hpp"
#include "grids/tile/land.hpp"

namespace ocean {

enum class Direction { up, down };

/// The levels of a block that a sweep visits.
struct Reach {
  Node node;
  int first;  ///< the lowest level on which the block has an open node
  int nz;
  int under_floor = 0;  ///< how many levels below its floor a column starts, or ends
};

template <class V>
OCEAN_INLINE Point<V> level_above(const Point<V>& p, int nz) {
  return p.on_level(min(p.k + 1, nz - 1));
}

template <class V>
OCEAN_INLINE Point<V> level_below(const Point<V>& p) {
  return p.on_level(max(p.k - 1, 0));
}

/// Calls `use(p, load(p))` level by level, wherever some lane is within reach. A GPU calls `load` for a level `Ahead`
/// levels early, so `load` must only load, and nothing that those calls of `use` write.
template <Direction D, int Ahead, class Block, class Real, class Load, class Use>
OCEAN_INLINE void sweep(const Block& block, const Land<Real>& land, const Reach& reach, const Load& load,
                        const Use& use) {
  using Site = typename Block::Site;
  const int lowest = reach.first - reach.under_floor;
  const int count = reach.nz - lowest;
  const auto level = [&](int n) OCEAN_LAMBDA { return D == Direction::up ? lowest + n : reach.nz - 1 - n; };

  if constexpr (is_simd<typename Block::Value>) {
    for (int n = 0; n < count; ++n) {
      block.for_each(Cells{}, level(n), [&](const Site& p) OCEAN_LAMBDA {
        if (any(land.open(reach.node, shifted<Z>(p, reach.under_floor)))) use(p, load(p));
      });
    }
  } else {
    block.for_each(Cells{}, 0, [&](const Site& column) OCEAN_LAMBDA {
      const int floor = land.first_level(FirstLevel::open, reach.node, column);
      if (column.lanes <= 0 || floor >= reach.nz) return;
      const auto visits = [&](int n)
                              OCEAN_LAMBDA { return floor - reach.under_floor <= level(n) && level(n) < reach.nz; };
      decltype(load(column)) ahead[Ahead] = {};
      for (int turn = -Ahead; turn < count; turn += Ahead) {
        OCEAN_UNROLL
        for (int slot = 0; slot < Ahead; ++slot) {
          const int n = turn + slot;
          const auto here = ahead[slot];
          if (visits(n + Ahead)) ahead[slot] = load(column.on_level(level(n + Ahead)));
          if (visits(n)) use(column.on_level(level(n)), here);
        }
      }
    });
  }
}

}  // namespace ocean
