#pragma once

// Metrics for a kernel that asks for dozens a cell, and so is worth compiling for each kind of grid.

#include "grids/tile/metrics.hpp"

namespace ocean {

enum class GridKind {
  fixed_rows,      ///< latitude-longitude, with fixed levels
  stretched_rows,  ///< latitude-longitude, with z-star
  fixed_columns,   ///< tripolar, with fixed levels
  any_stack,       ///< whatever is not `fixed_rows`
};

constexpr bool has_row_metrics(GridKind kind) {
  return kind == GridKind::fixed_rows || kind == GridKind::stretched_rows;
}

/// The metrics of a block's rows, in its shared memory. On a GPU, even a load that hits the cache waits behind those
/// that do not.
template <class Block, int Margin>
class RowMetrics {
  using Real = typename Block::Real;

 public:
  /// A barrier must follow.
  OCEAN_INLINE void fill(const Block& block, const Geometry<Real>& geometry) {
    const Real* rows = geometry.row_metrics + (block.first_row() - Margin) * row_metric_count;
    block.together(count, [&](int n) { values_[n] = rows[n]; });
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    const Real* row = values_ + sealed(p.y * row_metric_count);
    return splat<V>(row[(p.dy + Margin) * row_metric_count + row_metric_index(metric, node)]);
  }

 private:
  static constexpr int count = (Block::height + 2 * Margin) * row_metric_count;
  Real values_[count];
};

/// A table for Metrics, like StoredMetrics, that knows its grid's kind.
template <class Real, GridKind Kind, class Rows>
class BlockMetrics {
 public:
  OCEAN_INLINE BlockMetrics(const Geometry<Real>& geometry, const Rows& rows) : stored_(geometry), rows_(rows) {}

  static OCEAN_INLINE bool has_rows() { return has_row_metrics(Kind); }
  static OCEAN_INLINE bool may_stretch() { return Kind == GridKind::stretched_rows || Kind == GridKind::any_stack; }
  [[nodiscard]] OCEAN_INLINE bool levels_move() const {
    return Kind == GridKind::any_stack ? stored_.levels_move() : may_stretch();
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    return has_rows() && !follows_surface(metric) ? rows_.get(metric, node, p) : stored_.from_stack(metric, node, p);
  }

 private:
  StoredMetrics<Real> stored_;
  const Rows& rows_;
};

}  // namespace ocean
