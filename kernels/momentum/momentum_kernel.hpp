#pragma once

#include "kernels/formulas/advance.hpp"
#include "kernels/momentum/flow.hpp"
#include "kernels/momentum/forms.hpp"

namespace ocean {

/// Climbs a block's columns. Each level has two phases: from the velocities, the form fills its planes and `begin`s
/// each node's advection; from those planes it `finish`es, while the velocities make way for the next level's.
template <class Form, MetricStorage Storage>
struct MomentumKernel {
  using Block = typename Form::Block;
  using Shared = MomentumPlanes<Form>;
  using Real = typename Block::Real;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Halo = Rim<Around<Form::halo>>;
  static constexpr int reach = Form::vertical_reach;

  MomentumStep<Real> step;

  /// What one velocity component carries up its column, and from one phase to the next.
  struct Component {
    ColumnLine<reach, V> line;
    V from_below;
    V forcing, integral;
    Partial<V> partial;
    Pending<V> pending;
    V incoming;
  };
  using Columns = PerSite<Block, Cells, Values<2, Component>>;
  using HaloValues = PerSite<Block, Halo, Values<2, V>>;

  [[nodiscard]] OCEAN_INLINE Site clamped(const Site& p, int k) const {
    return p.on_level(min(max(k, 0), step.geometry.nz - 1));
  }

  /// Coriolis force and pressure gradient [m s-2].
  template <Axis A, class FlowType>
  [[nodiscard]] OCEAN_INLINE V forces(const FlowType& flow, const Site& p) const {
    constexpr Axis other = across(A);
    const auto& m = flow.metrics;
    const auto transport = [&](const Site& q) OCEAN_LAMBDA { return flow.template transport<other>(q); };
    const V coriolis =
        Crossflow<V>::template of<A>(transport, p).mean(m.coriolis(p), m.coriolis(next<other>(p)), step.coriolis);
    V force = turned<A>(coriolis) * m.inverse_stretch(face_node(A), p);
    if (step.pressure != nullptr) {
      force -= diff_to_face<A>([&](const Site& q) OCEAN_LAMBDA { return q.read(step.pressure); }, p);
      if (m.levels_move()) {
        const auto height = [&](const Site& q) OCEAN_LAMBDA { return m.height(step.geometry.levels[p.k].z, q); };
        const auto buoyancy = [&](const Site& q) OCEAN_LAMBDA { return q.read(step.buoyancy); };
        force = fma(mean_to_face<A>(buoyancy, p), diff_to_face<A>(height, p), force);
      }
    }
    return force * m.template inverse_spacing<A>(face_node(A), p);
  }

  template <Axis A, class FlowType>
  OCEAN_INLINE void begin(const FlowType& flow, const Site& p, Component& c) const {
    const V force = forces<A>(flow, p);
    c.partial = Form::template begin<A>(flow, p);
    c.pending = Pending<V>::load(step.velocity[A], p);
    c.pending.tendency += force;
  }

  template <Axis A, class FlowType>
  OCEAN_INLINE void finish(const FlowType& flow, const Site& p, Component& c) const {
    constexpr Node node = face_node(A);
    const SteppedField<Real>& field = step.velocity[A];
    if (flow.land.at_top(p)) c.line.set_above(top_ghost(field.top, step.geometry, node, p, c.line(0)));
    V tendency = c.pending.tendency - Form::template finish<A>(flow, p, c.partial, c.line, c.from_below);
    tendency = with_boundary_fluxes(tendency, field, step.geometry, flow.land, node, p);

    const auto open = flow.land.open(node, p);
    const Advance<V> change = advance(step.stepping, field.memory, p, c.line(0), tendency, c.pending.memory);
    const V rate = zero_unless(open, change.rate);
    const V provisional = zero_unless(open, fma(step.stepping.dt, rate, change.start));
    p.write(field.next, provisional);
    c.forcing = fma(flow.dz, rate, c.forcing);
    c.integral = fma(flow.dz, provisional, c.integral);
  }

