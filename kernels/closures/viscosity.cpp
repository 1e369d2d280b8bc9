#include "grids/horizontal/block_metrics.hpp"
#include "grids/masks/mask_policy.hpp"
#include "kernels/closures/friction.hpp"
#include "kernels/closures/lateral.hpp"
#include "kernels/closures/lateral_formulas.hpp"
#include "kernels/dynamics/vorticity.hpp"

namespace ocean {
namespace {

/// Friction as the gradient of a divergence less the curl of a vorticity: of the velocity for the Laplacian closure,
/// and of its Laplacian for the biharmonic one. Only a `Wide` kernel has that one, and Smagorinsky's viscosities.
template <class Real, bool Wide, GridKind Kind>
struct LateralViscosity {
  using Block = BlockOf<Real, GpuShape<32, 7, 320, Wide ? 2 : 3, Wide ? 2 : 1>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  static constexpr int halo = Wide ? 2 : 1;
  using Stencil = Around<halo>;
  /// Its other planes come to eight at most, and one of words.
  using MetricPlanes = SharedMetrics<Block, Kind, halo, 9 * sizeof(Plane<Block, Stencil>)>;
  using Centers = Around<1, 0>;
  using Corners = Around<0, 1>;

  struct Coefficients {
    Real constant;
    Real smagorinsky;  ///< C squared
  };

  Geometry<Real> geometry;
  Coefficients laplacian, biharmonic;
  GridScaling<Real> scaling;
  ViscousFlow<Real> flow;

  struct Shared {
    Plane<Block, Stencil> velocity[2];
    Plane<Block, Stencil, Integers<V>> mask_bits;
    MetricPlanes metrics;
    Plane<Block, Around<1>> laplacian[2];
    Plane<Block, Around<1>> tension, shear;  ///< squared [s-2], at centres and at corners
    Plane<Block, Centers> nu_divergence;     ///< viscosity times divergence times sigma [m2 s-2]
    Plane<Block, Corners> nu_vorticity;      ///< the same of vorticity
  };

  struct Column {
    V correction[2];
    V incoming[2];  ///< the next level's velocities, as memory holds them
    Integers<V> incoming_bits;
  };

  [[nodiscard]] OCEAN_INLINE auto metrics(const Shared& shared) const {
    return Metrics<Real, BlockMetrics<Real, Kind, MetricPlanes>>(geometry, shared.metrics);
  }

  static OCEAN_INLINE Mask<V> has(const Shared& shared, const Site& p, int bit) {
    return MaskBits<V>{shared.mask_bits(p)}.has(bit);
  }

  [[nodiscard]] OCEAN_INLINE bool has_biharmonic() const {
    return Wide && (biharmonic.constant > 0 || biharmonic.smagorinsky > 0);
  }
  [[nodiscard]] OCEAN_INLINE bool has_smagorinsky() const {
    return Wide && (laplacian.smagorinsky > 0 || biharmonic.smagorinsky > 0);
  }

  /// Of the velocity along A. Coasts are free-slip, so nothing passes between it and an immersed neighbour.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V laplacian_of(const Shared& shared, const Site& p) const {
    constexpr Axis other = across(A);
    const auto m = metrics(shared);
    const auto through_center = [&](const Site& q) {
      return m.template spacing<other>(cc, q) * m.sigma(cc, q) * m.template inverse_spacing<A>(cc, q) *
             diff_to_center<A>(shared.velocity[A], q);
    };
    const auto through_corner = [&](const Site& q) {
      return zero_unless(has(shared, q, has_shear + int{A}), m.template spacing<A>(ff, q) * m.sigma(ff, q) *
                                                                 m.template inverse_spacing<other>(ff, q) *
                                                                 diff_to_face<other>(shared.velocity[A], q));
    };
    const V sum = diff_to_face<A>(through_center, p) + diff_to_center<other>(through_corner, p);
    return zero_unless(has(shared, p, velocity_stored + int{A}) && has(shared, p, cell_wet),
                       sum * m.inverse_area_sigma(face_node(A), p));
  }

  /// One component of a vector in the planes, times its spacing along B, or over it.
  template <Axis A, Axis B, class Planes>
  [[nodiscard]] OCEAN_INLINE auto times_spacing(const Shared& shared, const Planes& vector) const {
    return
        [m = metrics(shared), &vector](const Site& q) { return m.template spacing<B>(face_node(A), q) * vector[A](q); };
  }
  template <Axis A, Axis B, class Planes>
  [[nodiscard]] OCEAN_INLINE auto over_spacing(const Shared& shared, const Planes& vector) const {
    return [m = metrics(shared), &vector](const Site& q) {
      return m.template inverse_spacing<B>(face_node(A), q) * vector[A](q);
    };
  }

