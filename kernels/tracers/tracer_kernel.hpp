#pragma once

#include "core/loops/block.hpp"
#include "kernels/formulas/advance.hpp"
#include "kernels/formulas/operators.hpp"
#include "kernels/formulas/reconstruction.hpp"
#include "kernels/tracers/tracers.hpp"

namespace ocean {

/// Climbs a block's columns with N tracers. Each level has two phases: the flux through every side face, once; then
/// each cell's vertical flux and update, while the tracers make way for the next level's.
template <class Real, int Order, int N>
struct TracerKernel {
  using Scheme = FluxScheme<Order>;
  static constexpr int reach = Scheme::reach;

  using Block = BlockOf<Real, GpuShape<32, 8, 320, sizeof(Real) == 8 ? 2 : 3>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Halo = Rim<Around<reach>>;

  TracerStep<Real> step;
  SteppedField<Real> tracers[N];

  /// Through the low side of each cell, for each metre of thickness at rest.
  template <Axis A>
  struct SideFluxes {
    Plane<Block, Faces<A>> volume;  ///< [m2 s-1]
    Plane<Block, Faces<A>> tracer[N];
  };

  struct Shared {
    Plane<Block, Around<reach>> tracer[N];
    SideFluxes<X> x;
    SideFluxes<Y> y;
  };

  struct Tracer {
    ColumnLine<reach, V> line;
    V from_below;
    Pending<V> pending;
    V incoming;
  };

  struct Column {
    V rising;  ///< area times w [m3 s-1]
    V inverse_volume;
    Tracer tracers[N];
  };

  struct Face {
    V section;
    V velocity;  ///< as memory holds it, loaded a level ahead
  };

  struct Carried {
    PerSite<Block, Cells, Column> columns;
    PerSite<Block, Faces<X>, Face> x;
    PerSite<Block, Faces<Y>, Face> y;
  };
  using HaloValues = PerSite<Block, Halo, Values<N, V>>;

  [[nodiscard]] OCEAN_INLINE Site clamped(const Site& p, int k) const {
    return p.on_level(min(max(k, 0), step.geometry.nz - 1));
  }

  template <Axis A, class LandType>
  OCEAN_INLINE void cross_face(const Shared& shared, SideFluxes<A>& fluxes, const LandType& land, const Site& p,
                               Face& face) const {
    const FieldView<Real>& velocity = step.flow.velocity[A];
    const auto open = land.open(face_node(A), p);
    const V carrier = (face.velocity + p.read_2d(velocity.correction)) + p.read_2d(step.flow.shift[A]);
    const V transport = zero_unless(open, face.section * carrier);
    face.velocity = clamped(p, p.k + 1).read(velocity.values);
    fluxes.volume.set(p, transport);

    const Site low = previous<A>(p);
    const auto beside_land = [&]() OCEAN_LAMBDA { return land.beside_land(low) || land.beside_land(p); };
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      V value{};
      if (any(open)) {
        value =
            Scheme::advected(line_from<A>(shared.tracer[n], low), transport, fits_along<A>(land, cc, low), beside_land);
      }
      fluxes.tracer[n].set(p, zero_unless(open, transport * value));
    }
  }

