#pragma once

#include "kernels/dynamics/coriolis.hpp"

namespace ocean {

/// Second-order vector-invariant momentum advection: vorticity flux, kinetic-energy gradient and vertical advection.
struct VectorInvariant {
  static constexpr int halo = 1;
  static constexpr int vertical_half_width = 1;
  using Centers = WithoutCorners<Around<1>>;
  template <class V>
  using Cross = Crossflow<V>;

  template <class Block>
  struct Planes {
    Plane<Block, Centers> vorticity;
    Plane<Block, Centers> energy;  ///< four times the kinetic energy [m2 s-2]
  };

  template <class Block, class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    using Site = typename Block::Site;
    block.for_each(Centers{}, flow.k, [&](const Site& p) {
      const auto u_squared = [&](const Site& q) { return square(flow.template velocity<X>(q)); };
      const auto v_squared = [&](const Site& q) { return square(flow.template velocity<Y>(q)); };
      flow.planes.own.energy.set(p, sum_to_center<X>(u_squared, p) + sum_to_center<Y>(v_squared, p));
      flow.planes.own.vorticity.set(p, flow.vorticity(p));
      flow.apply_continuity(p, flow.template outflow<X>(p) + flow.template outflow<Y>(p));
    });
  }

  template <Axis A, class Flow, class V>
  static OCEAN_INLINE Crossflow<V> cross(const Flow& flow, const Point<V>& p, const FaceMetrics<V>& /*face*/) {
    return crossflow<A>(flow, p);
  }

  /// The kinetic energy is a shared quantity in this form, so its gradient is among the `flux_terms`.
  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V gradient_terms(const Flow& /*flow*/, const Point<V>& /*p*/, const Masks& /*masks*/,
                                       const FaceMetrics<V>& /*face*/) {
    return V{};
  }

  /// Twice the area times w, times the shear.
  template <Axis A, class Flow, class V, class Masks, class Line>
  static OCEAN_INLINE V vertical_flux(const Flow& flow, const Point<V>& p, const Masks& masks, const Line& line) {
    const V shear = (line(1) - line(0)) * flow.step.geometry.levels.distance_above(face_node(A), p).inverse_dz;
    return zero_unless(masks.bottom.active(flow.k), sum_to_face<A>(flow.planes.vertical_transport, p) * shear);
  }

  template <Axis A, class Flow, class V, class Masks>
  static OCEAN_INLINE V flux_terms(const Flow& flow, const Point<V>& p, const Masks& /*masks*/,
                                   const NodeValues<V, Crossflow<V>>& node) {
    using Real = Scalar<V>;
    const auto& planes = flow.planes.own;
    const V vorticity_flux =
        node.cross.mean(planes.vorticity(p), planes.vorticity(next<across(A)>(p)), flow.step.scheme.vorticity_flux);
    const Product<Real, V> energy_difference{Real(0.25), diff_to_face<A>(planes.energy, p)};
    const V vertical_advection = Real(0.25) * (node.above + node.below) * node.face.inverse_area_sigma;
    return Product<V>{energy_difference + -turned<A>(vorticity_flux), node.face.inverse_spacing} + vertical_advection;
  }
};

}  // namespace ocean