  template <class LandType>
  OCEAN_INLINE void step_level(const Block& block, Shared& planes, Columns& columns, int k,
                               const LandType& land) const {
    const Level<Real>& level = step.geometry.levels[k];
    const Flow<Form, Storage, LandType> flow{step,
                                             planes,
                                             Metrics<Real, Storage>(step.geometry),
                                             land,
                                             k,
                                             load_constant<Real>(&level.dz),
                                             load_constant<Real>(&level.inverse_dz)};
    // The level under the floor counts: second order has a vertical term on its top face.
    const auto has_water = [&](const Site& p) OCEAN_LAMBDA { return any(land.open(cc, next<Z>(p))); };

    block.barrier();
    Form::share(block, flow);
    block.for_each(Cells{}, k, [&](const Site& p) OCEAN_LAMBDA {
      if (has_water(p)) {
        begin<X>(flow, p, columns[p].at[X]);
        begin<Y>(flow, p, columns[p].at[Y]);
      }
      for (const Axis a : {X, Y})
        columns[p].at[a].incoming = clamped(p, k + 1 + reach).read(step.velocity[a].now.values);
    });
    HaloValues halo;
    load_halo(block, halo, k + 1);

    block.barrier();
    block.for_each(Cells{}, k, [&](const Site& p) OCEAN_LAMBDA {
      if (has_water(p)) {
        finish<X>(flow, p, columns[p].at[X]);
        finish<Y>(flow, p, columns[p].at[Y]);
      }
      for_both_axes([&](auto axis) OCEAN_LAMBDA {
        constexpr Axis A = decltype(axis)::value;
        Component& c = columns[p].at[A];
        c.line.climb(corrected<A>(step.velocity[A].now, land, clamped(p, k + 1 + reach), c.incoming));
        planes.velocity[A].set(p, c.line(0));
      });
    });
    share_halo(block, planes, halo, k + 1, land);
  }

  OCEAN_INLINE void load_halo(const Block& block, HaloValues& halo, int k) const {
    block.for_each(Halo{}, min(k, step.geometry.nz - 1), [&](const Site& p) OCEAN_LAMBDA {
      halo[p] = {{p.read(step.velocity[X].now.values), p.read(step.velocity[Y].now.values)}};
    });
  }

  template <class LandType>
  OCEAN_INLINE void share_halo(const Block& block, Shared& planes, HaloValues& halo, int k,
                               const LandType& land) const {
    block.for_each(Halo{}, k, [&](const Site& p) OCEAN_LAMBDA {
      planes.velocity[X].set(p, corrected<X>(step.velocity[X].now, land, p, halo[p].at[X]));
      planes.velocity[Y].set(p, corrected<Y>(step.velocity[Y].now, land, p, halo[p].at[Y]));
    });
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& planes) const {
    const Geometry<Real>& geometry = step.geometry;
    const Land<Real> land(geometry);
    const int first = lowest_level(block, geometry, FirstLevel::surroundings, some_wet_nearby);

    Columns columns;
    block.for_each(Cells{}, first, [&](const Site& p) OCEAN_LAMBDA {
      for_both_axes([&](auto axis) OCEAN_LAMBDA {
        constexpr Axis A = decltype(axis)::value;
        Component& c = columns[p].at[A] = Component{};
        c.line.start(first,
                     [&](int k) OCEAN_LAMBDA { return velocity_at<A>(step.velocity[A].now, land, clamped(p, k)); });
        planes.velocity[A].set(p, c.line(0));
      });
    });
    HaloValues halo;
    load_halo(block, halo, first);
    share_halo(block, planes, halo, first, land);
    block.for_each(typename Form::Centers{}, first, [&](const Site& p) OCEAN_LAMBDA { planes.rising.set(p, V{}); });

    climb_levels(block, geometry, first, reach, [&](int k, const auto& surroundings) OCEAN_LAMBDA {
      step_level(block, planes, columns, k, surroundings);
    });

    const Metrics<Real, Storage> metrics(geometry);
    block.for_each(Cells{}, 0, [&](const Site& p) OCEAN_LAMBDA {
      for (const Axis a : {X, Y}) {
        p.write_2d(step.forcing[a], columns[p].at[a].forcing * metrics.stretch(face_node(a), p));
        p.write_2d(step.next_integral[a], columns[p].at[a].integral);
      }
    });
  }
};

template <class Form, class Real>
void launch_momentum(const MomentumStep<Real>& step) {
  const Geometry<Real>& g = step.geometry;
  if (g.metrics_by_row) {
    for_each_block("momentum", g.strides, g.cells, MomentumKernel<Form, MetricStorage::by_row>{step});
  } else {
    for_each_block("momentum", g.strides, g.cells, MomentumKernel<Form, MetricStorage::by_column>{step});
  }
}

}  // namespace ocean
