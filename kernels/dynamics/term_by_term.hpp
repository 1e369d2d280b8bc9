#pragma once

// The terms of the two equations, each into a field of its own, by plain loops: nothing is loaded ahead, every level
// has masks, and no state is changed. The fused kernels must agree with their sums.

#include "core/loops/scalar_loops.hpp"
#include "kernels/dynamics/momentum_equation.hpp"
#include "kernels/dynamics/tracer_equation.hpp"
#include "kernels/dynamics/tracers.hpp"
#include "kernels/dynamics/vertical_boundaries.hpp"

namespace ocean {

/// As they add to the tendency [m s-2].
template <class Real>
struct MomentumTerms {
  Vector3D<Real> coriolis, advection, pressure_gradient, closures_and_forcing;
};

template <class Form, class Real, GridKind Kind>
struct MomentumByTerm {
  using Block = BlockOf<Real, GpuShape<16, 8, 128, 1, Form::halo>, CpuShape<64, 8>>;
  using Shared = MomentumPlanes<Block, Form, Kind>;
  using V = typename Block::Value;
  using Site = Point<V>;

  MomentumStep<Real> step;
  MomentumTerms<Real> terms;

  template <Axis A, class FlowType>
  OCEAN_INLINE void at_node(const FlowType& flow, const Site& p, V& flux_below) const {
    const Geometry<Real>& g = step.geometry;
    const auto on_level = [&](int k) { return p.on_level(min(max(k, 0), g.nz - 1)); };
    const NodeMasks<MaskBits<V>, BottomIndex<V>> masks{
        {flow.policy.fetch(p)}, {flow.policy.fetch(on_level(p.k + 1))}, bottom_index(g, face_node(A), p)};
    const auto face = FaceMetrics<V>::template at<A>(flow.metrics, p);
    ColumnLine<Form::vertical_half_width, V> line;
    line.start(p.k, [&](int k) { return velocity_at(step.velocity, A, Land<Real>(g), on_level(k)); });
    V others = step.stepped[A].closures_and_forcing.so_far(p);
    apply_vertical_conditions(step.stepped[A], g, face_node(A), masks.bottom, p, line, others);
    const V flux_above = Form::template vertical_flux<A>(flow, p, masks, line);
    const NodeValues<V, typename Form::template Cross<V>> node{face, line(0), Form::template cross<A>(flow, p, face),
                                                               flux_below, flux_above};
    flux_below = flux_above;
    const bool levels_move = flow.metrics.levels_move();
    const PressurePair<V> pressure{pressure_behind<A>(step.pressure, levels_move, p),
                                   pressure_ahead(step.pressure, levels_move, p)};

    terms.coriolis[A].set(p, coriolis_force<A>(flow, p, face));
    terms.advection[A].set(p, -Form::template gradient_terms<A>(flow, p, masks, face) -
                                  Form::template flux_terms<A>(flow, p, masks, node));
    terms.pressure_gradient[A].set(p, pressure_gradient_force(pressure, face.inverse_spacing).rounded());
    terms.closures_and_forcing[A].set(p, others);
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& planes) const {
    const Geometry<Real>& g = step.geometry;
    const Coastal<V> policy{g.mask_bits, g.mask_lag};
    PerSite<Block, Cells, Values<2, V>> flux_below;
    planes.metrics.fill(block, g);
    block.for_each(Cells{}, 0, [&](const Site& p) { flux_below[p] = {}; });
    block.for_each(typename Form::Centers{}, 0, [&](const Site& p) { planes.vertical_transport.set(p, V{}); });
    for (int k = 0; k < g.nz; ++k) {
      const Flow<Shared, Coastal<V>> flow{step,   planes, typename Shared::GridMetrics(g, planes.metrics),
                                          policy, k,      g.levels.full_thickness(k)};
      block.for_each(Around<Form::halo>{}, k, [&](const Site& p) {
        planes.mask_bits.set(p, policy.fetch(p));
        for (const Axis a : {X, Y}) planes.velocity[a].set(p, velocity_at(step.velocity, a, Land<Real>(g), p));
      });
      block.barrier();
      Form::share(block, flow);
      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        at_node<X>(flow, p, flux_below[p].at[X]);
        at_node<Y>(flow, p, flux_below[p].at[Y]);
      });
      block.barrier();
    }
  }
};

