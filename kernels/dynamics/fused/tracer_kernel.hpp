#pragma once

#include "core/loops/block.hpp"
#include "core/loops/plane_group.hpp"
#include "grids/masks/mask_policy.hpp"

#include "kernels/dynamics/fused/prefetch.hpp"
#include "kernels/dynamics/time_step.hpp"
#include "kernels/dynamics/tracer_equation.hpp"
#include "kernels/dynamics/tracers.hpp"
#include "kernels/dynamics/vertical_boundaries.hpp"

namespace ocean {

// One spare warp takes the closing faces.
template <class Real, int Order>
using TracerShape = GpuShape<32, 7, 256, sizeof(Real) == 4 ? 3 : 2, half_width_of(Order)>;

/// The schedule of the tracer equation: it marches up a block's columns with N tracers. Each level has two phases: the
/// flux through every side face, once; then each cell's vertical flux and update, while the tracers make way for the
/// next level's. What a level needs from main memory is asked for before its first barrier.
template <class Real, int Order, int N, class OnGpu = TracerShape<Real, Order>>
struct TracerKernel {
  using Scheme = FluxScheme<Order>;
  static constexpr int half_width = Scheme::half_width;

  using Block = BlockOf<Real, OnGpu, CpuShape<256, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Halo = Rim<WithoutCorners<Around<half_width>>>;

  TracerStep<Real> step;
  SteppedTracer<Real> tracers[N];

  /// Through the low side of each cell, for each metre of thickness at rest.
  template <Axis A>
  struct SideFluxes {
    Plane<Block, Faces<A>> volume;  ///< [m2 s-1]
    PlaneGroup<Block, Faces<A>, N> tracer;
  };

  struct Shared {
    PlaneGroup<Block, Around<half_width>, N> tracer;
    SideFluxes<X> x;
    SideFluxes<Y> y;
    /// z-star's part of the TransportVelocity, here because registers are scarce.
    struct {
      Plane<Block, Cells> area_sigma_rate, start_ratio, stage_ratio;
    } moving;
  };

  struct Tracer {
    ColumnLine<half_width, V> line;
    V from_below;
    V closures_and_forcing, history;
    V incoming;  ///< the value that joins `line` next
  };

  struct Column {
    V vertical_transport;  ///< area times w [m3 s-1]
    V inverse_area_sigma;
    BottomIndex<V> bottom;
    Integers<V> bits;
    Tracer tracers[N];
  };

  struct Face {
    V area_per_dz, velocity_correction, transport_correction;
    V transport;  ///< for each metre of thickness at rest [m2 s-1]
    Integers<V> bits;
    V incoming;  ///< the next level's velocity, as memory holds it
    Integers<V> incoming_bits;
  };

  struct Carried {
    PerSite<Block, Cells, Column> columns;
    PerSite<Block, Faces<X>, Face> x;
    PerSite<Block, Faces<Y>, Face> y;
    PerSite<Block, Halo, Values<N, V>> halo;
    Thickness<Real> thickness;
  };

  [[nodiscard]] OCEAN_INLINE Site clamped(const Site& p, int k) const {
    return p.on_level(min(k, step.geometry.nz - 1));
  }

  template <Axis A>
  static OCEAN_INLINE auto& faces(Carried& carried) {
    if constexpr (A == X) {
      return carried.x;
    } else {
      return carried.y;
    }
  }

