#include "core/loops/block.hpp"
#include "core/loops/unrolled.hpp"
#include "grids/horizontal/metrics.hpp"
#include "kernels/dynamics/barotropic/barotropic.hpp"
#include "kernels/dynamics/continuity.hpp"

namespace ocean {
namespace {

/// The rate [m s-1] at which the surface rises.
template <class Real, class V>
OCEAN_INLINE V surface_rise(const Geometry<Real>& geometry, const Vector2D<const Real>& transport,
                            View2D<const Real> inflow, const Point<V>& p) {
  const Metrics<Real> metrics(geometry);
  return fma(-barotropic_outflow(metrics, transport, p), metrics.inverse_area(cc, p), inflow.or_zero(p));
}

template <class Real, class V>
OCEAN_INLINE V area_sigma_rate_of(const Geometry<Real>& geometry, V rise, const Point<V>& p) {
  const V depth = geometry.depth[cc](p);
  return zero_unless(depth > 0, Metrics<Real>(geometry).area(cc, p) * rise / depth);
}

template <class Real>
struct Correct {
  BarotropicCorrector<Real> in;

  template <class V>
  [[nodiscard]] OCEAN_INLINE V rise(const Point<V>& p) const {
    return surface_rise(in.geometry, in.mean_transport, in.inflow, p);
  }

  /// The substeps' weighted mean of eta, but taken from the mean transports, so that volume is conserved
  /// however the weights are rounded.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V new_eta(const Point<V>& p) const {
    return zero_unless(in.geometry.depth[cc](p) > 0, fma(in.dt, rise(p), in.start_eta(p)));
  }

  /// Of the velocity, and of the transport velocity [m s-1].
  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE Values<2, V> corrections(const Point<V>& p, V eta) const {
    const Metrics<Real> metrics(in.geometry);
    const V depth = in.geometry.depth[face_node(A)](p);
    const V per_depth = reciprocal(depth);
    const V extra_transport = in.mean_transport[A](p) - in.last_transport[A](p);
    V transport = in.next.transport[A](p);
    if (metrics.levels_move()) transport /= sigma_of(depth, Real(0.5) * (eta + new_eta(previous<A>(p))));
    const V missing = transport - in.correction[A].fetch(p);
    return {{zero_unless(depth > 0, missing * per_depth),
             zero_unless(depth > 0, extra_transport * per_depth * metrics.inverse_sigma(face_node(A), p))}};
  }

  /// The faces' values are read before anything is written, so that the loads are in flight together.
  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V eta = new_eta(p);
    const Values<2, V> on_face[] = {corrections<X>(p, eta), corrections<Y>(p, eta)};
    for (const Axis a : {X, Y}) {
      in.correction[a].set(p, on_face[a].at[0]);
      in.transport_correction[a].set(p, on_face[a].at[1]);
    }
    in.next.eta.set(p, eta);
    if (!in.area_sigma_rate) return;
    const V depth = in.geometry.depth[cc](p);
    const V sigma = sigma_of(depth, eta);
    in.area_sigma_rate.set(p, area_sigma_rate_of(in.geometry, rise(p), p));
    in.start_ratio.set(p, sigma_of(depth, in.start_eta(p)) / sigma);
    in.stage_ratio.set(p, Metrics<Real>(in.geometry).sigma(cc, p) / sigma);
  }
};

template <class Real>
struct SigmaRate {
  Geometry<Real> geometry;
  Vector2D<const Real> transport;
  View2D<const Real> inflow;
  View2D<Real, ccc> area_sigma_rate;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V rise = surface_rise<Real>(geometry, transport, inflow, p);
    area_sigma_rate.set(p, area_sigma_rate_of(geometry, rise, p));
  }
};

}  // namespace

template <class Real>
void apply_barotropic_corrector(const BarotropicCorrector<Real>& corrector) {
  const Geometry<Real>& g = corrector.geometry;
  for_each_column<Real>("barotropic corrector", g.strides, g.cells.grown(g.halo + corrector_margin - 1),
                        Correct<Real>{corrector});
}

template <class Real>
void compute_sigma_rate(const Geometry<Real>& geometry, const Vector2D<const Real>& transport,
                        View2D<const Real> inflow, View2D<Real, ccc> area_sigma_rate) {
  for_each_column<Real>("sigma rate", geometry.strides, geometry.cells.grown(geometry.halo),
                        SigmaRate<Real>{geometry, transport, inflow, area_sigma_rate});
}

#define OCEAN_INSTANTIATE(Real)                                                                            \
  template void apply_barotropic_corrector(const BarotropicCorrector<Real>&);                              \
  template void compute_sigma_rate(const Geometry<Real>&, const Vector2D<const Real>&, View2D<const Real>, \
                                   View2D<Real, ccc>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
