#pragma once

#include <cassert>

#include "core/box.hpp"
#include "core/extent.hpp"
#include "core/loops/lanes.hpp"

namespace ocean {

/// The other horizontal axis.
constexpr Axis across(Axis axis) { return axis == X ? Y : X; }

/// Where a kernel is: one node on a GPU, a run of them along x on a CPU. V is the type of the values there.
template <class V>
struct Point {
  using Value = V;
  using Real = Scalar<V>;

  int i, j, k;
  int x, y;    ///< of the site, from the corner of the block
  int dx, dy;  ///< from the site
  int slot;    ///< among the block's per-site values
  int lanes;   ///< how many lanes lie inside the loop's extent, and so may be stored
  int node;    ///< offset in a 3-D field
  int column;  ///< offset in a 2-D field
  Strides strides;
  const char* scratch = nullptr;  ///< on a GPU, where the block's planes begin

  static OCEAN_INLINE Point at(const Strides& s, int i, int j, int k) {
    return {i,
            j,
            k,
            0,
            0,
            0,
            0,
            0,
            lane_count<V>,
            k * s.level + register_barrier(j * s.row + i),
            register_barrier(j * s.surface_row + i),
            s};
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Point moved(int steps) const {
    Point p = *this;
    if constexpr (A == X) {
      p.i += steps, p.dx += steps, p.node += steps, p.column += steps;
    } else if constexpr (A == Y) {
      p.j += steps, p.dy += steps, p.node += steps * strides.row, p.column += steps * strides.surface_row;
    } else {
      p.k += steps, p.node += steps * strides.level;
    }
    return p;
  }

  [[nodiscard]] OCEAN_INLINE Point on_level(int level) const { return moved<Z>(level - k); }

  /// The same place, at which nothing is stored.
  [[nodiscard]] OCEAN_INLINE Point unstored() const {
    Point p = *this;
    p.lanes = 0;
    return p;
  }

  // Views read and write through these.

  template <int Rank>
  [[nodiscard]] OCEAN_INLINE V read_constant(const Real* origin) const {
    return load_constant<V>(origin + offset<Rank>(lane_count<V>));
  }

  template <int Rank>
  [[nodiscard]] OCEAN_INLINE V read(const Real* origin) const {
    return load<V>(origin + offset<Rank>(lane_count<V>));
  }

  template <int Rank>
  OCEAN_INLINE void write(Real* origin, V value) const {
    store(origin + offset<Rank>(min(lanes, lane_count<V>)), value, lanes);
  }

  /// From node (0, 0, 0) to the first of `count` values.
  template <int Rank>
  [[nodiscard]] OCEAN_INLINE int offset([[maybe_unused]] int count) const {
    const int first = Rank == 3 ? node : column;
    [[maybe_unused]] const Range memory = Rank == 3 ? strides.volume_offsets : strides.surface_offsets;
    assert(count <= 0 || (memory.begin <= first && first + count <= memory.end));
    return first;
  }
};

template <Axis A, class V>
OCEAN_INLINE Point<V> next(const Point<V>& p) {
  return p.template moved<A>(1);
}

template <Axis A, class V>
OCEAN_INLINE Point<V> previous(const Point<V>& p) {
  return p.template moved<A>(-1);
}

template <Axis A, class V>
OCEAN_INLINE Point<V> shifted(const Point<V>& p, int steps) {
  return p.template moved<A>(steps);
}

/// Calls `body(axis)` for X and then Y, with `axis.value` a constant.
template <class Body>
OCEAN_INLINE void for_both_axes(const Body& body) {
  body(std::integral_constant<Axis, X>{});
  body(std::integral_constant<Axis, Y>{});
}

}  // namespace ocean
