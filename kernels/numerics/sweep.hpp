#pragma once

// Passes up and down the wet part of columns that share nothing.

#include "core/loops/block.hpp"
#include "grids/masks/land.hpp"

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

  struct AsLoaded {
    template <class Loaded>
    OCEAN_INLINE Loaded operator()(const Site& /*p*/, const Loaded& loaded) const {
      return loaded;
    }
  };

 public:
  OCEAN_INLINE Sweeps(const Block& block, const Geometry<typename Block::Real>& geometry, Node node)
      : Sweeps(block, geometry, node, {0, geometry.nz}) {}

  /// Over some levels only.
  OCEAN_INLINE Sweeps(const Block& block, const Geometry<typename Block::Real>& geometry, Node node, LevelRange levels)
      : block_(block),
        end_(levels.end),
        first_(max(lowest_level(block, geometry, FirstLevel::wet, node), levels.begin)) {
    block.for_each(Cells{}, 0, [&](const Site& p) {
      floors_[p] = max(Land<typename Block::Real>(geometry).first_level(FirstLevel::wet, node, p), levels.begin);
    });
  }

  [[nodiscard]] OCEAN_INLINE bool is_dry() const { return first_ >= end_; }
  [[nodiscard]] OCEAN_INLINE Mask<V> wet(const Site& p) { return floors_[p] <= p.k; }

  /// Calls `use(p, digest(p, load(p)))` on each level where some lane is wet, and on `Under` levels below.
  ///
  /// A GPU thread that waits for one load waits for all. So it takes `Batch` levels at a time: it digests them, asks
  /// for the next batch, and uses them meanwhile. `load` must only load, and nothing that the levels in between write.
  /// The other two should load nothing.
  template <Direction D, int Batch, int Under = 0, class Load, class Use, class Digest = AsLoaded>
  OCEAN_INLINE void run(const Load& load, const Use& use, const Digest& digest = {}) {
    const int lowest = first_ - Under;
    const int count = end_ - lowest;
    const auto level = [&](int n) { return D == Direction::up ? lowest + n : end_ - 1 - n; };

    if constexpr (is_simd<V>) {
      for (int n = 0; n < count; ++n) {
        block_.for_each(Cells{}, level(n), [&](const Site& p) {
          if (any(floors_[p] <= p.k + Under)) use(p, digest(p, load(p)));
        });
      }
    } else {
      block_.for_each(Cells{}, 0, [&](const Site& column) {
        const int floor = floors_[column];
        if (column.lanes <= 0 || floor >= end_) return;
        const auto for_batch = [&](int first, const auto& body) {
          // Without branches between them, the levels of a deep batch overlap their arithmetic.
          if (Batch >= 8 && floor - Under <= min(level(first), level(first + Batch - 1)) &&
              max(level(first), level(first + Batch - 1)) < end_) {
            OCEAN_UNROLL
            for (int slot = 0; slot < Batch; ++slot) body(column.on_level(level(first + slot)), slot);
            return;
          }
          OCEAN_UNROLL
          for (int slot = 0; slot < Batch; ++slot) {
            const int k = level(first + slot);
            if (floor - Under <= k && k < end_) body(column.on_level(k), slot);
          }
        };
        decltype(load(column)) loaded[Batch] = {};
        for (int first = -Batch; first < count; first += Batch) {
          decltype(digest(column, loaded[0])) digested[Batch] = {};
          if constexpr (std::is_same_v<Digest, AsLoaded>) {
            OCEAN_UNROLL
            for (int slot = 0; slot < Batch; ++slot) digested[slot] = loaded[slot];
          } else {
            for_batch(first, [&](const Site& p, int slot) { digested[slot] = digest(p, loaded[slot]); });
          }
          for_batch(first + Batch, [&](const Site& p, int slot) { loaded[slot] = load(p); });
          for_batch(first, [&](const Site& p, int slot) { use(p, digested[slot]); });
        }
      });
    }
  }

 private:
  const Block& block_;
  int end_;
  int first_;
  PerSite<Block, Cells, Integers<V>> floors_;
};

}  // namespace ocean
