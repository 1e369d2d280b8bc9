#pragma once

#include <algorithm>

#include "core/box.hpp"
#include "core/inline.hpp"

namespace ocean {

/// A half-open rectangle of columns, in a tile's own indices.
struct Extent {
  int i_begin = 0;
  int i_end = 0;
  int j_begin = 0;
  int j_end = 0;

  [[nodiscard]] OCEAN_INLINE int width() const { return i_end - i_begin; }
  [[nodiscard]] OCEAN_INLINE int height() const { return j_end - j_begin; }
  [[nodiscard]] OCEAN_INLINE bool contains(int i, int j) const {
    return i_begin <= i && i < i_end && j_begin <= j && j < j_end;
  }
  [[nodiscard]] OCEAN_INLINE Extent grown(int low, int high) const {
    return {i_begin - low, i_end + high, j_begin - low, j_end + high};
  }
  [[nodiscard]] OCEAN_INLINE Extent grown(int margin) const { return grown(margin, margin); }
};

inline Extent overlap(const Extent& a, const Extent& b) {
  return {std::max(a.i_begin, b.i_begin), std::min(a.i_end, b.i_end), std::max(a.j_begin, b.j_begin),
          std::min(a.j_end, b.j_end)};
}

/// A tile's 3-D fields share one layout and its 2-D fields another, so a kernel finds a node in all of them at once.
struct Strides {
  int row = 0;
  int level = 0;
  int surface_row = 0;
  int surface_plane = 0;  ///< between the planes of a stack of 2-D fields
  Range volume_offsets;   ///< that lie in the memory of a 3-D field, for the checks of debug builds
  Range surface_offsets;  ///< likewise, of a 2-D field
};

}  // namespace ocean
