#include "kernels/closures/lateral.hpp"
#include "kernels/closures/lateral_formulas.hpp"

namespace ocean {
namespace {

/// Marches up a block's columns with N tracers. The flux through each side face is computed once, and shared. The flux
/// through a cell's top needs the level above, so each cell is finished one level late.
template <class Real, int N>
struct IsopycnalDiffusion {
  using Block = BlockOf<Real, GpuShape<16, 14, 288, 2, 1>, CpuShape<128, 12>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Stencil = Around<1>;

  Geometry<Real> geometry;
  Real skew, symmetric;
  GridScaling<Real> scaling;
  Isopycnals<Real> isopycnals;
  MixedTracer<Real> tracers[N];

  /// `n2` and `vertical` are sums of the gradients on a cell's top and bottom, of buoyancy and of the tracers.
  struct Shared {
    Plane<Block, Stencil> tracer[N], vertical[N];
    Plane<Block, Stencil> lateral[2], n2;
    Plane<Block, Stencil> flux[2][N];  ///< for each metre of thickness at rest [c m2 s-1]
    // The same on all levels.
    Plane<Block, Stencil> inverse_spacing[2], scaled_area_per_dz[2];
    Plane<Block, Stencil, Integers<V>> first_wet[2];
  };

  /// What memory holds of a cell and of the face above it.
  struct Loaded {
    V tracers_above[N];
    V lateral[2], n2;
    Real inverse_dz_top;
  };

  /// Before `enter`, the gradients are those on the cell's bottom.
  struct Column {
    Integers<V> floor;
    V inverse_sigma;
    V tracers[N], vertical[N], n2;
    Loaded incoming;
  };

  /// A cell's gradients along x and y, each summed over its two faces.
  struct Gradients {
    V buoyancy[2];
    V tracers[N][2];
  };

  /// The cell that waits for the flux through its top.
  struct Unfinished {
    V inverse_area_sigma, coefficient;
    Gradients gradients;
    V n2;
    V outflow[N], from_below[N], above[N], tendency[N];
    Real inverse_dz;
  };

  [[nodiscard]] OCEAN_INLINE Loaded load(const Site& p) const {
    const BuoyancyGradients<Real>& b = isopycnals.gradients();
    Loaded loaded{{},
                  {b.lateral[X].fetch(p), b.lateral[Y].fetch(p)},
                  b.vertical.fetch(p),
                  geometry.levels.distance_above(cc, p).inverse_dz};
    unrolled<N>([&](int n) { loaded.tracers_above[n] = tracers[n].now.fetch(level_above(p, geometry.nz)); });
    return loaded;
  }

  /// Shares the cell at p, and leaves the column ready for the next.
  OCEAN_INLINE void enter(Shared& shared, const Site& p, Column& c) const {
    const Loaded& loaded = c.incoming;
    unrolled<N>([&](int n) {
      const V change = loaded.tracers_above[n] - c.tracers[n];
      const V on_top = zero_unless(c.floor <= p.k, change * (loaded.inverse_dz_top * c.inverse_sigma));
      shared.tracer[n].set(p, c.tracers[n]);
      shared.vertical[n].set(p, c.vertical[n] + on_top);
      c.tracers[n] = loaded.tracers_above[n];
      c.vertical[n] = on_top;
    });
    for (const Axis a : {X, Y}) shared.lateral[a].set(p, loaded.lateral[a]);
    shared.n2.set(p, c.n2 + loaded.n2);
    c.n2 = loaded.n2;
  }

