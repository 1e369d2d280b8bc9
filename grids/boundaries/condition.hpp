#pragma once

#include <array>

#include "core/box.hpp"
#include "core/fields/view.hpp"

namespace ocean {

enum class Side { west, east, south, north, bottom, top };
inline constexpr std::size_t side_count = 6;
inline constexpr std::array walls{Side::west, Side::east, Side::south, Side::north};

constexpr Axis normal_of(Side side) { return static_cast<Axis>(static_cast<int>(side) / 2); }
constexpr bool is_high(Side side) { return static_cast<int>(side) % 2 == 1; }

enum class ConditionKind { flux, value, gradient };

/// A condition on one side of a tile's field. A flux is positive along the axis.
template <class Real>
struct Condition {
  ConditionKind kind = ConditionKind::flux;
  /// Null means no flux. On the top or bottom it is a 2-D field; on a wall its memory is ordered by `wall_index`.
  View2D<const Real> values;

  [[nodiscard]] OCEAN_INLINE bool has_flux() const { return kind == ConditionKind::flux && values; }
  /// Null unless it is a flux.
  [[nodiscard]] View2D<const Real> flux() const { return has_flux() ? values : View2D<const Real>(); }
  [[nodiscard]] OCEAN_INLINE bool sets_ghost() const { return kind != ConditionKind::flux; }

  /// Of a value or gradient condition: the ghost that lies `distance` [m] along the axis from `inside`.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V ghost(V inside, V given, V distance) const {
    return kind == ConditionKind::value ? given + given - inside : inside + given * distance;
  }
};

/// A wall's values are level by level, each running along the tile and its halo.
constexpr int wall_index(int along, int k, int tile_length, int halo) {
  return k * (tile_length + 2 * halo) + along + halo;
}

}  // namespace ocean
