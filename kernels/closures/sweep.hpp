#pragma once

// Passes up and down the wet part of columns that share nothing.

#include "core/loops/block.hpp"
#include "grids/tile/land.hpp"

namespace ocean {

template <class V>
OCEAN_INLINE Point<V> level_above(const Point<V>& p, int nz) {
  return p.on_level(min(p.k + 1, nz - 1));
}

template <class V>
OCEAN_INLINE Point<V> level_below(const Point<V>& p) {
  return p.on_level(max(p.k - 1, 0));
}

enum class Direction { up, down };

/// Made by every thread of a block, for the nodes of one kind.
template <class Block>
class Sweeps {
  using V = typename Block::Value;
  using Site = typename Block::Site;

  struct Nothing {
    OCEAN_INLINE void operator()(const Site& /*p*/) const {}
  };

 public:
  OCEAN_INLINE Sweeps(const Block& block, const Geometry<typename Block::Real>& geometry, Node node)
      : block_(block), nz_(geometry.nz), first_(lowest_level(block, geometry, FirstLevel::open, node)) {
    block.for_each(Cells{}, 0, [&](const Site& p) {
      floors_[p] = Land<typename Block::Real>(geometry).first_level(FirstLevel::open, node, p);
    });
  }

  [[nodiscard]] OCEAN_INLINE bool is_dry() const { return first_ == nz_; }
  [[nodiscard]] OCEAN_INLINE Mask<V> wet(const Site& p) { return floors_[p] <= p.k; }

  /// Calls `use(p, load(p))` and then `finish(p)` on each level where some lane is wet, and on `Under` levels below.
  ///
  /// A GPU calls `load` for a level `Ahead` levels early, just after a `use`. So `load` must only load, and nothing
  /// that the levels in between write. The other two should load nothing: even a hit in the cache would wait its turn.
  template <Direction D, int Ahead, int Under = 0, class Load, class Use, class Finish = Nothing>
  OCEAN_INLINE void run(const Load& load, const Use& use, const Finish& finish = {}) {
    const int lowest = first_ - Under;
    const int count = nz_ - lowest;
    const auto level = [&](int n) { return D == Direction::up ? lowest + n : nz_ - 1 - n; };

    if constexpr (is_simd<V>) {
      for (int n = 0; n < count; ++n) {
        block_.for_each(Cells{}, level(n), [&](const Site& p) {
          if (!any(floors_[p] <= p.k + Under)) return;
          use(p, load(p));
          finish(p);
        });
      }
    } else {
      block_.for_each(Cells{}, 0, [&](const Site& column) {
        const int floor = floors_[column];
        if (column.lanes <= 0 || floor >= nz_) return;
        const auto visits = [&](int n) { return floor - Under <= level(n) && level(n) < nz_; };
        decltype(load(column)) ahead[Ahead] = {};
        for (int turn = -Ahead; turn < count; turn += Ahead) {
          OCEAN_UNROLL
          for (int slot = 0; slot < Ahead; ++slot) {
            const int n = turn + slot;
            if (visits(n)) use(column.on_level(level(n)), ahead[slot]);
            if (visits(n + Ahead)) ahead[slot] = load(column.on_level(level(n + Ahead)));
            if (visits(n)) finish(column.on_level(level(n)));
          }
        }
      });
    }
  }

 private:
  const Block& block_;
  int nz_;
  int first_;
  PerSite<Block, Cells, Whole<V>> floors_;
};

}  // namespace ocean