  template <class LandType>
  OCEAN_INLINE void update_cell(const Shared& shared, const LandType& land, const Site& p, Column& column) const {
    const Geometry<Real>& geometry = step.geometry;
    const Real dz = load_constant<Real>(&geometry.levels[p.k].dz);
    const Real inverse_dz = load_constant<Real>(&geometry.levels[p.k].inverse_dz);
    const bool levels_move = step.flow.swelling != nullptr;
    const auto wet = land.open(cc, p);

    V outflow = diff_to_center<X>(shared.x.volume, p) + diff_to_center<Y>(shared.y.volume, p);
    if (levels_move) outflow += zero_unless(wet, p.read_2d(step.flow.swelling));
    column.rising = fma(-dz, outflow, column.rising);

    const auto beside_land = [&]() OCEAN_LAMBDA { return land.beside_land(p) && !land.at_top(p); };
    V tendency[N];
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      Tracer& c = column.tracers[n];
      if (land.at_top(p)) c.line.set_above(top_ghost(tracers[n].top, geometry, cc, p, c.line(0)));
      const V value = Scheme::advected(c.line, column.rising, fits_along<Z>(land, cc, p), beside_land);
      const V above = zero_unless(wet, column.rising * value);
      const V lateral = diff_to_center<X>(shared.x.tracer[n], p) + diff_to_center<Y>(shared.y.tracer[n], p);
      tendency[n] = fma(-fma(above - c.from_below, inverse_dz, lateral), column.inverse_volume, c.pending.tendency);
      c.from_below = above;
    }

    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      const Tracer& c = column.tracers[n];
      const V total = with_boundary_fluxes(tendency[n], tracers[n], geometry, land, cc, p);
      Advance<V> change = advance(step.stepping, tracers[n].memory, p, c.line(0), total, c.pending.memory);
      if (levels_move) {
        change = {change.start * p.read_2d(step.flow.start_ratio), change.rate * p.read_2d(step.flow.stage_ratio)};
      }
      p.write(tracers[n].next, zero_unless(wet, fma(step.stepping.dt, change.rate, change.start)));
    }
  }

  template <class LandType>
  OCEAN_INLINE void step_level(const Block& block, Shared& shared, Carried& carried, int k,
                               const LandType& land) const {
    HaloValues halo;
    load_halo(block, halo, k + 1);
    block.for_each(Cells{}, k, [&](const Site& p) OCEAN_LAMBDA {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        Tracer& c = carried.columns[p].tracers[n];
        c.incoming = clamped(p, k + 1 + reach).read(tracers[n].now.values);
        c.pending = Pending<V>::load(tracers[n], p);
      }
    });

    block.barrier();
    block.for_each(Faces<X>{}, k,
                   [&](const Site& p) OCEAN_LAMBDA { cross_face(shared, shared.x, land, p, carried.x[p]); });
    block.for_each(Faces<Y>{}, k,
                   [&](const Site& p) OCEAN_LAMBDA { cross_face(shared, shared.y, land, p, carried.y[p]); });

    block.barrier();
    block.for_each(Cells{}, k, [&](const Site& p) OCEAN_LAMBDA {
      Column& column = carried.columns[p];
      if (any(land.open(cc, p))) update_cell(shared, land, p, column);
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        column.tracers[n].line.climb(column.tracers[n].incoming);
        shared.tracer[n].set(p, column.tracers[n].line(0));
      }
    });
    share_halo(block, shared, halo);
  }

  OCEAN_INLINE void load_halo(const Block& block, HaloValues& halo, int k) const {
    block.for_each(Halo{}, min(k, step.geometry.nz - 1), [&](const Site& p) OCEAN_LAMBDA {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) halo[p].at[n] = p.read(tracers[n].now.values);
    });
  }

  OCEAN_INLINE void share_halo(const Block& block, Shared& shared, HaloValues& halo) const {
    block.for_each(Halo{}, 0, [&](const Site& p) OCEAN_LAMBDA {
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) shared.tracer[n].set(p, halo[p].at[n]);
    });
  }

  template <Axis A>
  OCEAN_INLINE void start_faces(const Block& block, PerSite<Block, Faces<A>, Face>& faces, int k) const {
    block.for_each(Faces<A>{}, k, [&](const Site& p) OCEAN_LAMBDA {
      faces[p] = {Metrics<Real>(step.geometry).template section<A>(p), p.read(step.flow.velocity[A].values)};
    });
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const Geometry<Real>& geometry = step.geometry;
    const int first = lowest_level(block, geometry, FirstLevel::open, cc);
    if (first == geometry.nz) return;

    Carried carried;
    start_faces<X>(block, carried.x, first);
    start_faces<Y>(block, carried.y, first);
    block.for_each(Cells{}, first, [&](const Site& p) OCEAN_LAMBDA {
      Column& column = carried.columns[p] = {V{}, Metrics<Real>(geometry).inverse_volume(cc, p), {}};
      OCEAN_UNROLL
      for (int n = 0; n < N; ++n) {
        column.tracers[n].line.start(first,
                                     [&](int k) OCEAN_LAMBDA { return clamped(p, k).read(tracers[n].now.values); });
        shared.tracer[n].set(p, column.tracers[n].line(0));
      }
    });
    HaloValues halo;
    load_halo(block, halo, first);
    share_halo(block, shared, halo);

    climb_levels(block, geometry, first, reach,
                 [&](int k, const auto& land) OCEAN_LAMBDA { step_level(block, shared, carried, k, land); });
  }
};

template <int Order, class Real>
void launch_tracers(const TracerStep<Real>& step, std::span<const SteppedField<Real>> tracers) {
  const Geometry<Real>& g = step.geometry;
  for (; tracers.size() >= 2; tracers = tracers.subspan(2)) {
    for_each_block("tracers", g.strides, g.cells, TracerKernel<Real, Order, 2>{step, {tracers[0], tracers[1]}});
  }
  if (!tracers.empty()) for_each_block("tracers", g.strides, g.cells, TracerKernel<Real, Order, 1>{step, {tracers[0]}});
}

}  // namespace ocean
