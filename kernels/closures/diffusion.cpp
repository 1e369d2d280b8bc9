#include "kernels/closures/lateral.hpp"
#include "kernels/closures/lateral_formulas.hpp"
#include "kernels/numerics/sides.hpp"

namespace ocean {
namespace {

/// Marches up a block's columns with N tracers. Only a `Wide` kernel has the biharmonic closure, for which it shares
/// the tracers' Laplacians.
template <class Real, int N, bool Wide>
struct LateralDiffusion {
  using OnGpu = std::conditional_t<Wide, GpuShape<32, 8, 352, 2, 2>, GpuShape<32, 8, 256, 3, 1>>;
  using Block = BlockOf<Real, OnGpu, CpuShape<256, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Stencil = Around<Wide ? 2 : 1>;
  using Centers = WithoutCorners<Around<Wide ? 1 : 0>>;

  Geometry<Real> geometry;
  Real laplacian, biharmonic;
  GridScaling<Real> scaling;
  MixedTracer<Real> tracers[N];

  struct Shared {
    Plane<Block, Stencil> tracer[N];
    Plane<Block, Centers> laplacian[N];
  };

  struct Column {
    Quartet<V> conductance;          ///< a face's area for each metre of thickness, over its spacing
    Quartet<Integers<V>> first_wet;  ///< above the surface on a wall
    V inverse_area_sigma;
  };

  struct OwnColumn {
    Quartet<V> ratio;  ///< of GridScaling
    Integers<V> floor;
    V tendency[N], gain[N];
  };

  [[nodiscard]] OCEAN_INLINE Column column_at(const Site& p) const {
    const Metrics<Real> m(geometry);
    const Land<Real> land(geometry);
    const auto conductance = [&](int /*side*/, auto a, const Site& q) {
      return m.template area_per_dz<a.value>(q) * m.template inverse_spacing<a.value>(face_node(a), q);
    };
    const auto first_wet = [&](int /*side*/, Axis a, const Site& q) {
      return land.first_level(FirstLevel::wet, face_node(a), q);
    };
    return {on_sides(p, conductance), on_sides(p, first_wet), m.inverse_area_sigma(cc, p)};
  }

  /// The divergence of `weight(side)` times the gradient of a plane. On a wall, that may follow from the ghost.
  template <bool ThroughWalls, class PlaneType, class Weight>
  [[nodiscard]] OCEAN_INLINE V diffused(const PlaneType& plane, const Site& p, const Column& column,
                                        const Weight& weight) const {
    return column.inverse_area_sigma * net_outflow(on_sides(p, [&](int side, auto a, const Site& q) {
             const Integers<V> first = column.first_wet.at[side];
             const V flux = weight(side) * column.conductance.at[side] * diff_to_face<a.value>(plane, q);
             return zero_unless(ThroughWalls ? first <= p.k || first > geometry.nz : first <= p.k, flux);
           }));
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const LevelRange levels = wet_levels(block, geometry);
    if (levels.begin >= levels.end) return;
    PerSite<Block, Centers, Column> columns;
    PerSite<Block, Cells, OwnColumn> own;
    PerSite<Block, Stencil, Values<N, V>> incoming;
    block.for_each(Centers{}, 0, [&](const Site& p) { columns[p] = column_at(p); });
    block.for_each(Cells{}, 0, [&](const Site& p) {
      const auto ratio = [&](int /*side*/, Axis a, const Site& q) {
        return scaling.ratio(Metrics<Real>(geometry), face_node(a), q);
      };
      own[p] = {on_sides(p, ratio), Land<Real>(geometry).first_level(FirstLevel::wet, cc, p)};
    });
    const auto load = [&](const Site& p) { unrolled<N>([&](int n) { incoming[p].at[n] = tracers[n].now.fetch(p); }); };
    block.for_each(Stencil{}, levels.begin, load);

    for (int k = levels.begin; k < levels.end; ++k) {
      block.for_each(Stencil{}, k,
                     [&](const Site& p) { unrolled<N>([&](int n) { shared.tracer[n].set(p, incoming[p].at[n]); }); });
      block.for_each(Stencil{}, min(k + 1, geometry.nz - 1), load);
      block.for_each(Cells{}, k, [&](const Site& p) {
        unrolled<N>([&](int n) { own[p].tendency[n] = tracers[n].tendency.so_far(p); });
      });

      block.barrier();
      if constexpr (Wide) {
        block.for_each(Centers{}, k, [&](const Site& p) {
          unrolled<N>([&](int n) {
            shared.laplacian[n].set(p, diffused<true>(shared.tracer[n], p, columns[p], [](int) { return Real(1); }));
          });
        });
      }
      block.for_each(Cells{}, k, [&](const Site& p) {
        const auto diffusivity = [&](int side) { return laplacian * own[p].ratio.at[side]; };
        unrolled<N>([&](int n) {
          own[p].gain[n] = laplacian > 0 ? diffused<true>(shared.tracer[n], p, columns[p], diffusivity) : V{};
        });
      });

      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (!any(own[p].floor <= k)) return;
        const auto diffusivity = [&](int side) {
          return biharmonic * own[p].ratio.at[side] * square(own[p].ratio.at[side]);
        };
        unrolled<N>([&](int n) {
          if constexpr (Wide) own[p].gain[n] -= diffused<false>(shared.laplacian[n], p, columns[p], diffusivity);
          tracers[n].tendency.values.set(p, own[p].tendency[n] + own[p].gain[n]);
        });
      });
    }
  }
};

}  // namespace

template <class Real>
void apply_lateral_diffusion(const Geometry<Real>& geometry, const Closures& closures,
                             std::span<const MixedTracer<Real>> tracers) {
  in_pairs(tracers, [&](const auto&... some) {
    const auto launch = [&](auto wide) {
      const LateralDiffusion<Real, sizeof...(some), decltype(wide)::value> kernel{geometry,
                                                                                  Real(closures.laplacian.diffusivity),
                                                                                  Real(closures.biharmonic.diffusivity),
                                                                                  GridScaling<Real>(closures),
                                                                                  {some...}};
      for_each_block("lateral diffusion", geometry.strides, geometry.cells, kernel,
                     best_pieces<decltype(kernel)>(geometry.cells, geometry.nz, 2));
    };
    if (closures.biharmonic.diffusivity > 0) return launch(std::true_type{});
    launch(std::false_type{});
  });
}

template void apply_lateral_diffusion(const Geometry<double>&, const Closures&, std::span<const MixedTracer<double>>);
template void apply_lateral_diffusion(const Geometry<float>&, const Closures&, std::span<const MixedTracer<float>>);

}  // namespace ocean
