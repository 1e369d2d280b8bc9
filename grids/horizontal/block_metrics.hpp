#pragma once

// Metrics for a kernel that asks for dozens a cell, and so is worth compiling for each kind of grid.

#include <algorithm>
#include <array>

#include "core/loops/block.hpp"
#include "core/loops/unrolled.hpp"
#include "grids/horizontal/metrics.hpp"

namespace ocean {

enum class GridKind {
  fixed_rows,      ///< latitude-longitude, with fixed levels
  z_star_rows,     ///< latitude-longitude, with z-star
  fixed_columns,   ///< tripolar, with fixed levels
  z_star_columns,  ///< tripolar, with z-star
  any_stack,       ///< whatever is not `fixed_rows`
};

constexpr bool has_row_metrics(GridKind kind) { return kind == GridKind::fixed_rows || kind == GridKind::z_star_rows; }

constexpr bool has_sigma(GridKind kind) { return kind != GridKind::fixed_rows && kind != GridKind::fixed_columns; }

/// Calls `use` with the geometry's kind as a constant. Unless `EveryKind`, it knows only the first and the last.
template <bool EveryKind, class Real, class Use>
void with_grid_kind(const Geometry<Real>& geometry, const Use& use) {
  if (geometry.metrics == nullptr) return use(std::integral_constant<GridKind, GridKind::fixed_rows>{});
  if constexpr (EveryKind) {
    if (geometry.row_metrics != nullptr) return use(std::integral_constant<GridKind, GridKind::z_star_rows>{});
    if (!geometry.surface) return use(std::integral_constant<GridKind, GridKind::fixed_columns>{});
  }
  use(std::integral_constant < GridKind, EveryKind ? GridKind::z_star_columns : GridKind::any_stack > {});
}

/// Metrics in a block's shared memory, for stencils that reach `Halo` far: on a GPU, even a load that hits the cache
/// waits behind those that do not. It has the rows, and as many 2-D metrics as fit beside `OtherBytes`.
template <class Block, GridKind Kind, int Halo, std::size_t OtherBytes>
class SharedMetrics {
  using Real = typename Block::Real;
  using V = typename Block::Value;
  using MetricPlane = Plane<Block, Around<Halo>>;

  struct Entry {
    Metric metric;
    Node node;
  };

  /// By how often momentum asks for them: three that follow the surface, and then those that do not.
  static constexpr Entry entry(int plane) {
    constexpr Entry entries[] = {{Metric::area_per_dz, fc}, {Metric::area_per_dz, cf}, {Metric::area_sigma_rate, cc},
                                 {Metric::dy, fc},          {Metric::dx, cf},          {Metric::dx, fc},
                                 {Metric::dy, cf},          {Metric::inverse_area, ff}};
    return entries[plane + (has_sigma(Kind) ? 0 : 3)];
  }

  static constexpr int row_margin = Halo + 1;
  static constexpr int row_values = has_row_metrics(Kind) ? (Block::height + 2 * row_margin) * row_metric_count : 1;
  static constexpr int room = Block::scratch_bytes - static_cast<int>(OtherBytes + row_values * sizeof(Real));
  static constexpr int wanted = (has_sigma(Kind) ? 3 : 0) + (has_row_metrics(Kind) ? 0 : 5);
  static constexpr int plane_count = std::clamp(room / int{sizeof(MetricPlane)}, 0, wanted);

  /// -1 if there is none.
  static constexpr int plane_of(Metric metric, Node node) {
    int found = -1;
    for (int n = 0; n < plane_count; ++n) found = entry(n).metric == metric && entry(n).node == node ? n : found;
    return found;
  }

 public:
  static constexpr bool has(Metric metric, Node node) {
    return plane_of(metric, node) >= 0 || (has_row_metrics(Kind) && !follows_surface(metric));
  }

  /// A barrier must follow.
  OCEAN_INLINE void fill(const Block& block, const Geometry<Real>& geometry) {
    if constexpr (has_row_metrics(Kind)) {
      const Real* rows = geometry.row_metrics + (block.first_row() - row_margin) * row_metric_count;
      block.together(row_values, [&](int n) { rows_[n] = rows[n]; });
    }
    const StoredMetrics<Real> stored(geometry);
    unrolled<plane_count>([&](auto n) {
      constexpr Entry held = entry(decltype(n)::value);
      if (held.metric == Metric::area_sigma_rate && !stored.levels_move()) return;
      block.for_each(Around<Halo>{}, 0,
                     [&](const Point<V>& p) { planes_[n].set(p, stored.from_stack(held.metric, held.node, p)); });
    });
  }

  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    if constexpr (plane_count > 0) {
      if (plane_of(metric, node) >= 0) return planes_[plane_of(metric, node)](p);
    }
    const Real* row = rows_ + register_barrier(p.y * row_metric_count);
    return splat<V>(row[(p.dy + row_margin) * row_metric_count + row_metric_index(metric, node)]);
  }

 private:
  std::array<MetricPlane, plane_count> planes_;
  Real rows_[row_values];
};

/// A table for Metrics, like StoredMetrics, that knows its grid's kind.
template <class Real, GridKind Kind, class Shared>
class BlockMetrics {
 public:
  OCEAN_INLINE BlockMetrics(const Geometry<Real>& geometry, const Shared& shared)
      : stored_(geometry), shared_(shared) {}

  static OCEAN_INLINE bool has_rows() { return has_row_metrics(Kind); }
  static OCEAN_INLINE bool has_sigma() { return ocean::has_sigma(Kind); }
  [[nodiscard]] OCEAN_INLINE bool levels_move() const {
    return Kind == GridKind::any_stack ? stored_.levels_move() : has_sigma();
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    return Shared::has(metric, node) ? shared_.get(metric, node, p) : stored_.from_stack(metric, node, p);
  }

 private:
  StoredMetrics<Real> stored_;
  const Shared& shared_;
};

}  // namespace ocean
