#include "kernels/closures/lateral.hpp"
#include "kernels/closures/lateral_formulas.hpp"

namespace ocean {
namespace {

/// Climbs a block's columns with N tracers. Each side face's flux is computed once, and shared.
/// Without isopycnals it needs few registers, and more blocks at once hide its loads.
template <class Real, int N, bool FollowsIsopycnals>
struct LateralDiffusion {
  using Block = BlockOf<Real, GpuShape<32, 7, 256, FollowsIsopycnals ? 3 : 6>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;

  Geometry<Real> geometry;
  Real laplacian, biharmonic, skew, symmetric;
  GridScaling<Real> scaling;
  Isopycnals<Real> isopycnals;
  MixedField<Real> tracers[N];

  struct Shared {
    Plane<Block, Around<1>> laplacian[N];
    Plane<Block, Faces<X>> x[N];  ///< the flux, for each metre of thickness at rest [c m2 s-1]
    Plane<Block, Faces<Y>> y[N];
  };

  struct Column {
    V from_below[N];  ///< [c m s-1]
  };

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V gradient(int n, const Site& p, Mask<V> where) const {
    const V change = diff_to_face<A>([&](const Site& q) { return q.read(tracers[n].now.values); }, p);
    return zero_unless(where, change * Metrics<Real>(geometry).template inverse_spacing<A>(face_node(A), p));
  }

  /// On a wall it follows from the ghost.
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V gradient_with_walls(int n, const Site& p) const {
    const Land<Real> land(geometry);
    return gradient<A>(n, p, land.open(face_node(A), p) || land.on_wall(face_node(A), p));
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V curvature(int n, const Site& p) const {
    const auto flux = [&](const Site& q) {
      return Metrics<Real>(geometry).template section<A>(q) * gradient_with_walls<A>(n, q);
    };
    return diff_to_center<A>(flux, p);
  }

  /// The sum of the vertical gradients on a wet cell's top and bottom.
  [[nodiscard]] OCEAN_INLINE V vertical_gradients(int n, const Site& p) const {
    const Real* c = tracers[n].now.values;
    const V here = p.read(c);
    const V below = zero_unless(Land<Real>(geometry).open(cc, previous<Z>(p)), here - level_below(p).read(c));
    const V above = level_above(p, geometry.nz).read(c) - here;
    return fma(above, geometry.levels[p.k + 1].inverse_dz_face, below * geometry.levels[p.k].inverse_dz_face) *
           Metrics<Real>(geometry).inverse_stretch(cc, p);
  }

  template <Axis A, class Fluxes>
  OCEAN_INLINE void cross_side(const Shared& shared, Fluxes& fluxes, const Site& p) const {
    const Metrics<Real> metrics(geometry);
    const auto open = Land<Real>(geometry).open(face_node(A), p);
    const V ratio = scaling.ratio(metrics, face_node(A), p);
    const bool is_sloping = FollowsIsopycnals && any(open);
    const Slope<V> slope = is_sloping ? isopycnals.template on_side<A>(p) : Slope<V>{};
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      V inward = laplacian > 0 ? laplacian * gradient_with_walls<A>(n, p) : V{};
      if (biharmonic > 0) {
        const V steepening =
            diff_to_face<A>(shared.laplacian[n], p) * metrics.template inverse_spacing<A>(face_node(A), p);
        inward -= zero_unless(open, biharmonic * square(ratio) * steepening);
      }
      if (is_sloping) {
        const V vertical = sum_to_face<A>([&](const Site& q) { return vertical_gradients(n, q); }, p);
        const V tilted = Real(0.25) * (symmetric - skew) * slope.along[0] * vertical;
        inward += zero_unless(open, slope.taper * fma(symmetric, gradient<A>(n, p, open), tilted));
      }
      fluxes[n].set(p, -(metrics.template section<A>(p) * ratio) * inward);
    }
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V gradient_on_top(int n, const Site& p) const {
    const auto on_faces = [&](const Site& q) { return gradient<A>(n, q, Land<Real>(geometry).open(face_node(A), q)); };
    return mean_to_top<A>(on_faces, p, next<Z>(p));
  }

  OCEAN_INLINE void update_cell(const Shared& shared, const Site& p, Column& column) const {
    const Metrics<Real> metrics(geometry);
    const Land<Real> land(geometry);
    const bool is_sloping = FollowsIsopycnals && !land.at_top(p);
    const Slope<V> slope = is_sloping ? isopycnals.on_top(p, next<Z>(p)) : Slope<V>{};
    const V coefficient = is_sloping ? (symmetric + skew) * scaling.ratio(metrics, cc, p) * slope.taper : V{};
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      V above{};
      if (is_sloping) {
        const V tilted = slope.along[X] * gradient_on_top<X>(n, p) + slope.along[Y] * gradient_on_top<Y>(n, p);
        above = zero_unless(land.open(cc, p), -coefficient * tilted);
      }
      const V lateral = diff_to_center<X>(shared.x[n], p) + diff_to_center<Y>(shared.y[n], p);
      const V vertical = (above - column.from_below[n]) * geometry.levels[p.k].inverse_dz;
      const V loss = fma(lateral, metrics.inverse_volume(cc, p), vertical * metrics.inverse_stretch(cc, p));
      p.write(tracers[n].tendency, (tracers[n].adds ? p.read_mutable(tracers[n].tendency) : V{}) - loss);
      column.from_below[n] = above;
    }
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, 0, [&](const Site& p) { columns[p] = {}; });
    for (int k = lowest_level(block, geometry, FirstLevel::open, cc); k < geometry.nz; ++k) {
      if (biharmonic > 0) {
        block.for_each(Around<1>{}, k, [&](const Site& p) {
          const V per_volume = Metrics<Real>(geometry).inverse_volume(cc, p);
          OCEAN_UNROLL
          for (int n = 0; n < N; ++n)
            shared.laplacian[n].set(p, (curvature<X>(n, p) + curvature<Y>(n, p)) * per_volume);
        });
      }
      block.barrier();
      block.for_each(Faces<X>{}, k, [&](const Site& p) { cross_side<X>(shared, shared.x, p); });
      block.for_each(Faces<Y>{}, k, [&](const Site& p) { cross_side<Y>(shared, shared.y, p); });
      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (any(Land<Real>(geometry).open(cc, p))) update_cell(shared, p, columns[p]);
      });
    }
  }
};

