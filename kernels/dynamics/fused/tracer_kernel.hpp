#pragma once

#include "core/loops/block.hpp"
#include "grids/masks/mask_policy.hpp"
#include "kernels/dynamics/fused/prefetch.hpp"
#include "kernels/dynamics/time_step.hpp"
#include "kernels/dynamics/tracer_equation.hpp"
#include "kernels/dynamics/tracers.hpp"
#include "kernels/dynamics/vertical_boundaries.hpp"

namespace ocean {

/// The schedule of the tracer equation: it marches up a block's columns with N tracers. Each level has two phases: the
/// flux through every side face, once; then each cell's vertical flux and update, while the tracers make way for the
/// next level's. What a level needs from main memory is asked for before its first barrier.
template <class Real, int Order, int N>
struct TracerKernel {
  using Scheme = FluxScheme<Order>;
  static constexpr int half_width = Scheme::half_width;

  // One spare warp takes the closing faces.
  using Block = BlockOf<Real, GpuShape<32, 7, 256, sizeof(Real) == 4 ? 3 : 2, half_width>, CpuShape<256, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Halo = Rim<WithoutCorners<Around<half_width>>>;

  TracerStep<Real> step;
  SteppedTracer<Real> tracers[N];

  /// Through the low side of each cell, for each metre of thickness at rest.
  template <Axis A>
  struct SideFluxes {
    Plane<Block, Faces<A>> volume;  ///< [m2 s-1]
    Plane<Block, Faces<A>> tracer[N];
  };

  struct Shared {
    Plane<Block, Around<half_width>> tracer[N];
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
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) shared.tracer[n].set(p, carried.columns[p].tracers[n].line(0));
    });
    block.for_each(Halo{}, 0, [&](const Site& p) {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) shared.tracer[n].set(p, carried.halo[p].at[n]);
    });
  }

  template <Axis A, class MaskPolicy>
  OCEAN_INLINE void cross_face(const Shared& shared, SideFluxes<A>& fluxes, const MaskPolicy& policy, const Site& p,
                               const Face& face) const {
    const auto bits = policy.bits(face.bits);
    prefetch(step.flow.velocity.uncorrected[A], clamped(p, p.k + 2));
    if (int{A} < N)
      prefetch_level_above(tracers[int{A} % N].now, tracers[int{A} % N], p, step.geometry.nz, half_width, half_width);

    V flux[N] = {};
    if (any(bits.has(velocity_stored + int{A}))) {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        flux[n] =
            lateral_advective_flux<Scheme, A>(line_from<A>(shared.tracer[n], previous<A>(p)), face.transport, bits);
      }
    }
    fluxes.volume.set(p, face.transport);
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) fluxes.tracer[n].set(p, flux[n]);
  }

  template <class MaskPolicy>
  OCEAN_INLINE void update_cell(const Shared& shared, const MaskPolicy& policy, const Site& p, Thickness<Real> level,
                                Column& column) const {
    const Geometry<Real>& geometry = step.geometry;
    const bool levels_move = static_cast<bool>(step.flow.area_sigma_rate);
    // Offshore, few levels ask about the floor, so it is not worth registers.
    if constexpr (!MaskPolicy::has_masks) column.bottom = bottom_index(geometry, cc, p);
    const auto bottom = policy.bottom(column.bottom);
    ColumnLine<half_width, V> lines[N];
    const auto wet = bottom.wet(p.k);
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      lines[n] = column.tracers[n].line;
      apply_vertical_conditions(tracers[n], geometry, cc, bottom, p, lines[n], column.tracers[n].closures_and_forcing);
    }

    const V outflow = diff_to_center<X>(shared.x.volume, p) + diff_to_center<Y>(shared.y.volume, p);
    column.vertical_transport = transport_through_top(column.vertical_transport, level.dz, outflow, levels_move, [&] {
      return zero_unless(wet, shared.moving.area_sigma_rate(p));
    });

    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      Tracer& c = column.tracers[n];
      const V above = vertical_advective_flux<Scheme>(lines[n], column.vertical_transport, policy.bits(column.bits),
                                                      bottom, p.k, geometry.nz);
      const V tendency = tracer_tendency(shared.x.tracer[n], shared.y.tracer[n], c.from_below, above, p, level,
                                         column.inverse_area_sigma, c.closures_and_forcing);
      c.from_below = above;

      Advance<V> change = advance(step.stepping, tracers[n].history, p, c.line(0), tendency, c.history);
      if (levels_move)
        change = {change.start * shared.moving.start_ratio(p), change.rate * shared.moving.stage_ratio(p)};
      tracers[n].next.set(p, zero_unless(wet, fma(step.stepping.dt, change.rate, change.start)));
    }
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
    block.for_each(Cells{}, k, [&](const Site& p) {
      Column& column = carried.columns[p];
      if (has_water(p))
        policy.on_level(k, [&](const auto& simplest) { update_cell(shared, simplest, p, level, column); });
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) column.tracers[n].line.march(column.tracers[n].incoming);
    });
    enter_level(block, shared, carried, policy);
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
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        const auto value_on = [&](int level) { return tracers[n].now(clamped(p, max(level, 0))); };
        carried.columns[p].tracers[n].line.start(k, value_on);
      }
    });
    load_level(block, carried, policy, k);
    enter_level(block, shared, carried, policy);
  }

  OCEAN_INLINE void start_column(Shared& shared, const Site& p, Column& column) const {
    column = Column{};
    if (!step.flow.area_sigma_rate) return;
    shared.moving.area_sigma_rate.set(p, step.flow.area_sigma_rate(p));
    shared.moving.start_ratio.set(p, step.flow.start_ratio(p));
    shared.moving.stage_ratio.set(p, step.flow.stage_ratio(p));
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const int first = lowest_level(block, step.geometry, FirstLevel::wet, cc);
    if (first == step.geometry.nz) return;

    Carried carried;
    block.for_each(Cells{}, first, [&](const Site& p) { start_column(shared, p, carried.columns[p]); });
    march_levels<Order == 5>(block, step.geometry, first, half_width,
                             [&](const Block& run, const auto& policy, int begin, int end) {
                               start_run(run, shared, carried, begin, policy);
                               for (int k = begin; k < end; ++k) step_level(run, shared, carried, k, policy);
                             });
  }
};

template <int Order, class Real>
void launch_tracers(const TracerStep<Real>& step, std::span<const SteppedTracer<Real>> tracers) {
  const Geometry<Real>& g = step.geometry;
  // Pairs share the loads of the flow, but beyond order 6 a GPU thread lacks the registers for two.
  if constexpr (half_width_of(Order) <= 3) {
    for (; tracers.size() >= 2; tracers = tracers.subspan(2)) {
      for_each_block("tracers", g.strides, g.cells, TracerKernel<Real, Order, 2>{step, {tracers[0], tracers[1]}});
    }
  }
  for (const SteppedTracer<Real>& tracer : tracers) {
    for_each_block("tracers", g.strides, g.cells, TracerKernel<Real, Order, 1>{step, {tracer}});
  }
}

}  // namespace ocean
