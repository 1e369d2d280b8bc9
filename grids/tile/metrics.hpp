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
enum class MetricStorage { by_row, by_column, either };

/// Horizontal metrics. A volume or a face's area is one of these times the level's thickness at rest.
template <class Real, MetricStorage Storage = MetricStorage::either>
class Metrics {
 public:
  OCEAN_INLINE explicit Metrics(const Geometry<Real>& geometry) : geometry_(geometry) {}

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
    const int index = metric_index(metric, node);
    if (by_row()) return splat<V>(load_constant<Real>(geometry_.metrics + p.j * metric_count + index));
    return p.read_2d(geometry_.metrics + std::ptrdiff_t{index} * p.strides.surface_plane);
  }

  const Geometry<Real>& geometry_;
};

}  // namespace ocean
