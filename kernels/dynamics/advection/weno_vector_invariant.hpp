#pragma once

#include "core/loops/plane_group.hpp"
#include "kernels/dynamics/coriolis.hpp"

namespace ocean {

/// WENO vector-invariant momentum advection (Silvestri et al. 2024): upwinded vorticity flux, divergence flux and
/// kinetic-energy gradient, and flux-form vertical advection.
template <int VorticityOrder, int Order>
struct WenoVectorInvariant {
  using Scheme = FluxScheme<Order>;
  static constexpr int half_width = Scheme::half_width;
  static constexpr int halo = half_width_of(VorticityOrder);
  static constexpr int vertical_half_width = half_width;
  template <class V>
  using Cross = V;
  using Centers = WithoutCorners<Around<half_width>>;
  using Corners = WithoutCorners<Around<halo>>;

  template <class Block>
  struct Planes {
    PlaneGroup<Block, Corners, 3> at_corners;  ///< twice u, twice v, and the vorticity
    PlaneGroup<Block, Centers, 2> outflow;
  };

  template <class Block, class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    using V = typename Block::Value;
    using Site = Point<V>;
    auto& planes = flow.planes.own;
    block.for_each(Corners{}, flow.k, [&](const Site& p) {
      const V vorticity = flow.vorticity(p);
      const V doubled_u = sum_to_face<Y>(flow.planes.velocity[X], p);
      const V doubled_v = sum_to_face<X>(flow.planes.velocity[Y], p);
      if constexpr (halo == half_width) share_centers(flow, p);
      planes.at_corners.set(p, {{doubled_u, doubled_v, vorticity}});
    });
    if constexpr (halo != half_width) block.for_each(Centers{}, flow.k, [&](const Site& p) { share_centers(flow, p); });
  }

  template <Axis A, class Flow, class V>
  static OCEAN_INLINE V cross(const Flow& flow, const Point<V>& p, const FaceMetrics<V>& face) {
    return cross_velocity<A>(flow, p, face);
  }

  /// The gradient of the kinetic energy.
  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V gradient_terms(const Flow& flow, const Point<V>& p, const Masks& masks,
                                       const FaceMetrics<V>& face) {
    const V difference = own_energy_difference<A>(flow, p, masks.bits.template order_limit<A>(cc));
    const V cross_difference = cross_energy_difference<A>(flow, p, masks.bits.template order_limit<across(A)>(ff));
    return (difference + cross_difference) * (Scalar<V>(0.5) * face.inverse_spacing);
  }

  template <Axis A, class Flow, class V, class Masks, class Line>
  static OCEAN_INLINE V vertical_flux(const Flow& flow, const Point<V>& p, const Masks& masks, const Line& line) {
    return flow.template vertical_flux<A, Scheme>(p, masks, line, true);
  }

  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V flux_terms(const Flow& flow, const Point<V>& p, const Masks& masks,
                                   const NodeValues<V, V>& node) {
    constexpr Axis other = across(A);
    const V vorticity =
        upwind_vorticity<other>(flow.planes.own, p, masks.bits.template order_limit<other>(ff), node.cross);
    const Product<V> vorticity_flux{-turned<A>(node.cross), vorticity};
    const Product<V> divergence_flux{node.velocity,
                                     divergence<A>(flow, p, masks.bits.template order_limit<A>(cc), node.velocity)};
    const V vertical_outflow = node.above - node.below;
    return vorticity_flux + flow.per_volume(node.face, divergence_flux + vertical_outflow);
  }

 private:
  /// All is read before anything is written, so that no value is loaded twice.
  template <class Flow, class V>
  static OCEAN_INLINE void share_centers(const Flow& flow, const Point<V>& p) {
    const V lateral[2] = {flow.template outflow<X>(p), flow.template outflow<Y>(p)};
    flow.apply_continuity(p, lateral[X] + lateral[Y]);
    flow.planes.own.outflow.set(p, {{lateral[X], lateral[Y]}});
  }

