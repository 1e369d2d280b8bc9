#include "kernels/dynamics/continuity.hpp"
#include "kernels/dynamics/fused/momentum_launch.hpp"
#include "kernels/numerics/sweep.hpp"

namespace ocean {
namespace {

/// Its two pieces are not levels, but the components.
template <class Real>
struct IntegratePieces {
  using Block = BlockOf<Real, GpuShape<32, 2, 64, 4>, CpuShape<256, 4>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = Point<V>;

  MomentumStep<Real> step;

  struct Loaded {
    V applied, next;
    Real dz;
  };

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const Axis a = block.piece().number == 0 ? X : Y;
    const View3D<Real> next = a == X ? step.stepped[X].next : step.stepped[Y].next;
    Sweeps<Block> sweeps(block, step.geometry, face_node(a));
    PerSite<Block, Cells, DepthIntegrals<V>> sums;
    block.for_each(Cells{}, 0, [&](const Site& p) { sums[p] = DepthIntegrals<V>{}; });
    sweeps.template run<Direction::up, 16>(
        [&](const Site& p) {
          return Loaded{step.applied[a](p), next(p), step.geometry.levels.thickness(face_node(a), p).dz};
        },
        [&](const Site& p, const Loaded& level) { sums[p].add(level.dz, level.applied, level.next); });
    block.for_each(Cells{}, 0, [&](const Site& p) { sums[p].store(step, a, p); });
  }
};

template <class Real>
struct VerticalTransport {
  using Block = BlockOf<Real, GpuShape<32, 2, 64, 4>, CpuShape<256, 4>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = Point<V>;

  Geometry<Real> geometry;
  Velocity<Real> velocity;
  View3D<Real, ccf> transport;

  struct Column {
    ColumnSides<V> sides;
    V area_sigma_rate, transport;
  };

  struct Loaded {
    Quartet<V> velocities;
    Real dz;
  };

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    Sweeps<Block> sweeps(block, geometry, cc);
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, 0, [&](const Site& p) {
      columns[p] = {ColumnSides<V>::of(geometry, velocity, p), geometry.area_sigma_rate.or_zero(p), V{}};
    });
    sweeps.template run<Direction::up, 8>(
        [&](const Site& p) {
          return Loaded{ColumnSides<V>::load(velocity, p), geometry.levels.thickness(cc, p).dz};
        },
        [&](const Site& p, const Loaded& level) {
          Column& c = columns[p];
          const auto along = [&](int low) {
            return outflow_along(level.dz, c.sides.area_per_dz.at[low], c.sides.velocity(low, level.velocities, p.k),
                                 c.sides.area_per_dz.at[low + 1], c.sides.velocity(low + 1, level.velocities, p.k));
          };
          c.transport =
              transport_through_top(c.transport, Real(1), along(0) + along(2), static_cast<bool>(geometry.surface),
                                    [&] { return zero_unless(sweeps.wet(p), level.dz * c.area_sigma_rate); });
          transport.set(p, c.transport);
        });
  }
};

}  // namespace

template <class Real>
void compute_vertical_transport(const Geometry<Real>& geometry, const Velocity<Real>& velocity,
                                View3D<Real, ccf> transport) {
  for_each_block("vertical transport", geometry.strides, geometry.cells.grown(geometry.halo, geometry.halo - 1),
                 VerticalTransport<Real>{geometry, velocity, transport});
}

bool may_cut_levels(const Extent& cells) {
  // With more, the pass that sums the pieces would cost what they gain.
  constexpr Count most_columns_per_processor = on_gpu ? 200 : 2048;
  return processor_count() > 1 &&
         Count{cells.width()} * cells.height() <= most_columns_per_processor * processor_count();
}

template <class Real>
void integrate_pieces(const MomentumStep<Real>& step) {
  for_each_block("depth integrals", step.geometry.strides, step.geometry.cells, IntegratePieces<Real>{step}, 2);
}

template void compute_vertical_transport(const Geometry<double>&, const Velocity<double>&, View3D<double, ccf>);
template void compute_vertical_transport(const Geometry<float>&, const Velocity<float>&, View3D<float, ccf>);
template void integrate_pieces(const MomentumStep<double>&);
template void integrate_pieces(const MomentumStep<float>&);

}  // namespace ocean
