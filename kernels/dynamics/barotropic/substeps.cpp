#include "core/loops/block.hpp"
#include "grids/horizontal/metrics.hpp"
#include "kernels/dynamics/barotropic/barotropic.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {
namespace {

/// A block runs all its substeps on a copy of itself and its margin, which goes stale by one column each substep.
/// `FreeVolume` adds z-star's changing depth and the forcing of eta.
///
/// Each operation gives the negated bits for negated operands, so a halo beyond the tripolar fold stays an exact image.
template <class Real, bool FreeVolume, class OnGpu>
struct SubstepKernel {
  static constexpr int margin = substeps_per_launch;
  using Block = BlockOf<Real, OnGpu, CpuShape<256, 32>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Copy = Around<margin>;

  Substeps<Real> in;

  struct Shared {
    Plane<Block, Around<margin + 1, margin>> eta;
    Plane<Block, Around<margin, margin + 1>> flux[2];
  };

  /// Transports are held as volume fluxes [m3 s-1], which takes the metrics out of the loop.
  struct Face {
    V flux;
    V forcing;          ///< times dtau and the length: what it adds in a substep [m3 s-1]
    V pressure_factor;  ///< g H dtau dy/dx: what a step of 1 m in eta takes away; with FreeVolume, without H
    V depth;
  };

  struct Column {
    V eta;
    V dtau_over_area;  ///< [s m-2]
    V rise;            ///< in a substep, from the forcing of eta [m]
    Face faces[2];
  };

  struct Sums {
    V average[2], mean_transport[2];
  };

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Face load_face(const Site& p) const {
    constexpr Node node = face_node(A);
    const Metrics<Real> metrics(in.geometry);
    const V depth = in.geometry.depth[node](p);
    const V length = metrics.template spacing<across(A)>(node, p);
    const V per_depth = in.dt * in.gravity * length * metrics.template inverse_spacing<A>(node, p);
    const auto wet = depth > 0;
    return {zero_unless(wet, length * in.from.transport[A](p)), zero_unless(wet, in.dt * length * in.forcing[A](p)),
            zero_unless(wet, FreeVolume ? per_depth : per_depth * depth), depth};
  }

  [[nodiscard]] OCEAN_INLINE Column load_column(const Site& p) const {
    Column column{in.from.eta(p),
                  in.dt * Metrics<Real>(in.geometry).inverse_area(cc, p),
                  V{},
                  {load_face<X>(p), load_face<Y>(p)}};
    if (FreeVolume && in.inflow) {
      column.rise = zero_unless(in.geometry.depth[cc](p) > 0, in.dt * in.inflow(p));
    }
    return column;
  }

  template <Axis A>
  OCEAN_INLINE void accelerate(Shared& shared, const Site& p, V eta, Face& face) const {
    const V eta_behind = shared.eta(previous<A>(p));
    V pressure_factor = face.pressure_factor;
    if constexpr (FreeVolume) {
      pressure_factor *= fma(Real(in.geometry.surface ? 0.5 : 0), eta + eta_behind, face.depth);
    }
    face.flux = fma(-pressure_factor, eta - eta_behind, face.flux + face.forcing);
    shared.flux[A].set(p, face.flux);
  }

  /// Until the last launch the sums stay volume fluxes.
  template <Axis A>
  OCEAN_INLINE void store_face(const Site& p, const Face& face, const Sums& sums) const {
    const V per_length = Metrics<Real>(in.geometry).template inverse_spacing<across(A)>(face_node(A), p);
    const bool is_last = !in.to.eta;
    in.average[A].set(p, is_last ? sums.average[A] * per_length : sums.average[A]);
    in.mean_transport[A].set(p, is_last ? sums.mean_transport[A] * per_length : sums.mean_transport[A]);
    if (!is_last) in.to.transport[A].set(p, face.flux * per_length);
  }

  [[nodiscard]] OCEAN_INLINE Sums load_sums(const Site& p) const {
    if (in.starts_sums) return {};
    return {{in.average[X].fetch(p), in.average[Y].fetch(p)},
            {in.mean_transport[X].fetch(p), in.mean_transport[Y].fetch(p)}};
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    PerSite<Block, Copy, Column> columns;
    PerSite<Block, Cells, Sums> sums;
    block.for_each(Cells{}, 0, [&](const Site& p) { sums[p] = load_sums(p); });
    block.for_each(Copy{}, 0, [&](const Site& p) { columns[p] = load_column(p); });
    block.for_each(Copy{}, 0, [&](const Site& p) { shared.eta.set(p, columns[p].eta); });

    OCEAN_UNROLL_ON_GPU
    for (int m = 0; m < substeps_per_launch; ++m) {
      if (m == in.count) break;
      block.barrier();
      block.for_each(Copy{}, 0, [&](const Site& p) {
        Column& c = columns[p];
        accelerate<X>(shared, p, c.eta, c.faces[X]);
        accelerate<Y>(shared, p, c.eta, c.faces[Y]);
      });
      block.barrier();
      block.for_each(Copy{}, 0, [&](const Site& p) {
        Column& c = columns[p];
        const V outflow =
            (shared.flux[X](next<X>(p)) - c.faces[X].flux) + (shared.flux[Y](next<Y>(p)) - c.faces[Y].flux);
        c.eta = fma(-c.dtau_over_area, outflow, FreeVolume ? c.eta + c.rise : c.eta);
        shared.eta.set(p, c.eta);
      });
      block.for_each(Cells{}, 0, [&](const Site& p) {
        for (const Axis a : {X, Y}) {
          sums[p].average[a] = fma(in.average_weights[m], columns[p].faces[a].flux, sums[p].average[a]);
          sums[p].mean_transport[a] = fma(in.transport_weights[m], columns[p].faces[a].flux, sums[p].mean_transport[a]);
        }
      });
    }

    block.for_each(Cells{}, 0, [&](const Site& p) {
      store_face<X>(p, columns[p].faces[X], sums[p]);
      store_face<Y>(p, columns[p].faces[Y], sums[p]);
      if (in.to.eta) in.to.eta.set(p, columns[p].eta);
    });
  }
};

/// Small blocks repeat more work in their margins, but end sooner if the GPU can run all of them together.
template <bool FreeVolume, class Real>
void launch(const Substeps<Real>& substeps, const Extent& extent) {
  const auto launch_if_fits = [&]<class Shape>(Shape /*shape*/, bool always) {
    using Kernel = SubstepKernel<Real, FreeVolume, Shape>;
    const bool fits = always || Kernel::Block::count(extent) <= Kernel::Block::at_once();
    if (fits) for_each_block("substeps", substeps.geometry.strides, extent, Kernel{substeps});
    return fits;
  };
  constexpr int margin = substeps_per_launch + 1;
  if constexpr (on_gpu) {
    if (launch_if_fits(GpuShape<8, 8, 512, 2, margin>{}, false)) return;
    if (launch_if_fits(GpuShape<16, 16, 928, 1, margin>{}, false)) return;
  }
  launch_if_fits(GpuShape < 32, 16, 512, sizeof(Real) == 8 ? 1 : 2, margin > {}, true);
}

}  // namespace

template <class Real>
void run_substeps(const Substeps<Real>& substeps, const Extent& extent) {
  const Geometry<Real>& g = substeps.geometry;
  if (g.surface || substeps.inflow) {
    launch<true>(substeps, extent);
  } else {
    launch<false>(substeps, extent);
  }
}

template void run_substeps(const Substeps<double>&, const Extent&);
template void run_substeps(const Substeps<float>&, const Extent&);

}  // namespace ocean
