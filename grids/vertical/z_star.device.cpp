#include "core/loops/scalar_loops.hpp"
#include "grids/horizontal/metrics.hpp"
#include "grids/tile/tables.hpp"

namespace ocean {
namespace {

template <class Real>
struct SigmaMetrics {
  Geometry<Real> geometry;
  Real* stack;

  /// Behind a wall, the depth and the surface height are those of the nearest column.
  [[nodiscard]] OCEAN_INLINE Real sigma(Node node, const Point<Real>& p) const {
    const Extent& d = geometry.domain;
    const auto column = [&](int i, int j) {
      return min(max(j, d.j_begin), d.j_end - 1) * p.strides.surface_row + min(max(i, d.i_begin), d.i_end - 1);
    };
    const int west = p.i - int{location_of(node).x_face};
    const int south = p.j - int{location_of(node).y_face};
    const int touched[4] = {column(west, south), column(p.i, south), column(west, p.j), column(p.i, p.j)};
    const Real* eta = geometry.surface.data();
    const Real* depths = geometry.depth[cc].data();
    const Real height = Real(0.25) * ((eta[touched[0]] + eta[touched[1]]) + (eta[touched[2]] + eta[touched[3]]));
    const Real depth = min(min(depths[touched[0]], depths[touched[1]]), min(depths[touched[2]], depths[touched[3]]));
    return sigma_of(depth, height);
  }

  /// All is read before anything is written, so that the loads are in flight together.
  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const Metrics<Real> metrics(geometry);
    const Real sigmas[] = {sigma(cc, p), sigma(fc, p), sigma(cf, p), sigma(ff, p)};
    const Real at_rest[] = {metrics.inverse_area(cc, p), metrics.inverse_area(fc, p), metrics.inverse_area(cf, p)};
    const Real length[] = {metrics.template spacing<Y>(fc, p), metrics.template spacing<X>(cf, p)};
    OCEAN_UNROLL
    for (int n = 0; n < node_count; ++n) {
      const auto node = static_cast<Node>(n);
      const auto metric = [&](Metric m) -> Real& { return in_stack(stack, m, node, p); };
      const Real ratio = sigmas[n];
      metric(Metric::sigma) = ratio;
      if (node != ff) metric(Metric::inverse_area_sigma) = at_rest[n] / ratio;
      if (node == fc || node == cf) metric(Metric::area_per_dz) = length[node == fc ? X : Y] * ratio;
    }
  }
};

}  // namespace

template <class Real>
void update_sigma_metrics(const Geometry<Real>& geometry, Real* stack) {
  for_each_node<Real>("sigma levels", geometry.strides, geometry.cells.grown(geometry.halo), 0, 1,
                      SigmaMetrics<Real>{geometry, stack});
}

template void update_sigma_metrics(const Geometry<double>&, double*);
template void update_sigma_metrics(const Geometry<float>&, float*);

}  // namespace ocean
