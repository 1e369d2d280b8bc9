#pragma once

#include "kernels/momentum/flow.hpp"

namespace ocean {

/// Momentum advection as the divergence of a flux, with the sphere's curvature terms.
template <class Real, int Order>
struct FluxForm {
  using Scheme = FluxScheme<Order>;
  static constexpr int halo = Scheme::reach;
  static constexpr int vertical_reach = Scheme::reach;

  using Block = BlockOf<Real, GpuShape<16, 16, 288, sizeof(Real) == 8 ? 2 : 3>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Centers = Around<halo, halo - 1>;

  /// By component: the flux [m3 s-2, for each metre of thickness] into its node's cell through the low side.
  struct Planes {
    Plane<Block, Faces<X>> along_x[2];
    Plane<Block, Faces<Y>> along_y[2];
  };

  template <class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    block.for_each(Centers{}, flow.k, [&](const Site& p) OCEAN_LAMBDA {
      flow.rise(p, flow.template outflow<X>(p) + flow.template outflow<Y>(p));
    });
    for_both_axes([&](auto axis) OCEAN_LAMBDA {
      constexpr Axis D = decltype(axis)::value;
      block.for_each(Faces<D>{}, flow.k, [&](const Site& p) OCEAN_LAMBDA {
        fluxes<D>(flow)[X].set(p, flux<X, D>(flow, p));
        fluxes<D>(flow)[Y].set(p, flux<Y, D>(flow, p));
      });
    });
  }

  template <Axis A, class Flow>
  static OCEAN_INLINE Partial<V> begin(const Flow& flow, const Site& p) {
    constexpr Axis other = across(A);
    const auto& m = flow.metrics;
    const V cross = cross_velocity<A>(flow, p);
    const V widening = m.template spacing<A>(ff, next<other>(p)) - m.template spacing<A>(ff, p);
    const V spreading = m.template spacing<other>(cc, p) - m.template spacing<other>(cc, previous<A>(p));
    const V curvature = cross * fma(flow.template velocity<A>(p), widening, -cross * spreading);
    return {curvature * m.inverse_area(face_node(A), p), V{}};
  }

  template <Axis A, class Flow, class Column>
  static OCEAN_INLINE V finish(const Flow& flow, const Site& p, const Partial<V>& partial, const Column& column,
                               V& from_below) {
    const V above = flow.template vertical_flux<A, Scheme>(p, column, false);
    const V lateral = diff_to_center<X>(fluxes<X>(flow)[A], p) + diff_to_center<Y>(fluxes<Y>(flow)[A], p);
    const V outflow = fma(flow.dz, lateral, above - from_below);
    from_below = above;
    return partial.advection + flow.template per_volume<A>(p, outflow);
  }

 private:
  template <Axis D, class Flow>
  static OCEAN_INLINE auto* fluxes(const Flow& flow) {
    if constexpr (D == X) {
      return flow.planes.own.along_x;
    } else {
      return flow.planes.own.along_y;
    }
  }

  /// Of the velocity along A, in direction D, between p and the node before it. It is carried by the velocity along D.
  template <Axis A, Axis D, class Flow>
  static OCEAN_INLINE V flux(const Flow& flow, const Site& p) {
    constexpr Node node = A == D ? cc : ff;
    const Site low = previous<D>(p);
    const Site target = A == D ? low : p;
    const Site carrier = previous<A>(p);
    const auto carrier_fits = fits_along<A>(flow.land, face_node(D), carrier);
    V transport;
    if constexpr (Scheme::is_weno) {
      transport = Scheme::advecting(
          carrier_fits, [&](int m) OCEAN_LAMBDA { return flow.template transport<D>(shifted<A>(carrier, m)); });
    } else {
      transport = flow.metrics.template spacing<across(D)>(node, target) * flow.metrics.stretch(node, target) *
                  Scheme::advecting(carrier_fits, line_from<A>(flow.planes.velocity[D], carrier));
    }
    const V carried = Scheme::advected(line_from<D>(flow.planes.velocity[A], low), transport,
                                       fits_along<D>(flow.land, face_node(A), low), []() { return false; });
    return zero_unless(flow.land.open(node, target), transport * carried);
  }
};

}  // namespace ocean