  template <class Planes>
  [[nodiscard]] OCEAN_INLINE V vorticity(const Shared& shared, const Planes& vector, const Site& p) const {
    return relative_vorticity(
        metrics(shared), [&](Axis a, const Site& q) { return vector[a](q); }, p);
  }

  /// The rates of strain on the sphere, as in Griffies and Hallberg (2000).
  OCEAN_INLINE void share_strain(Shared& shared, const Site& p) const {
    const auto m = metrics(shared);
    const auto tall = [&](Node n) { return m.template spacing<Y>(n, p) * m.template inverse_spacing<X>(n, p); };
    const auto wide = [&](Node n) { return m.template spacing<X>(n, p) * m.template inverse_spacing<Y>(n, p); };
    const V tension = tall(cc) * diff_to_center<X>(over_spacing<X, Y>(shared, shared.velocity), p) -
                      wide(cc) * diff_to_center<Y>(over_spacing<Y, X>(shared, shared.velocity), p);
    const V shear = wide(ff) * diff_to_face<Y>(over_spacing<X, X>(shared, shared.velocity), p) +
                    tall(ff) * diff_to_face<X>(over_spacing<Y, Y>(shared, shared.velocity), p);
    shared.tension.set(p, zero_unless(has(shared, p, cell_wet), square(tension)));
    shared.shear.set(p, zero_unless(has(shared, p, corner_wet) || grips(p), square(shear)));
  }

  /// At a corner: it lies on a wall that is not free-slip.
  [[nodiscard]] OCEAN_INLINE auto grips(const Site& p) const {
    const Extent& d = geometry.domain;
    const auto on = [&](Side side, auto index, int wall) {
      return index == (flow.grips_wall[static_cast<int>(side)] ? wall : -(1 << 30));
    };
    const Integers<V> i = lane_numbers<V>() + p.i;
    const Integers<V> j = Integers<V>{} + p.j;
    return on(Side::west, i, d.i_begin) || on(Side::east, i, d.i_end) || on(Side::south, j, d.j_begin) ||
           on(Side::north, j, d.j_end);
  }

  struct Viscosities {
    V laplacian, biharmonic;
  };

  template <class Strain>
  [[nodiscard]] OCEAN_INLINE Viscosities viscosities(const Shared& shared, Node node, const Site& p,
                                                     const Strain& strain_squared) const {
    const auto m = metrics(shared);
    const V ratio = scaling.ratio(m, node, p);
    Viscosities nu{laplacian.constant * ratio, biharmonic.constant * ratio * square(ratio)};
    if (has_smagorinsky()) {
      const V d2 = spacing_squared(m, node, p);
      const V strain = sqrt(strain_squared());
      const Real most = fastest_friction(flow.dt);
      nu.laplacian = fma(d2, min(laplacian.smagorinsky * strain, most), nu.laplacian);
      nu.biharmonic = fma(Real(0.125) * square(d2), min(biharmonic.smagorinsky * strain, most), nu.biharmonic);
    }
    return nu;
  }

  [[nodiscard]] OCEAN_INLINE V nu_divergence(const Shared& shared, const Site& p) const {
    const auto m = metrics(shared);
    const Viscosities nu = viscosities(shared, cc, p, [&]() {
      const auto pair = [&](const Site& q) { return sum_to_center<X>(shared.shear, q); };
      return fma(Real(0.25), sum_to_center<Y>(pair, p), shared.tension(p));
    });
    V sum = nu.laplacian * lateral_outflow(m, shared.velocity, p);
    if (has_biharmonic()) {
      sum -= nu.biharmonic * m.sigma(cc, p) *
             (diff_to_center<X>(times_spacing<X, Y>(shared, shared.laplacian), p) +
              diff_to_center<Y>(times_spacing<Y, X>(shared, shared.laplacian), p));
    }
    return sum * m.inverse_area(cc, p);
  }

