#pragma once

#include "kernels/momentum/flow.hpp"

namespace ocean {

/// WENO vector-invariant momentum advection (Silvestri et al. 2024): upwinded vorticity flux, divergence flux and
/// kinetic-energy gradient, and flux-form vertical advection.
template <class Real, int VorticityOrder, int Order>
struct WenoVectorInvariant {
  using Scheme = FluxScheme<Order>;
  static constexpr int reach = Scheme::reach;
  static constexpr int halo = reach_of(VorticityOrder);
  static constexpr int vertical_reach = reach;

  // Ten planes must fit in the 48 KB that Kokkos gives a team.
  static constexpr int rows = sizeof(Real) == 8 && reach == 5 ? 12 : 16;
  using OnGpu = std::conditional_t<sizeof(Real) == 8, GpuShape<16, rows>, GpuShape<32, 8, 256, 3>>;
  using Block = BlockOf<Real, OnGpu, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Centers = Around<reach, reach - 1>;
  /// A corner is kept with the cell to its south-west, so that the two share their loads.
  using Corners = Around<halo, halo - 1>;

  struct Planes {
    Plane<Block, Corners> vorticity;
    Plane<Block, Corners> doubled_velocity[2];
    Plane<Block, Centers> cross_energy[2];  ///< at corners: the difference of a velocity's square, across it
    Plane<Block, Centers> outflow[2];
  };

  template <class Flow>
  static OCEAN_INLINE void share(const Block& block, const Flow& flow) {
    Planes& planes = flow.planes.own;
    block.for_each(Corners{}, flow.k, [&](const Site& p) OCEAN_LAMBDA {
      planes.vorticity.set(p, flow.vorticity(corner_of(p)));
      planes.doubled_velocity[X].set(p, sum_to_face<Y>(flow.planes.velocity[X], corner_of(p)));
      planes.doubled_velocity[Y].set(p, sum_to_face<X>(flow.planes.velocity[Y], corner_of(p)));
      if constexpr (halo == reach) share_centers(flow, p);
    });
    if constexpr (halo != reach) {
      block.for_each(Centers{}, flow.k, [&](const Site& p) OCEAN_LAMBDA { share_centers(flow, p); });
    }
  }

  template <Axis A, class Flow>
  static OCEAN_INLINE Partial<V> begin(const Flow& flow, const Site& p) {
    return {own_energy_difference<A>(flow, p), cross_velocity<A>(flow, p)};
  }

  template <Axis A, class Flow, class Column>
  static OCEAN_INLINE V finish(const Flow& flow, const Site& p, const Partial<V>& partial, const Column& column,
                               V& from_below) {
    constexpr Axis other = across(A);
    const Site corner = previous<X>(previous<Y>(p));
    const V cross_energy = centered<reach - 1>(fits_along<other>(flow.land, ff, p),
                                               line_from<other>(flow.planes.own.cross_energy[other], corner));
    const V energy_gradient =
        (partial.advection + cross_energy) * (Real(0.5) * flow.metrics.template inverse_spacing<A>(face_node(A), p));

    const V above = flow.template vertical_flux<A, Scheme>(p, column, true);
    const V outflow = fma(column(0), divergence<A>(flow, p, column(0)), above - from_below);
    from_below = above;

    const V vorticity = upwind_vorticity<other>(flow, p, corner, partial.cross_velocity);
    return fma(-turned<A>(partial.cross_velocity), vorticity,
               energy_gradient + flow.template per_volume<A>(p, outflow));
  }

 private:
  static OCEAN_INLINE Site corner_of(const Site& p) { return next<X>(next<Y>(p)); }

  template <class Flow>
  static OCEAN_INLINE void share_centers(const Flow& flow, const Site& p) {
    V lateral[2];
    for_both_axes([&](auto axis) OCEAN_LAMBDA {
      constexpr Axis A = decltype(axis)::value;
      const auto& velocity = flow.planes.velocity[A];
      const V squares =
          sum_to_face<across(A)>(velocity, corner_of(p)) * diff_to_face<across(A)>(velocity, corner_of(p));
      lateral[A] = flow.template outflow<A>(p);
      flow.planes.own.cross_energy[A].set(p, zero_unless(flow.template has_shear<A>(corner_of(p)), squares));
      flow.planes.own.outflow[A].set(p, lateral[A]);
    });
    flow.rise(p, lateral[X] + lateral[Y]);
  }

