#include "core/loops/scalar_loops.hpp"
#include "grids/horizontal/metrics.hpp"
#include "grids/tile/tables.hpp"

namespace ocean {
namespace {

template <class Real>
OCEAN_INLINE void set_at_rest(Real* stack, Node node, const Point<Real>& p, const Spacing& s) {
  const auto set = [&](Metric metric, double value) { in_stack(stack, metric, node, p) = Real(value); };
  set(Metric::dx, s.dx);
  set(Metric::dy, s.dy);
  set(Metric::area, s.area);
  set(Metric::inverse_dx, inverse_extent(s.dx));
  set(Metric::inverse_dy, inverse_extent(s.dy));
  set(Metric::inverse_area, inverse_extent(s.area));
  set(Metric::sigma, 1);
  set(Metric::area_per_dz, node == fc ? s.dy : s.dx);
  set(Metric::inverse_area_sigma, inverse_extent(s.area));
}

// These two take the Node from the point's level.

template <class Real>
struct SpreadRows {
  Geometry<Real> geometry;
  Real* stack;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const Metrics<Real> rows(geometry);
    const auto node = static_cast<Node>(p.k);
    set_at_rest(stack, node, p,
                {rows.template spacing<X>(node, p), rows.template spacing<Y>(node, p), rows.area(node, p)});
    if (node == ff) in_stack(stack, Metric::coriolis, ff, p) = rows.coriolis(p);
  }
};

template <class Real>
struct MapTripolar {
  TripolarMap map;
  Box cells;
  Rotation rotation;
  Real* stack;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const auto node = static_cast<Node>(p.k);
    const Count i = cells.x.begin + p.i;
    const Count j = cells.y.begin + p.j;
    set_at_rest(stack, node, p, map.spacing(location_of(node), i, j));
    if (node == ff)
      in_stack(stack, Metric::coriolis, ff, p) = Real(rotation.f(map.sine_of_latitude(location_of(ff), i, j)));
  }
};

}  // namespace

template <class Real>
void spread_row_metrics(const Geometry<Real>& geometry, const Extent& all, Real* stack) {
  for_each_node<Real>("spread metrics", geometry.strides, all, 0, node_count, SpreadRows<Real>{geometry, stack});
}

template <class Real>
void map_tripolar_metrics(const Geometry<Real>& geometry, const Extent& all, const TripolarMap& map, const Box& cells,
                          const Rotation& rotation, Real* stack) {
  for_each_node<Real>("tripolar metrics", geometry.strides, all, 0, node_count,
                      MapTripolar<Real>{map, cells, rotation, stack});
}

#define OCEAN_INSTANTIATE(Real)                                                                            \
  template void spread_row_metrics(const Geometry<Real>&, const Extent&, Real*);                           \
  template void map_tripolar_metrics(const Geometry<Real>&, const Extent&, const TripolarMap&, const Box&, \
                                     const Rotation&, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