  [[nodiscard]] OCEAN_INLINE V nu_vorticity(const Shared& shared, const Site& p) const {
    const Viscosities nu = viscosities(shared, ff, p, [&]() {
      const auto pair = [&](const Site& q) { return sum_to_face<X>(shared.tension, q); };
      return fma(Real(0.25), sum_to_face<Y>(pair, p), shared.shear(p));
    });
    const auto wet = has(shared, p, corner_wet);
    V sum =
        zero_unless(wet || corner_on_wall(geometry.domain, p), nu.laplacian * vorticity(shared, shared.velocity, p));
    if (has_biharmonic()) sum -= zero_unless(wet || grips(p), nu.biharmonic * vorticity(shared, shared.laplacian, p));
    return sum * metrics(shared).sigma(ff, p);
  }

  template <Axis A>
  OCEAN_INLINE void accelerate(const Shared& shared, const Site& p) const {
    const V force = lateral_friction<A>(metrics(shared), shared.nu_divergence, shared.nu_vorticity, p);
    flow.tendency[A].values.set(p, flow.tendency[A].so_far(p) + force);
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const LevelRange levels = wet_levels(block, geometry);
    if (levels.begin >= levels.end) return;
    shared.metrics.fill(block, geometry);
    PerSite<Block, Stencil, Column> columns;
    PerSite<Block, Cells, Mask<V>> wet;
    const auto load = [&](const Site& p) {
      for (const Axis a : {X, Y}) columns[p].incoming[a] = flow.velocity.uncorrected[a].fetch(p);
      columns[p].incoming_bits = Coastal<V>{geometry.mask_bits, geometry.mask_lag}.fetch(p);
    };
    block.for_each(Stencil{}, levels.begin, [&](const Site& p) {
      for (const Axis a : {X, Y}) columns[p].correction[a] = flow.velocity.correction[a](p);
      load(p);
    });

    for (int k = levels.begin; k < levels.end; ++k) {
      block.for_each(Cells{}, k, [&](const Site& p) { wet[p] = MaskBits<V>{columns[p].incoming_bits}.has(cell_wet); });
      block.for_each(Stencil{}, k, [&](const Site& p) {
        const Column& c = columns[p];
        shared.mask_bits.set(p, c.incoming_bits);
        for (const Axis a : {X, Y}) {
          const auto stored = MaskBits<V>{c.incoming_bits}.has(velocity_stored + int{a});
          shared.velocity[a].set(p, flow.velocity.corrected(stored, c.incoming[a], c.correction[a]));
        }
      });
      block.for_each(Stencil{}, min(k + 1, geometry.nz - 1), load);
      block.barrier();
      if constexpr (Wide) {
        block.for_each(Around<1>{}, k, [&](const Site& p) {
          if (has_smagorinsky()) share_strain(shared, p);
          if (!has_biharmonic()) return;
          shared.laplacian[X].set(p, laplacian_of<X>(shared, p));
          shared.laplacian[Y].set(p, laplacian_of<Y>(shared, p));
        });
        block.barrier();
      }
      block.for_each(Centers{}, k, [&](const Site& p) { shared.nu_divergence.set(p, nu_divergence(shared, p)); });
      block.for_each(Corners{}, k, [&](const Site& p) { shared.nu_vorticity.set(p, nu_vorticity(shared, p)); });
      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (!any(wet[p])) return;
        accelerate<X>(shared, p);
        accelerate<Y>(shared, p);
      });
    }
  }
};

template <bool Wide, class Real>
void launch(const Geometry<Real>& geometry, const Closures& closures, const ViscousFlow<Real>& flow) {
  const Smagorinsky& c = closures.smagorinsky;
  with_grid_kind<on_gpu>(geometry, [&](auto kind) {
    using Kernel = LateralViscosity<Real, Wide, kind.value>;
    const Kernel kernel{geometry,
                        {Real(closures.laplacian.viscosity), Real(square(c.laplacian))},
                        {Real(closures.biharmonic.viscosity), Real(square(c.biharmonic))},
                        GridScaling<Real>(closures),
                        flow};
    for_each_block("lateral viscosity", geometry.strides, geometry.cells, kernel,
                   best_pieces<Kernel>(geometry.cells, geometry.nz, 2));
  });
}

}  // namespace

template <class Real>
void apply_lateral_viscosity(const Geometry<Real>& geometry, const Closures& closures, const ViscousFlow<Real>& flow) {
  if (closures.has_wide_viscosity()) {
    launch<true>(geometry, closures, flow);
  } else {
    launch<false>(geometry, closures, flow);
  }
}

template void apply_lateral_viscosity(const Geometry<double>&, const Closures&, const ViscousFlow<double>&);
template void apply_lateral_viscosity(const Geometry<float>&, const Closures&, const ViscousFlow<float>&);

}  // namespace ocean
