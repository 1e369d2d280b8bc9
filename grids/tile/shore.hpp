#pragma once

// The masks of the advection kernels. Those ask too many questions to load each answer from a table, as Land does.
// On some levels a block is Coastal, and one word a cell has the answers. On the others it is Offshore: no stencil
// reaches land, a wall or the surface, the answers are constants, and the masks compile away.

#include "grids/tile/land.hpp"

namespace ocean {

/// What lies around a cell on its level.
template <class V>
struct Shore {
  Whole<V> bits;

  [[nodiscard]] OCEAN_INLINE Mask<V> has(int bit) const { return (bits & (1 << bit)) != 0; }

  /// As a function of the reach: whether a reconstruction along A, from data at this node, touches no dead node.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE auto fits(Node data) const {
    const int shift = reach_shift(data, A);
    return [field = bits & (7 << shift), shift](int reach) -> Mask<V> { return field >= (reach << shift); };
  }

  /// Either cell at the low A-face has land beside it. For Z, this cell has.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Mask<V> beside_land() const {
    if constexpr (A == Z) {
      return has(cell_beside_land);
    } else {
      return (bits & (7 << reach_shift(cc, A))) == 0;
    }
  }
};

struct AlwaysFits {
  OCEAN_INLINE std::true_type operator()(int /*reach*/) const { return {}; }
};

struct NoShore {
  [[nodiscard]] static OCEAN_INLINE bool has(int /*bit*/) { return true; }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE AlwaysFits fits(Node /*data*/) const {
    return {};
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE bool beside_land() const {
    return false;
  }
};

/// Where a column of nodes meets the floor.
template <class V>
struct Floor {
  Whole<V> first_open;
  Whole<V> first_alive;

  [[nodiscard]] OCEAN_INLINE Mask<V> open(int k) const { return first_open <= k; }
  [[nodiscard]] OCEAN_INLINE Mask<V> alive(int k) const { return first_alive <= k; }

  /// As `Shore::fits`, for the face above level k of nz.
  [[nodiscard]] OCEAN_INLINE auto fits(int k, int nz) const {
    return
        [first = first_alive, k, nz](int reach) -> Mask<V> { return first <= (k + reach < nz ? k + 1 - reach : -1); };
  }
};

/// Far from the floor, and from the surface too.
struct NoFloor {
  [[nodiscard]] static OCEAN_INLINE bool open(int /*k*/) { return true; }
  [[nodiscard]] static OCEAN_INLINE bool alive(int /*k*/) { return true; }
  [[nodiscard]] static OCEAN_INLINE AlwaysFits fits(int /*k*/, int /*nz*/) { return {}; }
};

template <class Real, class V>
OCEAN_INLINE Floor<V> floor_under(const Geometry<Real>& geometry, Node node, const Point<V>& p) {
  const Land<Real> land(geometry);
  // A ghost behind a wall may lie among a block's own columns. Nothing is written there, so it can pass for open.
  return {land.first_level(FirstLevel::stored, node, p), land.first_level(FirstLevel::alive, node, p)};
}

/// Fetching a word and asking it are apart, so that a kernel can fetch early.
template <class V>
struct Coastal {
  static constexpr bool has_masks = true;
  const int* shores;
  int lag;

  [[nodiscard]] OCEAN_INLINE Whole<V> fetch(const Point<V>& p) const {
    return load_whole<V>(shores + (p.node - p.k * lag));
  }
  [[nodiscard]] static OCEAN_INLINE Shore<V> shore(Whole<V> fetched) { return {fetched}; }
  [[nodiscard]] static OCEAN_INLINE Floor<V> floor(const Floor<V>& loaded) { return loaded; }
};

template <class V>
struct Offshore {
  static constexpr bool has_masks = false;

  [[nodiscard]] static OCEAN_INLINE Whole<V> fetch(const Point<V>& /*p*/) { return Whole<V>{}; }
  [[nodiscard]] static OCEAN_INLINE NoShore shore(Whole<V> /*fetched*/) { return {}; }
  [[nodiscard]] static OCEAN_INLINE NoFloor floor(const Floor<V>& /*loaded*/) { return {}; }
};

template <class V, class Real>
OCEAN_INLINE Coastal<V> coastal_waters(const Geometry<Real>& geometry) {
  return {geometry.shores, geometry.shore_lag};
}

/// Calls `climb(block, waters, begin, end)` for runs of levels from `first` to the top, for stencils of this vertical
/// reach. Each run should load what it keeps constant: then the Coastal ones, which need more registers than a GPU
/// thread has, cannot push the Offshore one's values out to memory.
template <bool IsUsual, class Block, class Real, class Climb>
OCEAN_INLINE void climb_levels(const Block& block, const Geometry<Real>& geometry, int first, int reach,
                               const Climb& climb) {
  using V = typename Block::Value;
  // On a CPU the copy gains less, and is worth its time to compile only for the usual schemes.
  constexpr bool goes_offshore = Block::favours_straight_code || IsUsual;
  int coast_ends = geometry.nz;
  if constexpr (goes_offshore) {
    const int all_wet = block.largest(0, [&](const Point<V>& p) {
      return Land<Real>(geometry).first_level(FirstLevel::surroundings, all_wet_nearby, p);
    });
    coast_ends = min(all_wet + max(reach - 1, 1), geometry.nz);
  }
  for (int k = first; k < geometry.nz; coast_ends = geometry.nz) {
    climb(block.anew(), coastal_waters<V>(geometry), k, coast_ends);
    k = coast_ends;
    if constexpr (goes_offshore) {
      if (k >= geometry.nz - reach) continue;
      climb(block.anew(), Offshore<V>{}, k, geometry.nz - reach);
      k = geometry.nz - reach;
    }
  }
}

}  // namespace ocean