  /// Reconstructed along D, with its smoothness from the two velocities.
  template <Axis D, class Flow>
  static OCEAN_INLINE V upwind_vorticity(const Flow& flow, const Site& p, const Site& corner, V carrier) {
    const Planes& planes = flow.planes.own;
    const auto forward = carrier > 0;
    return at_best_reach<halo>(fits_along<D>(flow.land, ff, p), [&](auto b) OCEAN_LAMBDA {
      constexpr int B = decltype(b)::value;
      const auto along = [&](const auto& plane)
                             OCEAN_LAMBDA { return upwind_values<B>(line_from<D>(plane, corner), forward); };
      if constexpr (B == 1) {
        return along(planes.vorticity)(0);
      } else {
        const Roughness<B, V> roughness(8, differences(along(planes.doubled_velocity[X])),
                                        differences(along(planes.doubled_velocity[Y])));
        return weno(along(planes.vorticity), roughness);
      }
    });
  }

  /// The lateral outflow at a velocity node: its own part upwinded, by the smoothness of the whole, the other centred.
  template <Axis A, class Flow>
  static OCEAN_INLINE V divergence(const Flow& flow, const Site& p, V velocity) {
    const Site low = previous<A>(p);
    const auto forward = velocity > 0;
    const auto fits = fits_along<A>(flow.land, cc, low);
    const auto own = upwind_values<reach>(line_from<A>(flow.planes.own.outflow[A], low), forward);
    const auto cross = upwind_values<reach>(line_from<A>(flow.planes.own.outflow[across(A)], low), forward);
    const V upwinded = at_best_reach<reach>(fits, [&](auto b) OCEAN_LAMBDA {
      constexpr int B = decltype(b)::value;
      if constexpr (B == 1) {
        return own(0);
      } else {
        const auto whole = upwind_values<B>([&](int m) OCEAN_LAMBDA { return own(m) + cross(m); });
        return weno(upwind_values<B>(own), Roughness<B, V>(1, differences(whole)));
      }
    });
    V centred = centered<reach - 1>(fits, cross);
    if (flow.metrics.levels_move()) {
      const auto swelling = [&](int m) OCEAN_LAMBDA { return shifted<A>(low, m).read_2d(flow.step.swelling); };
      centred = fma(flow.dz, centered<reach - 1>(fits, swelling), centred);
    }
    return upwinded + centred;
  }

  /// The difference along A of the square of the velocity along A, upwinded by the smoothness of that velocity.
  template <Axis A, class Flow>
  static OCEAN_INLINE V own_energy_difference(const Flow& flow, const Site& p) {
    const V velocity = flow.template velocity<A>(p);
    const auto forward = velocity > 0;
    // Cell m downstream lies between faces m - 1 and m.
    const auto face = [&](int m) OCEAN_LAMBDA {
      return m == 0 ? velocity : flow.planes.velocity[A].template oriented<A>(p, forward, m, 0);
    };
    const V downstream = at_best_reach<reach>(fits_along<A>(flow.land, cc, previous<A>(p)), [&](auto b) OCEAN_LAMBDA {
      constexpr int B = decltype(b)::value;
      const auto squares =
          upwind_values<B>([&](int m) OCEAN_LAMBDA { return fma(face(m), face(m), -square(face(m - 1))); });
      if constexpr (B == 1) {
        return squares(0);
      } else {
        Differences<B, V> doubled;
        OCEAN_UNROLL
        for (int n = 0; n < 2 * B - 2; ++n) doubled.at[n] = face(n + 2 - B) - face(n - B);
        return weno(squares, Roughness<B, V>(4, doubled));
      }
    });
    return select(forward, downstream, zero_unless(velocity < 0, -downstream));
  }
};

}  // namespace ocean
