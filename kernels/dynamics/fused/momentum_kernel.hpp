#pragma once

#include "kernels/dynamics/fused/momentum_blocks.hpp"
#include "kernels/dynamics/fused/prefetch.hpp"
#include "kernels/dynamics/momentum_equation.hpp"
#include "kernels/dynamics/time_step.hpp"
#include "kernels/dynamics/vertical_boundaries.hpp"

namespace ocean {

/// The schedule of the momentum equation: it marches up a block's columns, in two phases a level. The first finds the
/// terms of the velocities alone, and fills the form's planes. The second finds the rest from those planes and takes
/// the step, while the velocities make way for the next level's. All that a level needs from main memory is asked for
/// before its first barrier and used at its end, since a GPU thread that waits for one load waits for all.
template <class Form, class Real, GridKind Kind, class OnGpu = typename MomentumBlock<Form, Real>::OnGpu>
struct MomentumKernel {
  using Block = BlockOf<Real, OnGpu, CpuShape<256, 16>>;
  using Shared = MomentumPlanes<Block, Form, Kind>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using GridMetrics = typename Shared::GridMetrics;
  using Halo = Rim<Around<Form::halo>>;
  using Cross = typename Form::template Cross<V>;
  static constexpr int half_width = Form::vertical_half_width;

  MomentumStep<Real> step;

  /// What one velocity component carries up its column, and from one phase to the next.
  struct Component {
    ColumnLine<half_width, V> line;
    BottomIndex<V> bottom;
    FaceMetrics<V> face;  ///< only where some metrics are 2-D
    V correction;
    V from_below;
    DepthIntegrals<V> integrals;
    Cross cross;
    V coriolis_and_gradient, closures_and_forcing;  ///< [m s-2]
    V pressure_behind, history;
    V incoming;  ///< the uncorrected velocity that joins `line` next
  };

  struct Column {
    Component along[2];
    V pressure_ahead;
    Integers<V> bits, bits_above;
  };

  struct HaloNode {
    V correction[2];
    V incoming[2];
    Integers<V> bits;
  };

  struct Carried {
    PerSite<Block, Cells, Column> columns;
    PerSite<Block, Halo, HaloNode> halo;
    Thickness<Real> thickness;
  };

  [[nodiscard]] OCEAN_INLINE Site clamped(const Site& p, int k) const {
    return p.on_level(min(k, step.geometry.nz - 1));
  }

  template <class MaskPolicy>
  static OCEAN_INLINE auto masks_of(const MaskPolicy& policy, const Column& column, Axis a) {
    using Masks = NodeMasks<decltype(policy.bits(column.bits)), decltype(policy.bottom(column.along[a].bottom))>;
    return Masks{policy.bits(column.bits), policy.bits(column.bits_above), policy.bottom(column.along[a].bottom)};
  }

  /// The level under the floor counts: second order has a vertical term on its top face.
  template <class MaskPolicy>
  static OCEAN_INLINE bool has_water(const MaskPolicy& policy, const Column& column, int k) {
    return any(policy.bottom(column.along[X].bottom).wet(k + 1) || policy.bottom(column.along[Y].bottom).wet(k + 1));
  }

  /// Row metrics are at hand, and not worth registers.
  template <Axis A>
  static OCEAN_INLINE FaceMetrics<V> face_of(const GridMetrics& metrics, const Site& p, const Component& c) {
    if (!has_row_metrics(Kind)) return c.face;
    FaceMetrics<V> face = FaceMetrics<V>::template at<A>(metrics, p);
    if (has_sigma(Kind))
      face.inverse_area_sigma = c.face.inverse_area_sigma, face.coriolis_scale = c.face.coriolis_scale;
    return face;
  }

