#pragma once

#include "core/loops/point.hpp"
#include "grids/tile/geometry.hpp"

namespace ocean {

/// z-star's sigma, for a column of this depth at rest [m] under this surface height [m].
template <class V>
OCEAN_INLINE V sigma_of(V depth, V height) {
  return Scalar<V>(1) + zero_unless(depth > 0, height / depth);
}

/// For the kernels that fill a stack of metrics.
template <class Real>
OCEAN_INLINE Real& in_stack(Real* stack, Metric metric, Node node, const Point<Real>& p) {
  return stack[metric_index(metric, node) * p.strides.surface_plane + p.column];
}

/// Reads the metrics from the tile's tables, whichever it has. It suits every kernel in which they cost little.
template <class Real>
class StoredMetrics {
 public:
  OCEAN_INLINE explicit StoredMetrics(const Geometry<Real>& geometry)
      : geometry_(geometry), plane_(hoisting_barrier(geometry.strides.surface_plane)) {}

  /// Whether the tables have the metrics that include sigma.
  [[nodiscard]] OCEAN_INLINE bool has_sigma() const { return geometry_.metrics != nullptr; }
  /// Whether those that do not follow the surface are stored by row.
  [[nodiscard]] OCEAN_INLINE bool has_rows() const { return geometry_.row_metrics != nullptr; }
  [[nodiscard]] OCEAN_INLINE bool levels_move() const { return static_cast<bool>(geometry_.surface); }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    if (follows_surface(metric)) return from_stack(metric, node, p);
    const int in_rows = p.j * row_metric_count + row_metric_index(metric, node);
    if (is_simd<V> && has_rows()) return splat<V>(geometry_.row_metrics[in_rows]);
    return load_constant<V>(has_rows() ? geometry_.row_metrics + in_rows : in_stack(metric, node, p));
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V from_stack(Metric metric, Node node, const Point<V>& p) const {
    if (metric == Metric::surface) return geometry_.surface(p);
    if (metric == Metric::area_sigma_rate) return geometry_.area_sigma_rate(p);
    return load_constant<V>(in_stack(metric, node, p));
  }

 private:
  template <class V>
  [[nodiscard]] OCEAN_INLINE const Real* in_stack(Metric metric, Node node, const Point<V>& p) const {
    return geometry_.metrics + (metric_index(metric, node) * plane_ + p.column);
  }

  const Geometry<Real>& geometry_;
  int plane_;
};

/// Horizontal metrics. A volume or a face's area is one of these times the level's thickness at rest.
template <class Real, class Table = StoredMetrics<Real>>
class Metrics {
 public:
  template <class... TableArguments>
  OCEAN_INLINE explicit Metrics(const Geometry<Real>& geometry, const TableArguments&... arguments)
      : geometry_(geometry), table_(geometry, arguments...) {}

  [[nodiscard]] OCEAN_INLINE bool levels_move() const { return table_.levels_move(); }

  /// Along A [m].
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V spacing(Node node, const Point<V>& p) const {
    if (A == Y && table_.has_rows()) return splat<V>(geometry_.row_dy);
    return get(A == X ? Metric::dx : Metric::dy, node, p);
  }

  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V inverse_spacing(Node node, const Point<V>& p) const {
    if (A == Y && table_.has_rows()) return splat<V>(geometry_.row_inverse_dy);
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
  [[nodiscard]] OCEAN_INLINE V sigma(Node node, const Point<V>& p) const {
    return levels_move() ? get(Metric::sigma, node, p) : splat<V>(Real(1));
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V inverse_sigma(Node node, const Point<V>& p) const {
    return levels_move() ? inverse_area_sigma(node, p) * area(node, p) : splat<V>(Real(1));
  }

  /// The area of the A-face of a cell, over the level's thickness at rest [m].
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V area_per_dz(const Point<V>& p) const {
    return table_.has_sigma() ? get(Metric::area_per_dz, face_node(A), p) : spacing<across(A)>(face_node(A), p);
  }

  /// 1 / (area * sigma): the thickness at rest over the volume around a node [m-2].
  template <class V>
  [[nodiscard]] OCEAN_INLINE V inverse_area_sigma(Node node, const Point<V>& p) const {
    return table_.has_sigma() ? get(Metric::inverse_area_sigma, node, p) : inverse_area(node, p);
  }

  /// At ff [s-1].
  template <class V>
  [[nodiscard]] OCEAN_INLINE V coriolis(const Point<V>& p) const {
    return get(Metric::coriolis, ff, p);
  }

  /// The height [m] at cc of the surface that lies at `z_at_rest` when the levels are at rest.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V height(Real z_at_rest, const Point<V>& p) const {
    return levels_move() ? fma(sigma(cc, p), z_at_rest, get(Metric::surface, cc, p)) : splat<V>(z_at_rest);
  }

  /// With z-star only: the area at cc times d(sigma)/dt [m2 s-1].
  template <class V>
  [[nodiscard]] OCEAN_INLINE V area_sigma_rate(const Point<V>& p) const {
    return get(Metric::area_sigma_rate, cc, p);
  }

 private:
  template <class V>
  [[nodiscard]] OCEAN_INLINE V get(Metric metric, Node node, const Point<V>& p) const {
    return table_.get(metric, node, p);
  }

  const Geometry<Real>& geometry_;
  Table table_;
};

}  // namespace ocean
