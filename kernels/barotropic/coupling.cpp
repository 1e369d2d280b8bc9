#include "core/loops/block.hpp"
#include "grids/tile/metrics.hpp"
#include "kernels/barotropic/barotropic.hpp"
#include "kernels/formulas/operators.hpp"

namespace ocean {
namespace {

/// The rate [m s-1] at which the surface rises.
template <class Real, class V>
OCEAN_INLINE V surface_rise(const Geometry<Real>& geometry, const Real* transport_x, const Real* transport_y,
                            const Real* inflow, const Point<V>& p) {
  const Metrics<Real> metrics(geometry);
  const auto flux_x = [&](const Point<V>& q) { return metrics.template spacing<Y>(fc, q) * q.read_2d(transport_x); };
  const auto flux_y = [&](const Point<V>& q) { return metrics.template spacing<X>(cf, q) * q.read_2d(transport_y); };
  const V outflow = diff_to_center<X>(flux_x, p) + diff_to_center<Y>(flux_y, p);
  return fma(-outflow, metrics.inverse_area(cc, p), inflow != nullptr ? p.read_2d(inflow) : V{});
}

template <class Real, class V>
OCEAN_INLINE V swelling_of(const Geometry<Real>& geometry, V rise, const Point<V>& p) {
  const V depth = p.read_2d(geometry.depth[cc]);
  return zero_unless(depth > 0, Metrics<Real>(geometry).area(cc, p) * rise / depth);
}

template <class Real>
struct Couple {
  Coupling<Real> in;

  template <class V>
  [[nodiscard]] OCEAN_INLINE V rise(const Point<V>& p) const {
    return surface_rise(in.geometry, in.carrying[X], in.carrying[Y], in.inflow, p);
  }

  /// It is the substeps' weighted mean of eta, but taken from the carrying transports, so that volume is conserved
  /// however the weights are rounded.
  template <class V>
  [[nodiscard]] OCEAN_INLINE V new_eta(const Point<V>& p) const {
    return zero_unless(p.read_2d(in.geometry.depth[cc]) > 0, fma(in.dt, rise(p), p.read_2d(in.start_eta)));
  }

  template <Axis A, class V>
  OCEAN_INLINE void couple_face(const Point<V>& p, V eta) const {
    const Metrics<Real> metrics(in.geometry);
    const V depth = p.read_2d(in.geometry.depth[face_node(A)]);
    const V per_depth = reciprocal(depth);
    const V extra_transport = p.read_2d(in.carrying[A]) - p.read_2d(in.last_transport[A]);
    V transport = p.read_2d(in.next.transport[A]);
    if (metrics.levels_move()) transport /= stretch_of(depth, Real(0.5) * (eta + new_eta(previous<A>(p))));
    const V missing = transport - p.read_mutable_2d(in.correction[A]);
    p.write_2d(in.correction[A], zero_unless(depth > 0, missing * per_depth));
    p.write_2d(in.shift[A],
               zero_unless(depth > 0, extra_transport * per_depth * metrics.inverse_stretch(face_node(A), p)));
  }

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V eta = new_eta(p);
    couple_face<X>(p, eta);
    couple_face<Y>(p, eta);
    p.write_2d(in.next.eta, eta);
    if (in.swelling == nullptr) return;
    const V depth = p.read_2d(in.geometry.depth[cc]);
    const V stretch = stretch_of(depth, eta);
    p.write_2d(in.swelling, swelling_of(in.geometry, rise(p), p));
    p.write_2d(in.start_ratio, stretch_of(depth, p.read_2d(in.start_eta)) / stretch);
    p.write_2d(in.stage_ratio, Metrics<Real>(in.geometry).stretch(cc, p) / stretch);
  }
};

template <class Real>
struct Swell {
  Geometry<Real> geometry;
  SurfaceView<Real> surface;
  const Real* inflow;
  Real* swelling;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V rise = surface_rise<Real>(geometry, surface.transport[X], surface.transport[Y], inflow, p);
    p.write_2d(swelling, swelling_of(geometry, rise, p));
  }
};

}  // namespace

template <class Real>
void couple_to_levels(const Coupling<Real>& coupling) {
  const Geometry<Real>& g = coupling.geometry;
  for_each_column<Real>("coupling", g.strides, g.cells.grown(g.halo + coupling_margin - 1), Couple<Real>{coupling});
}

template <class Real>
void compute_swelling(const Geometry<Real>& geometry, const SurfaceView<Real>& surface, const Real* inflow,
                      Real* swelling) {
  for_each_column<Real>("swelling", geometry.strides, geometry.cells.grown(geometry.halo),
                        Swell<Real>{geometry, surface, inflow, swelling});
}

#define OCEAN_INSTANTIATE(Real)                          \
  template void couple_to_levels(const Coupling<Real>&); \
  template void compute_swelling(const Geometry<Real>&, const SurfaceView<Real>&, const Real*, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
