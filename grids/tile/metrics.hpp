#pragma once

#include "core/loops/point.hpp"
#include "grids/tile/geometry.hpp"

namespace ocean {

/// z-star's sigma, for a column of this depth at rest [m] under this surface height [m].
template <class V>
OCEAN_INLINE V stretch_of(V depth, V height) {
  return Scalar<V>(1) + zero_unless(depth > 0, height / depth);
}

/// How the metrics are stored. A kernel in which they cost little takes `either`, and is compiled only once.
/// With `by_row` they are read from a block's RowMetrics.
enum class MetricStorage { by_row, by_column, either };

/// A block's copy of its rows' metrics. On a GPU, even a load that hits the cache waits behind those that do not.
template <class Block, int Margin>
class RowMetrics {
  using Real = typename Block::Real;

 public:
  /// A barrier must follow.
  OCEAN_INLINE void fill(const Block& block, const Geometry<Real>& geometry) {
    const Real* rows = geometry.metrics + (block.first_row() - Margin) * row_metric_count;
    block.together(count, [&](int n) { values_[n] = rows[n]; });
  }

  [[nodiscard]] OCEAN_INLINE const Real* first_row() const { return values_ + Margin * row_metric_count; }

 private:
  static constexpr int count = (Block::height + 2 * Margin) * row_metric_count;
  Real values_[count];
};

/// Horizontal metrics. A volume or a face's area is one of these times the level's thickness at rest.
template <class Real, MetricStorage Storage = MetricStorage::either>
class Metrics {
 public:
  OCEAN_INLINE explicit Metrics(const Geometry<Real>& geometry, const Real* block_rows = nullptr)
      : geometry_(geometry), block_rows_(block_rows), plane_(anew(geometry.strides.surface_plane)) {}

  [[nodiscard]] OCEAN_INLINE bool levels_move() const { return !by_row() && geometry_.surface != nullptr; }

  /// Along A [m].
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V spacing(Node node, const Point<V>& p) const {
    if (A == Y && by_row()) return splat<V>(geometry_.row_dy);
    return get(A == X ? Metric::dx : Metric::dy, node, p);
  }

  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V inverse_spacing(Node node, const Point<V>& p) const {
    if (A == Y && by_row()) return splat<V>(geometry_.row_inverse_dy);
    return get(A == X ? Metric::inverse_dx : Metric::inverse_dy, node, p);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V area(Node node, const Point<V>& p) const {
    return get(Metric::area, node, p);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V inverse_area(Node node, const Point<V>& p) const {
    return get(Metric::inverse_area, node, p);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V stretch(Node node, const Point<V>& p) const {
    return by_row() ? splat<V>(Real(1)) : get(Metric::stretch, node, p);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V inverse_stretch(Node node, const Point<V>& p) const {
    return levels_move() ? inverse_volume(node, p) * area(node, p) : splat<V>(Real(1));
  }

  /// The area of the A-face of a cell, over the level's thickness at rest [m].
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V section(const Point<V>& p) const {
    return by_row() ? spacing<across(A)>(face_node(A), p) : get(Metric::section, face_node(A), p);
  }

  /// The level's thickness at rest over the volume around a node [m-2].
  template <class V>
  [[nodiscard]] OCEAN_INLINE V inverse_volume(Node node, const Point<V>& p) const {
    return get(by_row() ? Metric::inverse_area : Metric::inverse_volume, node, p);
  }

  /// At ff [s-1].
  template <class V>
  [[nodiscard]] OCEAN_INLINE V coriolis(const Point<V>& p) const {
    return get(Metric::coriolis, ff, p);
  }

  /// The height [m] at cc of the surface that lies at `z_at_rest` when the levels are at rest.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V height(Real z_at_rest, const Point<V>& p) const {
    return levels_move() ? fma(stretch(cc, p), z_at_rest, p.read_2d(geometry_.surface)) : splat<V>(z_at_rest);
  }

 private:
  [[nodiscard]] OCEAN_INLINE bool by_row() const {
    return Storage == MetricStorage::either ? geometry_.metrics_by_row : Storage == MetricStorage::by_row;
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    const int in_row = row_metric_index(metric, node);
    if constexpr (Storage == MetricStorage::by_row)
      return splat<V>((block_rows_ + sealed(p.y * row_metric_count))[p.dy * row_metric_count + in_row]);
    const int row_offset = p.j * row_metric_count + in_row;
    const int column_offset = metric_index(metric, node) * plane_ + p.column;
    if (is_simd<V> && by_row()) return splat<V>(geometry_.metrics[row_offset]);
    return load_constant<V>(geometry_.metrics + (by_row() ? row_offset : column_offset));
  }

  const Geometry<Real>& geometry_;
  const Real* block_rows_;
  int plane_;
};

}  // namespace ocean