template <class Form, class Real>
void compute_momentum_terms(const MomentumStep<Real>& step, const MomentumTerms<Real>& terms) {
  const Geometry<Real>& g = step.geometry;
  with_grid_kind<false>(g, [&](auto kind) {
    for_each_block("momentum terms", g.strides, g.cells, MomentumByTerm<Form, Real, kind.value>{step, terms});
  });
}

/// `lateral_transport`, from main memory.
template <Axis A, class Real, class V>
OCEAN_INLINE V lateral_transport(const TransportVelocity<Real>& flow, const Land<Real>& land,
                                 const Metrics<Real>& metrics, const Point<V>& p) {
  return lateral_transport(land.wet(face_node(A), p), metrics.template area_per_dz<A>(p),
                           velocity_at(flow.velocity, A, land, p), flow.correction[A](p));
}

/// The vertical transport [m3 s-1] through the top of the cell p, from main memory.
template <class Real, class V>
OCEAN_INLINE V vertical_transport(const TracerStep<Real>& step, const Land<Real>& land, const Metrics<Real>& metrics,
                                  const Point<V>& p, V through_bottom) {
  const auto along_x = [&](const Point<V>& q) { return lateral_transport<X>(step.flow, land, metrics, q); };
  const auto along_y = [&](const Point<V>& q) { return lateral_transport<Y>(step.flow, land, metrics, q); };
  return transport_through_top(through_bottom, step.geometry.levels.thickness(cc, p).dz,
                               diff_to_center<X>(along_x, p) + diff_to_center<Y>(along_y, p),
                               static_cast<bool>(step.flow.area_sigma_rate),
                               [&] { return zero_unless(land.wet(cc, p), step.flow.area_sigma_rate(p)); });
}

/// As they add to the tendency [c s-1].
template <class Real>
struct TracerTerms {
  View3D<Real, ccc> lateral_advection, vertical_advection, closures_and_forcing;
};

/// For `for_each_node` on one level: each call takes a column.
template <int Order, class Real>
struct TracerByTerm {
  using Scheme = FluxScheme<Order>;
  using Site = Point<Real>;

  TracerStep<Real> step;
  SteppedTracer<Real> tracer;
  TracerTerms<Real> terms;

  [[nodiscard]] OCEAN_INLINE MaskBits<Real> bits(const Site& p) const {
    return {Coastal<Real>{step.geometry.mask_bits, step.geometry.mask_lag}.fetch(p)};
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Real flux(const Site& p) const {
    ColumnLine<Scheme::half_width, Real> line;
    line.start(0, [&](int m) { return tracer.now(shifted<A>(p, m - 1)); });
    return lateral_advective_flux<Scheme, A>(
        line, lateral_transport<A>(step.flow, Land<Real>(step.geometry), Metrics<Real>(step.geometry), p), bits(p));
  }

  OCEAN_INLINE void operator()(const Site& column) const {
    const Geometry<Real>& g = step.geometry;
    const BottomIndex<Real> bottom = bottom_index(g, cc, column);
    Real upward = 0;
    Real flux_below = 0;
    for (Site p = column.on_level(bottom.first_wet); p.k < g.nz; p = next<Z>(p)) {
      const Thickness<Real> thickness = g.levels.thickness(cc, p);
      upward = vertical_transport(step, Land<Real>(g), Metrics<Real>(g), p, upward);
      ColumnLine<Scheme::half_width, Real> line;
      line.start(p.k, [&](int k) { return tracer.now(p.on_level(min(max(k, 0), g.nz - 1))); });
      Real others = tracer.closures_and_forcing.so_far(p);
      apply_vertical_conditions(tracer, g, cc, bottom, p, line, others);
      const Real flux_above = vertical_advective_flux<Scheme>(line, upward, bits(p), bottom, p.k, g.nz);

      const Real per_volume = Metrics<Real>(g).inverse_area_sigma(cc, p);
      const Real lateral = diff_to_center<X>([&](const Site& q) { return flux<X>(q); }, p) +
                           diff_to_center<Y>([&](const Site& q) { return flux<Y>(q); }, p);
      terms.lateral_advection.set(p, -lateral * per_volume);
      terms.vertical_advection.set(p, (flux_below - flux_above) * thickness.inverse_dz * per_volume);
      terms.closures_and_forcing.set(p, others);
      flux_below = flux_above;
    }
  }
};

}  // namespace ocean
