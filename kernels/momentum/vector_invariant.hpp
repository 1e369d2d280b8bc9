#pragma once

#include "kernels/momentum/flow.hpp"

namespace ocean {

/// Second-order vector-invariant momentum advection: vorticity flux, kinetic-energy gradient and vertical advection.
template <class Real>
struct VectorInvariant {
  static constexpr int halo = 1;
  static constexpr int vertical_reach = 1;

  using Block = BlockOf<Real, GpuShape<32, 8, 256, 3>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Centers = Around<1, 0>;

  struct Planes {
    Plane<Block, Centers> energy;  ///< four times the kinetic energy [m2 s-2]
  };

  template <class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    block.for_each(Centers{}, flow.k, [&](const Site& p) OCEAN_LAMBDA {
      const auto u_squared = [&](const Site& q) OCEAN_LAMBDA { return square(flow.template velocity<X>(q)); };
      const auto v_squared = [&](const Site& q) OCEAN_LAMBDA { return square(flow.template velocity<Y>(q)); };
      flow.planes.own.energy.set(p, sum_to_center<X>(u_squared, p) + sum_to_center<Y>(v_squared, p));
      flow.rise(p, flow.template outflow<X>(p) + flow.template outflow<Y>(p));
    });
  }

  template <Axis A, class Flow>
  static OCEAN_INLINE Partial<V> begin(const Flow& flow, const Site& p) {
    const V flux = crossflow<A>(flow, p).mean(flow.vorticity(p), flow.vorticity(next<across(A)>(p)),
                                              flow.step.scheme.vorticity_flux);
    return {-turned<A>(flux), V{}};
  }

  template <Axis A, class Flow, class Column>
  static OCEAN_INLINE V finish(const Flow& flow, const Site& p, const Partial<V>& partial, const Column& column,
                               V& from_below) {
    const V shear = (column(1) - column(0)) * flow.step.geometry.levels[flow.k + 1].inverse_dz_face;
    const V above = zero_unless(flow.land.unburied(face_node(A), p), sum_to_face<A>(flow.planes.rising, p) * shear);
    const V vertical = Real(0.25) * (above + from_below) * flow.metrics.inverse_volume(face_node(A), p);
    from_below = above;
    const V along = fma(Real(0.25), diff_to_face<A>(flow.planes.own.energy, p), partial.advection);
    return fma(along, flow.metrics.template inverse_spacing<A>(face_node(A), p), vertical);
  }
};

}  // namespace ocean