  /// `p` is on the lowest level that the block works on. Its neighbours' water may go deeper.
  [[nodiscard]] OCEAN_INLINE Column start(Shared& shared, const Site& p) const {
    const Metrics<Real> m(geometry);
    const Land<Real> land(geometry);
    for_both_axes([&](auto a) {
      shared.inverse_spacing[a].set(p, m.template inverse_spacing<a.value>(face_node(a), p));
      shared.scaled_area_per_dz[a].set(p, m.template area_per_dz<a.value>(p) * scaling.ratio(m, face_node(a), p));
      shared.first_wet[a].set(p, land.first_level(FirstLevel::wet, face_node(a), p));
    });
    Column c{land.first_level(FirstLevel::wet, cc, p), m.inverse_sigma(cc, p)};
    unrolled<N>([&](int n) { c.tracers[n] = tracers[n].now(level_below(p)); });
    if (p.k > 0) {
      c.incoming = load(previous<Z>(p));
      enter(shared, previous<Z>(p), c);
    }
    c.incoming = load(p);
    return c;
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V gradient(const Shared& shared, int n, const Site& p) const {
    return zero_unless(shared.first_wet[A](p) <= p.k,
                       diff_to_face<A>(shared.tracer[n], p) * shared.inverse_spacing[A](p));
  }

  template <Axis A>
  OCEAN_INLINE void cross_side(Shared& shared, const Site& p) const {
    constexpr Axis other = across(A);
    const auto cross = [&](const Site& q) { return sum_to_center<other>(shared.lateral[other], q); };
    const Slope<V> slope = isopycnals.slope(shared.lateral[A](p), Real(0.25) * sum_to_face<A>(cross, p),
                                            Real(0.25) * sum_to_face<A>(shared.n2, p));
    const V tilt = Real(0.25) * (symmetric - skew) * slope.along[0];
    const V area_per_dz = slope.taper * shared.scaled_area_per_dz[A](p);
    const auto wet = shared.first_wet[A](p) <= p.k;
    V inward[N];
    unrolled<N>([&](int n) {
      inward[n] = fma(symmetric, gradient<A>(shared, n, p), tilt * sum_to_face<A>(shared.vertical[n], p));
    });
    unrolled<N>([&](int n) { shared.flux[A][n].set(p, zero_unless(wet, -area_per_dz * inward[n])); });
  }

  /// Finds the flux through the bottom of the cell at p, which is the top of `cell`.
  OCEAN_INLINE void cross_bottom(const Shared& shared, const Site& p, Mask<V> is_wet, V n2_on_top,
                                 Unfinished& cell) const {
    Gradients here;
    for_both_axes([&](auto a) {
      constexpr Axis A = decltype(a)::value;
      here.buoyancy[A] = sum_to_center<A>(shared.lateral[A], p);
      unrolled<N>([&](int n) {
        here.tracers[n][A] = sum_to_center<A>([&](const Site& q) { return gradient<A>(shared, n, q); }, p);
      });
    });
    const Gradients& below = cell.gradients;
    const Slope<V> slope = isopycnals.slope(Real(0.25) * (below.buoyancy[X] + here.buoyancy[X]),
                                            Real(0.25) * (below.buoyancy[Y] + here.buoyancy[Y]), cell.n2);
    unrolled<N>([&](int n) {
      const V tilted = slope.along[X] * (below.tracers[n][X] + here.tracers[n][X]) +
                       slope.along[Y] * (below.tracers[n][Y] + here.tracers[n][Y]);
      cell.above[n] = zero_unless(is_wet, Real(-0.25) * cell.coefficient * slope.taper * tilted);
    });
    cell.gradients = here;
    cell.n2 = n2_on_top;
  }

  OCEAN_INLINE void load_unfinished(const Site& p, Unfinished& cell) const {
    cell.inverse_dz = geometry.levels.thickness(cc, p).inverse_dz;
    unrolled<N>([&](int n) { cell.tendency[n] = tracers[n].tendency.so_far(p); });
  }

  OCEAN_INLINE void finish(const Site& p, const Column& column, Unfinished& cell) const {
    if (!any(column.floor <= p.k)) return;
    unrolled<N>([&](int n) {
      const V vertical = (cell.above[n] - cell.from_below[n]) * (cell.inverse_dz * column.inverse_sigma);
      tracers[n].tendency.values.set(p, cell.tendency[n] - fma(cell.outflow[n], cell.inverse_area_sigma, vertical));
      cell.from_below[n] = cell.above[n];
    });
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const LevelRange own = wet_levels(block, geometry);
    if (own.begin >= own.end) return;
    // The fluxes through a piece's bottom and top need the levels beyond them.
    const int first = max(own.begin - 1, lowest_level(block, geometry, FirstLevel::wet, cc));
    const int end = min(own.end + 1, geometry.nz);
    PerSite<Block, Stencil, Column> columns;
    PerSite<Block, Cells, Unfinished> cells;
    block.for_each(Stencil{}, first, [&](const Site& p) { columns[p] = start(shared, p); });
    block.for_each(Cells{}, 0, [&](const Site& p) {
      const Metrics<Real> m(geometry);
      cells[p] = Unfinished{m.inverse_area_sigma(cc, p), (symmetric + skew) * scaling.ratio(m, cc, p)};
    });

    for (int k = first; k < end; ++k) {
      block.for_each(Stencil{}, k, [&](const Site& p) {
        enter(shared, p, columns[p]);
        columns[p].incoming = load(level_above(p, geometry.nz));
      });
      block.for_each(Cells{}, k, [&](const Site& p) { load_unfinished(level_below(p), cells[p]); });

      block.barrier();
      block.for_each(Faces<X>{}, k, [&](const Site& p) { cross_side<X>(shared, p); });
      block.for_each(Faces<Y>{}, k, [&](const Site& p) { cross_side<Y>(shared, p); });
      block.for_each(Cells{}, k,
                     [&](const Site& p) { cross_bottom(shared, p, columns[p].floor < k, columns[p].n2, cells[p]); });

      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (k > first) finish(k > own.begin ? previous<Z>(p) : previous<Z>(p).unstored(), columns[p], cells[p]);
        unrolled<N>([&](int n) {
          cells[p].outflow[n] = diff_to_center<X>(shared.flux[X][n], p) + diff_to_center<Y>(shared.flux[Y][n], p);
        });
      });
    }

    if (own.end < geometry.nz) return;
    block.for_each(Cells{}, geometry.nz - 1, [&](const Site& p) {
      load_unfinished(p, cells[p]);
      unrolled<N>([&](int n) { cells[p].above[n] = V{}; });
      finish(p, columns[p], cells[p]);
    });
  }
};

}  // namespace

template <class Real>
void apply_isopycnal_diffusion(const Geometry<Real>& geometry, const Closures& closures,
                               const BuoyancyGradients<Real>& gradients, std::span<const MixedTracer<Real>> tracers) {
  const IsopycnalMixing mixing = closures.isopycnal.value_or(IsopycnalMixing{});
  in_pairs(tracers, [&](const auto&... some) {
    const IsopycnalDiffusion<Real, sizeof...(some)> kernel{
        geometry, Real(mixing.skew), Real(mixing.symmetric), GridScaling<Real>(closures), {mixing, gradients},
        {some...}};
    for_each_block("isopycnal diffusion", geometry.strides, geometry.cells, kernel,
                   best_pieces<decltype(kernel)>(geometry.cells, geometry.nz, 4));
  });
}

#define OCEAN_INSTANTIATE(Real)                                                                                   \
  template void apply_isopycnal_diffusion(const Geometry<Real>&, const Closures&, const BuoyancyGradients<Real>&, \
                                          std::span<const MixedTracer<Real>>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
