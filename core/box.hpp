#pragma once

#include <algorithm>
#include <cstdint>

namespace ocean {

/// A global index or count. `int` is for offsets within one tile.
using Count = std::int64_t;

enum Axis { X, Y, Z };

/// Half-open range of zero-based indices.
struct Range {
  Count begin = 0;
  Count end = 0;

  [[nodiscard]] constexpr Count size() const { return std::max<Count>(end - begin, 0); }
  [[nodiscard]] constexpr bool contains(Count index) const { return begin <= index && index < end; }
  constexpr bool operator==(const Range&) const = default;
};

constexpr Range overlap(Range a, Range b) { return {std::max(a.begin, b.begin), std::min(a.end, b.end)}; }

/// A block of nodes. Values on a box are ordered (z, y, x), x fastest, and z counts upward from the deepest level.
struct Box {
  Range x;
  Range y;
  Range z{0, 1};

  [[nodiscard]] constexpr Count size() const { return x.size() * y.size() * z.size(); }
  [[nodiscard]] constexpr bool empty() const { return size() == 0; }
  [[nodiscard]] constexpr Count offset(Count i, Count j, Count k) const {
    return ((k - z.begin) * y.size() + (j - y.begin)) * x.size() + (i - x.begin);
  }
  constexpr bool operator==(const Box&) const = default;
};

constexpr Box overlap(const Box& a, const Box& b) { return {overlap(a.x, b.x), overlap(a.y, b.y), overlap(a.z, b.z)}; }

/// Where a field sits on the C grid. Face n is the low side of cell n.
struct Location {
  bool x_face = false;
  bool y_face = false;
  bool z_face = false;

  constexpr bool operator==(const Location&) const = default;
};

inline constexpr Location ccc{};
inline constexpr Location fcc{.x_face = true};
inline constexpr Location cfc{.y_face = true};
inline constexpr Location ccf{.z_face = true};
inline constexpr Location ffc{.x_face = true, .y_face = true};

}  // namespace ocean