template <class Real, class... Fields>
void diffuse(const Geometry<Real>& geometry, const Closures& closures, const BuoyancyGradients<Real>& gradients,
             const Fields&... tracers) {
  const IsopycnalMixing isopycnal = closures.isopycnal.value_or(IsopycnalMixing{});
  const auto launch = [&](auto follows_isopycnals) {
    const LateralDiffusion<Real, sizeof...(Fields), decltype(follows_isopycnals)::value> kernel{
        geometry,
        Real(closures.laplacian.diffusivity),
        Real(closures.biharmonic.diffusivity),
        Real(isopycnal.skew),
        Real(isopycnal.symmetric),
        GridScaling<Real>(closures),
        {isopycnal, gradients},
        {tracers...}};
    for_each_block("lateral diffusion", geometry.strides, geometry.cells, kernel);
  };
  if (isopycnal.skew > 0 || isopycnal.symmetric > 0) return launch(std::true_type{});
  launch(std::false_type{});
}

}  // namespace

template <class Real>
void apply_lateral_diffusion(const Geometry<Real>& geometry, const Closures& closures,
                             const BuoyancyGradients<Real>& gradients, std::span<const MixedField<Real>> tracers) {
  for (; tracers.size() >= 2; tracers = tracers.subspan(2))
    diffuse(geometry, closures, gradients, tracers[0], tracers[1]);
  if (!tracers.empty()) diffuse(geometry, closures, gradients, tracers[0]);
}

#define OCEAN_INSTANTIATE(Real)                                                                                 \
  template void apply_lateral_diffusion(const Geometry<Real>&, const Closures&, const BuoyancyGradients<Real>&, \
                                        std::span<const MixedField<Real>>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