  template <class FlowType>
  OCEAN_INLINE void load_column(const FlowType& flow, const Site& p, Column& column) const {
    column.bits_above = flow.policy.fetch(clamped(p, p.k + 1));
    for (const Axis a : {X, Y}) {
      column.along[a].incoming = step.velocity.uncorrected[a].fetch(clamped(p, p.k + 1 + half_width));
    }
    if (!has_water(flow.policy, column, p.k)) return;

    const bool levels_move = flow.metrics.levels_move();
    column.pressure_ahead = pressure_ahead(step.pressure, levels_move, p);
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      Component& c = column.along[A];
      c.pressure_behind = pressure_behind<A>(step.pressure, levels_move, p);
      c.closures_and_forcing = step.stepped[A].closures_and_forcing.so_far(p);
      c.history = step.stepped[A].history.fetch(p);
    });
  }

  template <class FlowType>
  OCEAN_INLINE void first_phase(const FlowType& flow, const Site& p, Column& column) const {
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      Component& c = column.along[A];
      const FaceMetrics<V> face = face_of<A>(flow.metrics, p, c);
      c.coriolis_and_gradient = coriolis_and_gradient_terms<A, Form>(flow, p, masks_of(flow.policy, column, A), face);
      c.cross = Form::template cross<A>(flow, p, face);
    });
  }

  template <class FlowType>
  OCEAN_INLINE void second_phase(const FlowType& flow, const Site& p, Column& column) const {
    if (step.pressure.in_cells) prefetch(step.pressure.in_cells, clamped(p, p.k + 1));
    // Grouped by kind, so that the branches at the top and the floor do not cut up the rest.
    ColumnLine<half_width, V> lines[2] = {column.along[X].line, column.along[Y].line};
    for (const Axis a : {X, Y}) {
      Component& c = column.along[a];
      // Offshore, few levels ask about the floor, so it is not worth registers.
      if constexpr (!decltype(flow.policy)::has_masks) c.bottom = bottom_index(step.geometry, face_node(a), p);
      apply_vertical_conditions(step.stepped[a], step.geometry, face_node(a), flow.policy.bottom(c.bottom), p, lines[a],
                                c.closures_and_forcing);
    }
    const V above[2] = {Form::template vertical_flux<X>(flow, p, masks_of(flow.policy, column, X), lines[X]),
                        Form::template vertical_flux<Y>(flow, p, masks_of(flow.policy, column, Y), lines[Y])};
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      Component& c = column.along[A];
      const auto masks = masks_of(flow.policy, column, A);
      prefetch_level_above(step.velocity.uncorrected[A], step.stepped[A], p, step.geometry.nz, half_width, Form::halo);
      const NodeValues<V, Cross> node{face_of<A>(flow.metrics, p, c), c.line(0), c.cross, c.from_below, above[A]};
      const V tendency = momentum_tendency<A, Form>(flow, p, masks, node, c.coriolis_and_gradient,
                                                    {c.pressure_behind, column.pressure_ahead}, c.closures_and_forcing);
      c.from_below = above[A];

      const Advance<V> change = advance(step.stepping, step.stepped[A].history, p, c.line(0), tendency, c.history);
      const V rate = zero_unless(masks.bottom.wet(p.k), change.rate);
      const V provisional = zero_unless(masks.bottom.wet(p.k), fma(step.stepping.dt, rate, change.start));
      step.stepped[A].next.set(p, provisional);
      if (step.applied.x) step.applied[A].set(p, rate);
      c.integrals.add(flow.thickness.dz, rate, provisional);
    });
  }

  template <class MaskPolicy>
  OCEAN_INLINE void step_level(const Block& block, Shared& planes, Carried& carried, int k,
                               const MaskPolicy& policy) const {
    const GridMetrics metrics(step.geometry, planes.metrics);
    const Flow<Shared, MaskPolicy> flow{step, planes, metrics, policy, k, carried.thickness};
    auto& columns = carried.columns;
    const auto in_water = [&](const auto& body) {
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (has_water(policy, columns[p], k)) body(p, columns[p]);
      });
    };

    block.for_each(Cells{}, k, [&](const Site& p) { load_column(flow, p, columns[p]); });
    load_halo(block, carried, policy, k + 1);
    carried.thickness = step.geometry.levels.full_thickness(k + 1);

    block.barrier();
    in_water([&](const Site& p, Column& column) { first_phase(flow, p, column); });
    Form::share(block, flow);

    block.barrier();
    policy.on_level(k, [&]<class Simplest>(const Simplest& simplest) {
      const Flow<Shared, Simplest> here{step, planes, metrics, simplest, k, flow.thickness};
      in_water([&](const Site& p, Column& column) { second_phase(here, p, column); });
    });
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = columns[p];
      column.bits = column.bits_above;
      if constexpr (MaskPolicy::has_masks) planes.mask_bits.set(p, column.bits);
      for (const Axis a : {X, Y}) {
        Component& c = column.along[a];
        c.line.march(step.velocity.corrected(policy.bottom(c.bottom).wet(clamped(p, k + 1 + half_width).k), c.incoming,
                                             c.correction));
        planes.velocity[a].set(p, c.line(0));
      }
    });
    share_halo(block, planes, carried, policy);
  }

  template <class MaskPolicy>
  OCEAN_INLINE void load_halo(const Block& block, Carried& carried, const MaskPolicy& policy, int k) const {
    block.for_each(Halo{}, min(k, step.geometry.nz - 1), [&](const Site& p) {
      carried.halo[p].bits = policy.fetch(p);
      for (const Axis a : {X, Y}) carried.halo[p].incoming[a] = step.velocity.uncorrected[a].fetch(p);
    });
  }

  template <class MaskPolicy>
  OCEAN_INLINE void share_halo(const Block& block, Shared& planes, Carried& carried, const MaskPolicy& policy) const {
    block.for_each(Halo{}, 0, [&](const Site& p) {
      const HaloNode& node = carried.halo[p];
      if constexpr (MaskPolicy::has_masks) planes.mask_bits.set(p, node.bits);
      for (const Axis a : {X, Y}) {
        const auto stored = policy.bits(node.bits).has(velocity_stored + int{a});
        planes.velocity[a].set(p, step.velocity.corrected(stored, node.incoming[a], node.correction[a]));
      }
    });
  }

  OCEAN_INLINE void start_component(const Site& p, Axis a, Component& c) const {
    c.bottom = bottom_index(step.geometry, face_node(a), p);
    c.correction = step.velocity.correction[a].fetch(p);
    c.line.start(p.k, [&](int level) {
      const Site q = clamped(p, max(level, 0));
      return step.velocity.corrected(c.bottom.wet(q.k), step.velocity.uncorrected[a].fetch(q), c.correction);
    });
  }

  /// Loads what stays constant over a run of levels, and shares its first level.
  template <class MaskPolicy>
  OCEAN_INLINE void start_run(const Block& block, Shared& planes, Carried& carried, int k,
                              const MaskPolicy& policy) const {
    carried.thickness = step.geometry.levels.full_thickness(k);
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      column.bits = policy.fetch(p);
      for (const Axis a : {X, Y}) {
        start_component(p, a, column.along[a]);
        planes.velocity[a].set(p, column.along[a].line(0));
      }
      planes.mask_bits.set(p, column.bits);
      if constexpr (Kind != GridKind::fixed_rows) {
        column.along[X].face = FaceMetrics<V>::template at<X>(Metrics<Real>(step.geometry), p);
        column.along[Y].face = FaceMetrics<V>::template at<Y>(Metrics<Real>(step.geometry), p);
      }
    });
    block.for_each(Halo{}, k, [&](const Site& p) {
      for (const Axis a : {X, Y}) carried.halo[p].correction[a] = step.velocity.correction[a].fetch(p);
    });
    load_halo(block, carried, policy, k);
    share_halo(block, planes, carried, policy);
  }

  /// For a block that begins above level k: the vertical transport and the fluxes through that level's top.
  OCEAN_INLINE void start_above(const Block& block, Shared& planes, Carried& carried, int k) const {
    const Geometry<Real>& g = step.geometry;
    const Land<Real> land(g);
    block.for_each(typename Form::Centers{}, k, [&](const Site& p) {
      planes.vertical_transport.set(p, zero_unless(land.wet(cc, p), step.vertical_transport(p)));
    });
    const Flow<Shared, Coastal<V>> flow{step, planes, GridMetrics(g, planes.metrics), {g.mask_bits, g.mask_lag}, k, {}};
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      column.bits = flow.policy.fetch(p);
      column.bits_above = flow.policy.fetch(next<Z>(p));
      for (const Axis a : {X, Y}) start_component(p, a, column.along[a]);
    });
    block.barrier();
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      for_both_axes([&](auto a) {
        Component& c = column.along[a];
        if (has_water(flow.policy, column, k))
          c.from_below = Form::template vertical_flux<a.value>(flow, p, masks_of(flow.policy, column, a), c.line);
      });
    });
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& planes) const {
    const Geometry<Real>& geometry = step.geometry;
    planes.metrics.fill(block, geometry);
    const int lowest = lowest_level(block, geometry, FirstLevel::surroundings, some_wet_nearby);
    const LevelRange levels{max(block.piece().begin(geometry.nz), lowest), block.piece().end(geometry.nz)};
    if (step.applied.x && levels.begin >= levels.end) return;
    Carried carried;
    block.for_each(Cells{}, 0, [&](const Site& p) {
      for (const Axis a : {X, Y}) carried.columns[p].along[a] = Component{};
    });
    if (levels.begin > lowest) {
      start_above(block.unhoisted(), planes, carried, levels.begin - 1);
    } else {
      block.for_each(typename Form::Centers{}, 0, [&](const Site& p) { planes.vertical_transport.set(p, V{}); });
    }

    march_levels<MomentumBlock<Form, Real>::is_usual && Kind == GridKind::fixed_rows>(
        block, geometry, levels, half_width, [&](const Block& run, const auto& policy, int begin, int end) {
          start_run(run, planes, carried, begin, policy);
          for (int k = begin; k < end; ++k) step_level(run, planes, carried, k, policy);
        });

    if (step.applied.x) return;
    block.unhoisted().for_each(Cells{}, 0, [&](const Site& p) {
      for (const Axis a : {X, Y}) carried.columns[p].along[a].integrals.store(step, a, p);
    });
  }
};

template <class Kernel, class Real>
void launch_in_pieces(const MomentumStep<Real>& step) {
  const Geometry<Real>& g = step.geometry;
  const int pieces = step.applied.x ? best_pieces<Kernel>(g.cells, g.nz, 1.5) : 1;
  Kernel kernel{step};
  if (pieces == 1) kernel.step.applied = {};
  for_each_block("momentum", g.strides, g.cells, kernel, pieces);
  if (pieces > 1) integrate_pieces(step);
}

template <class Form, class Real>
void launch_momentum(const MomentumStep<Real>& step) {
  // Every kind is worth its time to compile only where loads cost most, and for the usual schemes.
  with_grid_kind<on_gpu && MomentumBlock<Form, Real>::is_usual>(
      step.geometry, [&](auto kind) { launch_in_pieces<MomentumKernel<Form, Real, kind.value>>(step); });
}

}  // namespace ocean