  /// Reconstructed along D, with its smoothness from the two velocities.
  template <Axis D, class OwnPlanes, class V, class OrderLimit>
  static OCEAN_INLINE V upwind_vorticity(const OwnPlanes& planes, const Point<V>& corner, const OrderLimit& order_limit,
                                         V carrier) {
    const auto forward = carrier > 0;
    return with_order_reduction<halo>(order_limit, [&](auto b) {
      constexpr int B = decltype(b)::value;
      const auto stencils = upwind_stencils<B, D>(planes.at_corners, corner, forward);
      const auto& vorticity = stencils.at[2];
      if constexpr (B == 1) {
        return vorticity(0);
      } else {
        return weno(vorticity, 8, differences(stencils.at[X]), differences(stencils.at[Y]));
      }
    });
  }

  /// The lateral outflow at a velocity node: its own part upwinded, by the smoothness of the whole, the other centred.
  template <Axis A, class Flow, class V, class OrderLimit>
  static OCEAN_INLINE V divergence(const Flow& flow, const Point<V>& p, const OrderLimit& order_limit, V velocity) {
    const Point<V> low = previous<A>(p);
    const auto forward = velocity > 0;
    const auto outflows = upwind_stencils<half_width, A>(flow.planes.own.outflow, low, forward);
    const auto& own = outflows.at[A];
    const auto& cross = outflows.at[across(A)];
    const V upwinded = with_order_reduction<half_width>(order_limit, [&](auto b) {
      constexpr int B = decltype(b)::value;
      if constexpr (B == 1) {
        return own(0);
      } else {
        const auto whole = upwind_values<B>([&](int m) { return own(m) + cross(m); });
        return weno(upwind_values<B>(own), 1, differences(whole));
      }
    });
    V centred = centered<half_width - 1>(order_limit, cross);
    if (flow.metrics.levels_move()) {
      const auto area_sigma_rate = [&](int m) { return flow.metrics.area_sigma_rate(shifted<A>(low, m)); };
      centred = fma(flow.thickness.dz, centered<half_width - 1>(order_limit, area_sigma_rate), centred);
    }
    return upwinded + centred;
  }

  /// The difference along A of the square of the other velocity, centred from the corners.
  template <Axis A, class Flow, class V, class OrderLimit>
  static OCEAN_INLINE V cross_energy_difference(const Flow& flow, const Point<V>& p, const OrderLimit& order_limit) {
    constexpr Axis other = across(A);
    const auto& velocity = flow.planes.velocity[other];
    return centered<half_width - 1>(order_limit, [&](int m) {
      const Point<V> corner = shifted<other>(p, m);
      const V difference = fma(velocity(corner), velocity(corner), -square(velocity(previous<A>(corner))));
      return zero_unless(flow.bits_at(corner).has(has_shear + int{other}), difference);
    });
  }

  /// The difference along A of the square of the velocity along A, upwinded by the smoothness of that velocity.
  template <Axis A, class Flow, class V, class OrderLimit>
  static OCEAN_INLINE V own_energy_difference(const Flow& flow, const Point<V>& p, const OrderLimit& order_limit) {
    const V velocity = flow.template velocity<A>(p);
    const auto forward = velocity > 0;
    // Cell m downstream lies between faces m - 1 and m.
    V faces[2 * half_width];
    unrolled<2 * half_width>([&](int n) {
      faces[n] =
          n == half_width ? velocity : flow.planes.velocity[A].template oriented<A>(p, forward, n - half_width, 0);
    });
    const auto face = [&](int m) { return faces[m + half_width]; };
    const V downstream = with_order_reduction<half_width>(order_limit, [&](auto b) {
      constexpr int B = decltype(b)::value;
      const auto squares = upwind_values<B>([&](int m) { return fma(face(m), face(m), -square(face(m - 1))); });
      if constexpr (B == 1) {
        return squares(0);
      } else {
        Differences<B, V> doubled;
        unrolled<2 * B - 2>([&](int n) { doubled.at[n] = face(n + 2 - B) - face(n - B); });
        return weno(squares, 4, doubled);
      }
    });
    return select(forward, downstream, zero_unless(velocity < 0, -downstream));
  }
};

}  // namespace ocean