  /// Asks for the velocities and the halo of level k.
  template <class MaskPolicy>
  OCEAN_INLINE void load_level(const Block& block, Carried& carried, const MaskPolicy& policy, int k) const {
    k = min(k, step.geometry.nz - 1);
    carried.thickness = step.geometry.levels.full_thickness(k);
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      block.for_each(Faces<A>{}, k, [&](const Site& p) {
        faces<A>(carried)[p].incoming = step.flow.velocity.uncorrected[A].fetch(p);
        faces<A>(carried)[p].incoming_bits = policy.fetch(p);
      });
    });
    block.for_each(Halo{}, k, [&](const Site& p) {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) carried.halo[p].at[n] = tracers[n].now.fetch(p);
    });
  }

  /// Makes that level the present one.
  template <class MaskPolicy>
  OCEAN_INLINE void enter_level(const Block& block, Shared& shared, Carried& carried, const MaskPolicy& policy) const {
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      block.for_each(Faces<A>{}, 0, [&](const Site& p) {
        Face& face = faces<A>(carried)[p];
        face.bits = face.incoming_bits;
        const V velocity = step.flow.velocity.corrected(true, face.incoming, face.velocity_correction);
        face.transport = lateral_transport(policy.bits(face.bits).has(velocity_stored + int{A}), face.area_per_dz,
                                           velocity, face.transport_correction);
      });
    });
    block.for_each(Cells{}, 0, [&](const Site& p) {
      Values<N, V> values;
      unrolled<N>([&](int n) { values.at[n] = carried.columns[p].tracers[n].line(0); });
      shared.tracer.set(p, values);
    });
    block.for_each(Halo{}, 0, [&](const Site& p) { shared.tracer.set(p, carried.halo[p]); });
  }

  template <Axis A, class MaskPolicy>
  OCEAN_INLINE void cross_face(const Shared& shared, SideFluxes<A>& fluxes, const MaskPolicy& policy, const Site& p,
                               const Face& face) const {
    const auto bits = policy.bits(face.bits);
    prefetch(step.flow.velocity.uncorrected[A], clamped(p, p.k + 2));
    if (int{A} < N)
      prefetch_level_above(tracers[int{A} % N].now, tracers[int{A} % N], p, step.geometry.nz, half_width, half_width);

    Values<N, V> flux{};
    if (any(bits.has(velocity_stored + int{A}))) {
      const auto lines = lines_from<Scheme, A>(shared.tracer, previous<A>(p), face.transport > 0);
      unrolled<N>([&](int n) { flux.at[n] = lateral_advective_flux<Scheme, A>(lines.at[n], face.transport, bits); });
    }
    fluxes.volume.set(p, face.transport);
    fluxes.tracer.set(p, flux);
  }

  template <class MaskPolicy>
  OCEAN_INLINE void update_cell(const Shared& shared, const MaskPolicy& policy, const Site& p, Thickness<Real> level,
                                ColumnLine<half_width, V> (&lines)[N], Column& column) const {
    const Geometry<Real>& geometry = step.geometry;
    const bool levels_move = static_cast<bool>(step.flow.area_sigma_rate);
    // Offshore, few levels ask about the floor, so it is not worth registers.
    if constexpr (!MaskPolicy::has_masks) column.bottom = bottom_index(geometry, cc, p);
    const auto bottom = policy.bottom(column.bottom);

    const auto wet = bottom.wet(p.k);
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      apply_vertical_conditions(tracers[n], geometry, cc, bottom, p, lines[n], column.tracers[n].closures_and_forcing);
    }

    const V outflow = diff_to_center<X>(shared.x.volume, p) + diff_to_center<Y>(shared.y.volume, p);
    column.vertical_transport = transport_through_top(column.vertical_transport, level.dz, outflow, levels_move, [&] {
      return zero_unless(wet, shared.moving.area_sigma_rate(p));
    });

    const Values<N, V> sides[] = {shared.x.tracer(p), shared.x.tracer(next<X>(p)), shared.y.tracer(p),
                                  shared.y.tracer(next<Y>(p))};
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      Tracer& c = column.tracers[n];
      const Quartet<V> lateral{{sides[0].at[n], sides[1].at[n], sides[2].at[n], sides[3].at[n]}};
      const V above = vertical_advective_flux<Scheme>(lines[n], column.vertical_transport, policy.bits(column.bits),
                                                      bottom, p.k, geometry.nz);
      const V tendency =
          tracer_tendency(lateral, c.from_below, above, level, column.inverse_area_sigma, c.closures_and_forcing);
      c.from_below = above;

      Advance<V> change = advance(step.stepping, tracers[n].history, p, lines[n](0), tendency, c.history);
      if (levels_move)
        change = {change.start * shared.moving.start_ratio(p), change.rate * shared.moving.stage_ratio(p)};
      tracers[n].next.set(p, zero_unless(wet, fma(step.stepping.dt, change.rate, change.start)));
    }
  }

  /// All that `step_level` will load on the level of p. A level is too short for memory to answer within it.
  OCEAN_INLINE void prefetch_loads(const Site& p) const {
    const auto start = [&](const auto& field, int above) {
      prefetch_to_l2(field.data() + clamped(p, p.k + above).node);
    };
    for (const Axis a : {X, Y}) start(step.flow.velocity.uncorrected[a], 1);
    unrolled<N>([&](int n) {
      start(tracers[n].now, 1 + half_width);
      start(tracers[n].history, 0);
      if (tracers[n].closures_and_forcing.has_terms) start(tracers[n].closures_and_forcing.values, 0);
    });
  }

  template <class MaskPolicy>
  OCEAN_INLINE void step_level(const Block& block, Shared& shared, Carried& carried, int k,
                               const MaskPolicy& policy) const {
    const auto has_water = [&](const Site& p) { return any(policy.bottom(carried.columns[p].bottom).wet(k)); };
    const Thickness<Real> level = carried.thickness;
    load_level(block, carried, policy, k + 1);
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      column.bits = policy.fetch(p);
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        Tracer& c = column.tracers[n];
        c.incoming = tracers[n].now.fetch(clamped(p, k + 1 + half_width));
        if (!has_water(p)) continue;
        c.history = tracers[n].history.fetch(p);
        c.closures_and_forcing = tracers[n].closures_and_forcing.so_far(p);
      }
    });

    block.barrier();
    block.for_each(Faces<X>{}, k, [&](const Site& p) { cross_face(shared, shared.x, policy, p, carried.x[p]); });
    block.for_each(Faces<Y>{}, k, [&](const Site& p) { cross_face(shared, shared.y, policy, p, carried.y[p]); });

    block.barrier();
    block.for_each_idle_sector([&](const Site& p) { prefetch_loads(p.on_level(k + 1)); });
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      Values<N, ColumnLine<half_width, V>> lines;
      unrolled<N>([&](int n) {
        lines.at[n] = column.tracers[n].line;
        column.tracers[n].line.march(column.tracers[n].incoming);
      });
      if (has_water(p))
        policy.on_level(k, [&](const auto& simplest) { update_cell(shared, simplest, p, level, lines.at, column); });
    });
    enter_level(block, shared, carried, policy);
  }

  OCEAN_INLINE void start_line(const Site& p, int n, Tracer& c) const {
    c.line.start(p.k, [&](int level) { return tracers[n].now(clamped(p, max(level, 0))); });
  }

  /// Loads what stays constant over a run of levels, and enters its first level.
  template <class MaskPolicy>
  OCEAN_INLINE void start_run(const Block& block, Shared& shared, Carried& carried, int k,
                              const MaskPolicy& policy) const {
    const Metrics<Real> metrics(step.geometry);
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      block.for_each(Faces<A>{}, k, [&](const Site& p) {
        faces<A>(carried)[p] = Face{metrics.template area_per_dz<A>(p), step.flow.velocity.correction[A].fetch(p),
                                    step.flow.correction[A].fetch(p)};
      });
    });
    block.for_each(Cells{}, k, [&](const Site& p) {
      carried.columns[p].inverse_area_sigma = metrics.inverse_area_sigma(cc, p);
      carried.columns[p].bottom = bottom_index(step.geometry, cc, p);
      unrolled<N>([&](int n) { start_line(p, n, carried.columns[p].tracers[n]); });
    });
    load_level(block, carried, policy, k);
    enter_level(block, shared, carried, policy);
  }

  /// For a block that begins above p: the vertical transport and the fluxes through the top of p. Continuity is summed
  /// from the `lowest` level by the operations of `update_cell`, so the pieces change no bit.
  OCEAN_INLINE void start_above(const Site& p, int lowest, Column& column) const {
    const Geometry<Real>& g = step.geometry;
    const auto sides = ColumnSides<V>::of(g, step.flow.velocity, p);
    const auto correction = on_sides(p, [&](int, Axis a, const Site& q) { return step.flow.correction[a](q); });
    const BottomIndex<V> bottom = bottom_index(g, cc, p);
    const V growth = step.flow.area_sigma_rate.or_zero(p);
    constexpr int batch = on_gpu ? 8 : 1;  // levels whose loads are under way together
    for (int first = lowest; first <= p.k; first += batch) {
      Quartet<V> loaded[batch];
      Real dz[batch];
      unrolled<batch>([&](int n) {
        const Site q = p.on_level(min(first + n, p.k));
        loaded[n] = ColumnSides<V>::load(step.flow.velocity, q);
        dz[n] = first + n <= p.k ? g.levels.thickness(cc, q).dz : 0;
      });
      unrolled<batch>([&](int n) {
        const int k = min(first + n, p.k);
        const V outflow = net_outflow(on_sides(p, [&](int side, Axis, const Site&) {
          return lateral_transport(sides.first_stored.at[side] <= k, sides.area_per_dz.at[side],
                                   sides.velocity(side, loaded[n], k), correction.at[side]);
        }));
        column.vertical_transport = transport_through_top(column.vertical_transport, dz[n], outflow,
                                                          static_cast<bool>(step.flow.area_sigma_rate),
                                                          [&] { return zero_unless(bottom.wet(k), growth); });
      });
    }
    const MaskBits<V> bits{Coastal<V>{g.mask_bits, g.mask_lag}.fetch(p)};
    unrolled<N>([&](int n) {
      Tracer& c = column.tracers[n];
      start_line(p, n, c);
      c.from_below = vertical_advective_flux<Scheme>(c.line, column.vertical_transport, bits, bottom, p.k, g.nz);
    });
  }

  OCEAN_INLINE void start_column(Shared& shared, const Site& p, Column& column) const {
    column = Column{};
    if (!step.flow.area_sigma_rate) return;
    shared.moving.area_sigma_rate.set(p, step.flow.area_sigma_rate(p));
    shared.moving.start_ratio.set(p, step.flow.start_ratio(p));
    shared.moving.stage_ratio.set(p, step.flow.stage_ratio(p));
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const int lowest = lowest_level(block, step.geometry, FirstLevel::wet, cc);
    const LevelRange levels{max(block.piece().begin(step.geometry.nz), lowest), block.piece().end(step.geometry.nz)};
    if (levels.begin >= levels.end) return;

    Carried carried;
    block.for_each(Cells{}, 0, [&](const Site& p) { start_column(shared, p, carried.columns[p]); });
    if (levels.begin > lowest)
      block.unhoisted().for_each(Cells{}, levels.begin - 1,
                                 [&](const Site& p) { start_above(p, lowest, carried.columns[p]); });
    march_levels<Order == 5>(block, step.geometry, levels, half_width,
                             [&](const Block& run, const auto& policy, int begin, int end) {
                               start_run(run, shared, carried, begin, policy);

                               for (int k = begin; k < end; ++k) step_level(run, shared, carried, k, policy);
                             });
  }
};

template <int Order, class Real>
void launch_tracers(const TracerStep<Real>& step, std::span<const SteppedTracer<Real>> tracers) {
  const Geometry<Real>& g = step.geometry;
  Branches branches;
  const auto launch = [&]<class Kernel>(const Kernel& kernel) {
    branches.add([&] {
      for_each_block("tracers", g.strides, g.cells, kernel, best_pieces<Kernel>(g.cells, g.nz, 1.5 + g.nz / 32.0));
    });
  };
  // Pairs share the loads of the flow, but beyond order 6 a GPU thread lacks the registers for two.
  if constexpr (half_width_of(Order) <= 3) {
    for (; tracers.size() >= 2; tracers = tracers.subspan(2))
      launch(TracerKernel<Real, Order, 2>{step, {tracers[0], tracers[1]}});
  }
  for (const SteppedTracer<Real>& tracer : tracers) launch(TracerKernel<Real, Order, 1>{step, {tracer}});
}

}  // namespace ocean
