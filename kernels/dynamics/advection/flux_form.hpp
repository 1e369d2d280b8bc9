#pragma once

#include "kernels/dynamics/coriolis.hpp"

namespace ocean {

/// Momentum advection as the divergence of a flux, with the sphere's curvature terms.
template <int Order>
struct FluxForm {
  using Scheme = FluxScheme<Order>;
  static constexpr int halo = Scheme::half_width;
  static constexpr int vertical_half_width = Scheme::half_width;
  struct NoCross {};
  template <class V>
  using Cross = NoCross;
  using Centers = WithoutCorners<Around<halo, halo - 1>>;

  /// By component: the flux [m3 s-2, for each metre of thickness] into its node's cell through the low side.
  template <class Block>
  struct Planes {
    Plane<Block, Faces<X>> along_x[2];
    Plane<Block, Faces<Y>> along_y[2];
  };

  template <class Block, class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    using Site = typename Block::Site;
    // These sites are worked out on each level, for want of registers.
    block.unhoisted().for_each(Centers{}, flow.k, [&](const Site& p) {
      flow.apply_continuity(p, flow.template outflow<X>(p) + flow.template outflow<Y>(p));
    });
    for_both_axes([&](auto axis) {
      constexpr Axis D = decltype(axis)::value;
      block.for_each(Faces<D>{}, flow.k, [&](const Site& p) {
        fluxes<D>(flow)[X].set(p, flux<X, D>(flow, p));
        fluxes<D>(flow)[Y].set(p, flux<Y, D>(flow, p));
      });
    });
  }

  template <Axis A, class Flow, class V>
  static OCEAN_INLINE NoCross cross(const Flow& /*flow*/, const Point<V>& /*p*/, const FaceMetrics<V>& /*face*/) {
    return {};
  }

  /// The curvature of the grid lines.
  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V gradient_terms(const Flow& flow, const Point<V>& p, const Masks& /*masks*/,
                                       const FaceMetrics<V>& face) {
    constexpr Axis other = across(A);
    const auto& m = flow.metrics;
    const V cross = cross_velocity<A>(flow, p, face);
    const V widening = m.template spacing<A>(ff, next<other>(p)) - m.template spacing<A>(ff, p);
    const V spreading = m.template spacing<other>(cc, p) - m.template spacing<other>(cc, previous<A>(p));
    const V curvature = cross * fma(flow.template velocity<A>(p), widening, -cross * spreading);
    return curvature * m.inverse_area(face_node(A), p);
  }

  template <Axis A, class Flow, class V, class Masks, class Line>
  static OCEAN_INLINE V vertical_flux(const Flow& flow, const Point<V>& p, const Masks& masks, const Line& line) {
    return flow.template vertical_flux<A, Scheme>(p, masks, line, false);
  }

  /// The divergence of the momentum flux.
  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V flux_terms(const Flow& flow, const Point<V>& p, const Masks& /*masks*/,
                                   const NodeValues<V, NoCross>& node) {
    const V lateral = diff_to_center<X>(fluxes<X>(flow)[A], p) + diff_to_center<Y>(fluxes<Y>(flow)[A], p);
    return flow.per_volume(node.face, fma(flow.thickness.dz, lateral, node.above - node.below));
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
  template <Axis A, Axis D, class Flow, class V>
  static OCEAN_INLINE V flux(const Flow& flow, const Point<V>& p) {
    using Site = Point<V>;
    constexpr Node node = A == D ? cc : ff;
    const Site low = previous<D>(p);
    const Site target = A == D ? low : p;
    const Site carrier = previous<A>(p);
    const auto bits = flow.bits_at(p);
    const auto carrier_limit = bits.template order_limit<A>(face_node(D));
    V transport;
    if constexpr (Scheme::is_weno) {
      transport =
          Scheme::advecting(carrier_limit, [&](int m) { return flow.template transport<D>(shifted<A>(carrier, m)); });
    } else {
      transport = flow.metrics.template spacing<across(D)>(node, target) * flow.metrics.sigma(node, target) *
                  Scheme::advecting(carrier_limit, line_from<A>(flow.planes.velocity[D], carrier));
    }
    const V carried = Scheme::advected(line_from<D>(flow.planes.velocity[A], low), transport,
                                       bits.template order_limit<D>(face_node(A)), []() { return false; });
    // The flux at a dry centre reaches no wet node.
    return A == D ? transport * carried : zero_unless(bits.has(corner_wet), transport * carried);
  }
};

}  // namespace ocean
