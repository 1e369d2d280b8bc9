#pragma once

// The masks of the advection kernels. Those ask too many questions to load each answer from a table, as Land does.
// On its lower levels a block may be Coastal, and one word a cell has the answers. Above those it is Offshore: no
// stencil reaches land or a wall sideways, the answers are constants, and the masks compile away. In Midwater, none
// reaches the floor or the surface either.

#include "grids/masks/bottom_index.hpp"

namespace ocean {

/// Fetching a word and asking it are apart, so that a kernel can fetch early.
template <class V>
struct Coastal {
  static constexpr bool has_masks = true;
  const int* mask_bits;
  int lag;

  [[nodiscard]] OCEAN_INLINE Integers<V> fetch(const Point<V>& p) const {
    return load_integers<V>(mask_bits + (p.node - p.k * lag));
  }
  [[nodiscard]] static OCEAN_INLINE MaskBits<V> bits(Integers<V> fetched) { return {fetched}; }
  [[nodiscard]] static OCEAN_INLINE BottomIndex<V> bottom(const BottomIndex<V>& loaded) { return loaded; }

  template <class Body>
  OCEAN_INLINE void on_level(int /*k*/, const Body& body) const {
    body(*this);
  }
};

template <class V>
struct Midwater {
  static constexpr bool has_masks = false;

  [[nodiscard]] static OCEAN_INLINE Integers<V> fetch(const Point<V>& /*p*/) { return Integers<V>{}; }
  [[nodiscard]] static OCEAN_INLINE AllWet bits(Integers<V> /*fetched*/) { return {}; }
  [[nodiscard]] static OCEAN_INLINE FarFromBottom bottom(const BottomIndex<V>& /*loaded*/) { return {}; }
};

template <class V>
struct Offshore : Midwater<V> {
  int midwater_begin, midwater_end;  ///< levels

  [[nodiscard]] static OCEAN_INLINE AboveBottom<V> bottom(const BottomIndex<V>& loaded) { return {loaded}; }

  /// Calls `body` with the simplest policy that holds on level k.
  template <class Body>
  OCEAN_INLINE void on_level(int k, const Body& body) const {
    if (midwater_begin <= k && k < midwater_end) [[likely]] {
      body(Midwater<V>{});
    } else {
      body(*this);
    }
  }
};

/// Calls `march(block, policy, begin, end)` for the two runs that these levels fall into, for stencils of this
/// vertical half-width. A run should load afresh all that it can: then the Coastal one, which needs more registers than
/// a GPU thread has, cannot push the Offshore one's values out to memory.
template <bool IsUsual, class Block, class Real, class March>
OCEAN_INLINE void march_levels(const Block& block, const Geometry<Real>& geometry, LevelRange levels, int half_width,
                               const March& march) {
  using V = typename Block::Value;
  // On a CPU the copy gains less, and is worth its time to compile only for the usual schemes.
  constexpr bool goes_offshore = Block::favours_straight_code || IsUsual;
  const int nz = geometry.nz;
  int coast_ends = nz;
  if constexpr (goes_offshore) {
    coast_ends = block.largest(0, [&](const Point<V>& p) {
      return min(Land<Real>(geometry).first_level(FirstLevel::surroundings, all_wet_nearby, p), nz);
    });
  }
  const int offshore_begins = min(max(coast_ends, levels.begin), levels.end);
  if (levels.begin < offshore_begins)
    march(block.unhoisted(), Coastal<V>{geometry.mask_bits, geometry.mask_lag}, levels.begin, offshore_begins);
  if constexpr (goes_offshore) {
    if (offshore_begins < levels.end)
      march(block.unhoisted(), Offshore<V>{{}, coast_ends + max(half_width - 1, 1), nz - half_width}, offshore_begins,
            levels.end);
  }
}

}  // namespace ocean
