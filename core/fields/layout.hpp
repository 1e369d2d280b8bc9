#pragma once

#include "core/box.hpp"
#include "core/inline.hpp"

namespace ocean {

/// How one tile's nodes lie in memory: i in [-halo, nx + halo), j likewise, k in [0, nz), with i fastest.
/// Every staggering has the same layout, so the faces that close a tile lie in its halo.
struct Layout {
  /// Rows start on a multiple of this many values, and a SIMD load may overrun the array by as many.
  static constexpr int row_alignment = 16;
  /// A block that overhangs the last row reads this far beyond it.
  static constexpr int spare_rows = 32;

  int nx = 0;
  int ny = 0;
  int nz = 0;
  int halo = 0;
  int pitch = 0;  ///< values from one row to the next
  int plane = 0;  ///< values from one level to the next

  static constexpr Count aligned(Count values) { return (values + row_alignment - 1) / row_alignment * row_alignment; }

  /// Values to allocate. It must fit in an `int` before `of` is called.
  static constexpr Count values_needed(Count nx, Count ny, Count nz, Count halo) {
    return aligned(nx + 2 * halo) * ((ny + 2 * halo) * nz + spare_rows) + aligned(halo) + 6 * Count{row_alignment};
  }

  static constexpr Layout of(int nx, int ny, int nz, int halo) {
    const auto pitch = static_cast<int>(aligned(nx + 2 * halo));
    return {nx, ny, nz, halo, pitch, pitch * (ny + 2 * halo)};
  }

  [[nodiscard]] constexpr Count size() const { return values_needed(nx, ny, nz, halo); }
  /// Where node (0, 0, 0) lies in the allocation.
  [[nodiscard]] constexpr int origin() const { return halo * pitch + static_cast<int>(aligned(halo)) + row_alignment; }
  /// The offsets from that node that lie in the allocation.
  [[nodiscard]] constexpr Range offsets() const { return {-origin(), size() - origin()}; }
  /// Offset from node (0, 0, 0).
  [[nodiscard]] OCEAN_INLINE int index(int i, int j, int k = 0) const { return k * plane + j * pitch + i; }
};

}  // namespace ocean
