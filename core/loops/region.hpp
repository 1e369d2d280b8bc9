#pragma once

#include <type_traits>

#include "core/box.hpp"

namespace ocean {

/// A block's own columns with a margin on each side, or that margin alone.
template <int West, int East, int South, int North, bool RimOnly = false>
struct Region {
  static constexpr int west = West;
  static constexpr int east = East;
  static constexpr int south = South;
  static constexpr int north = North;
  static constexpr bool rim_only = RimOnly;
};

template <int Low, int High = Low>
using Around = Region<Low, High, Low, High>;

using Cells = Around<0>;

/// The low face of each cell along A, and the faces that close the block.
template <Axis A>
using Faces = Region<0, A == X ? 1 : 0, 0, A == Y ? 1 : 0>;

template <class R>
using Rim = Region<R::west, R::east, R::south, R::north, true>;

/// A block of columns on a GPU: a thread for each, spare threads for the margins, and the blocks that should share a
/// multiprocessor, which sets the limit on registers.
template <int Width, int Height, int Threads = Width* Height, int Resident = 2>
struct GpuShape {
  static constexpr int width = Width;
  static constexpr int height = Height;
  static constexpr int threads = Threads;
  static constexpr int resident = Resident;
};

/// The largest block on a CPU: rows long enough to stream, and few enough to stay in the L2 cache.
template <int Width, int Height>
struct CpuShape {
  static constexpr int width = Width;
  static constexpr int height = Height;
};

}  // namespace ocean
