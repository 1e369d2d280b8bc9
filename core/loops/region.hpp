#pragma once

#include <type_traits>

#include "core/box.hpp"
#include "core/inline.hpp"

namespace ocean {

/// A block's own columns with a margin on each side. A loop may leave out the block's own cells, and the margin's
/// corners.
template <int West, int East, int South, int North, bool HasCells = true, bool HasCorners = true>
struct Region {
  static constexpr int west = West;
  static constexpr int east = East;
  static constexpr int south = South;
  static constexpr int north = North;
  static constexpr bool rim_only = !HasCells;
  static constexpr bool needs_corners = HasCorners;
};

template <int Low, int High = Low>
using Around = Region<Low, High, Low, High>;

using Cells = Around<0>;

/// The low face of each cell along A, and the faces that close the block.
template <Axis A>
using Faces = Region<0, A == X ? 1 : 0, 0, A == Y ? 1 : 0>;

template <class R>
using Rim = Region<R::west, R::east, R::south, R::north, false, R::needs_corners>;

template <class R>
using WithoutCorners = Region<R::west, R::east, R::south, R::north, !R::rim_only, false>;

/// A launch that has too few columns to fill the device cuts their levels into pieces, each for a block of its own.
struct Piece {
  int number = 0;  ///< from the bottom
  int count = 1;

  /// The piece's share of `levels` levels is [begin, end).
  [[nodiscard]] OCEAN_INLINE int begin(int levels) const { return levels * number / count; }
  [[nodiscard]] OCEAN_INLINE int end(int levels) const { return levels * (number + 1) / count; }
};

/// A block of columns on a GPU: a thread for each, and perhaps spare ones for the margins; and the blocks that should
/// share a multiprocessor, which sets the limit on registers. Planes whose margins are within `Margin` get one pitch,
/// which saves registers, since a site then has the same offset in all of them.
template <int Width, int Height, int Threads, int Resident, int Margin = 0>
struct GpuShape {
  static constexpr int width = Width;
  static constexpr int height = Height;
  static constexpr int margin = Margin;
  static constexpr int threads = Threads;
  static constexpr int resident = Resident;
};

/// The largest block on a CPU: rows long enough to stream, and few enough to stay in the caches.
template <int Width, int Height>
struct CpuShape {
  static constexpr int width = Width;
  static constexpr int height = Height;
};

}  // namespace ocean
