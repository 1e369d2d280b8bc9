#include "kernels/closures/vertical.hpp"

#include "core/loops/scalar_loops.hpp"
#include "kernels/closures/lateral_formulas.hpp"
#include "kernels/numerics/tridiagonal.hpp"

namespace ocean {
namespace {

template <class Real, class V>
OCEAN_INLINE V convective(const VerticalCoefficient<Real>& parts, V stratification) {
  return select(stratification < 0, splat<V>(parts.where_unstable), splat<V>(parts.where_stable));
}

template <class Real>
struct SumCoefficient {
  Geometry<Real> geometry;
  VerticalCoefficient<Real> parts;
  Real symmetric;
  GridScaling<Real> scaling;
  Isopycnals<Real> isopycnals;
  View3D<Real, ccf> sum;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const Land<Real> land(geometry);
    if (!any(land.wet(cc, p))) return;
    if (land.at_top(p)) return sum.set(p, V{});
    V total = splat<V>(parts.constant);
    if (parts.turbulent) total += parts.turbulent(p);
    if (parts.stratification) total += convective(parts, parts.stratification(p));
    if (parts.isopycnals.vertical) {
      const Slope<V> slope = isopycnals.on_top(p);
      const V tapered = slope.taper * (square(slope.along[X]) + square(slope.along[Y]));
      total = fma(symmetric * scaling.ratio(Metrics<Real>(geometry), cc, p), tapered, total);
    }
    sum.set(p, total);
  }
};

/// For N fields at one node. With `OnFace` the coefficient is the mean of the two cells beside it.
template <class Real, int N, bool OnFace>
struct Solve {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, 4>, CpuShape<256, 2>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = typename Block::Site;
  /// Enough loads under way to cover the memory's latency.
  static constexpr int batch = sizeof(Real) == 8 ? 4 : 6;

  VerticalSolve<Real> in;
  Node node;
  View3D<Real> fields[N];

  struct Column {
    V dt;  ///< over the square of the sigma, so that thicknesses can be those at rest
    V held;
    V last[N];
  };

  struct Upward {
    V values[N];
    V coefficients[OnFace ? 2 : 1];
    Real dz, inverse_dz_top;
  };

  struct Downward {
    V values[N];
    V weight;
  };

  template <class Loaded>
  [[nodiscard]] OCEAN_INLINE Loaded load_values(const Site& p) const {
    Loaded loaded{};
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) loaded.values[n] = fields[n].fetch(p);
    return loaded;
  }

  [[nodiscard]] OCEAN_INLINE Upward load_upward(const Site& p) const {
    auto loaded = load_values<Upward>(p);
    loaded.dz = in.geometry.levels.thickness(node, p).dz;
    loaded.inverse_dz_top = in.geometry.levels.distance_above(node, p).inverse_dz;
    if (!in.variable) return loaded;
    loaded.coefficients[0] = in.variable(p);
    if constexpr (OnFace)
      loaded.coefficients[1] = in.variable(shifted<Y>(shifted<X>(p, -int{node == fc}), -int{node == cf}));
    return loaded;
  }

  OCEAN_INLINE void blend(const Site& p, const V (&values)[N], V weight, Mask<V> wet, Column& column) const {
    OCEAN_UNROLL
    for (int n = 0; n < N; ++n) {
      column.last[n] = weighted_mean(values[n], column.last[n], weight, wet);
      fields[n].set(p, column.last[n]);
    }
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    Sweeps<Block> sweeps(block, in.geometry, node);
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, 0, [&](const Site& p) {
      columns[p] = Column{in.dt * square(Metrics<Real>(in.geometry).inverse_sigma(node, p))};
    });

    sweeps.template run<Direction::up, batch>(
        [&](const Site& p) { return load_upward(p); },
        [&](const Site& p, const Upward& loaded) {
          Column& column = columns[p];
          V variable = loaded.coefficients[0];
          if constexpr (OnFace) variable = Real(0.5) * (variable + loaded.coefficients[1]);
          const V exchange =
              (variable + in.constant) * column.dt * (p.k + 1 < in.geometry.nz ? loaded.inverse_dz_top : 0);
          const Eliminated<V> weights = eliminate(column.held, splat<V>(loaded.dz), exchange, sweeps.wet(p));
          in.scratch.set(p, weights.from_above);
          blend(p, loaded.values, weights.from_below, sweeps.wet(p), column);
        });

    sweeps.template run<Direction::down, batch>(
        [&](const Site& p) {
          auto loaded = load_values<Downward>(p);
          loaded.weight = in.scratch.fetch(p);
          return loaded;
        },
        [&](const Site& p, const Downward& loaded) {
          blend(p, loaded.values, loaded.weight, sweeps.wet(p), columns[p]);
        });
  }
};

template <class Real>
struct DiffuseThroughBoundary {
  Geometry<Real> geometry;
  BoundaryDiffusion<Real> in;
  View3D<Real> tendency;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const Land<Real> land(geometry);
    const Node node = in.field.node;
    if (!land.wet(node, p)) return;
    Real coefficient = in.coefficient.constant;
    if (const auto n2 = in.stratification) {
      const Point<Real> other = node == fc ? previous<X>(p) : (node == cf ? previous<Y>(p) : p);
      coefficient += Real(0.5) * (convective(in.coefficient, n2(p)) + convective(in.coefficient, n2(other)));
    }
    const Real inside = value_at(in.field, land, p);
    const Real ghost = in.side == Side::top ? top_ghost(in.condition, geometry, node, p, inside)
                                            : bottom_ghost(in.condition, geometry, node, p, inside);
    const Real per_dz = geometry.levels.thickness(node, p).inverse_dz * Metrics<Real>(geometry).inverse_sigma(node, p);
    tendency.set(p, fma(coefficient * square(per_dz), ghost - inside, tendency.fetch(p)));
  }
};

}  // namespace

template <class Real>
void sum_coefficient(const Geometry<Real>& geometry, const Extent& extent, const Closures& closures,
                     const VerticalCoefficient<Real>& parts, View3D<Real, ccf> sum) {
  const IsopycnalMixing isopycnal = closures.isopycnal.value_or(IsopycnalMixing{});
  for_each_point<Real>(
      "vertical coefficient", geometry.strides, extent, 0, geometry.nz,
      SumCoefficient<Real>{
          geometry, parts, Real(isopycnal.symmetric), GridScaling<Real>(closures), {isopycnal, parts.isopycnals}, sum});
}

template <class Real>
void solve_vertical(const VerticalSolve<Real>& solve, Node node, std::span<const View3D<Real>> fields) {
  const Geometry<Real>& g = solve.geometry;
  for (; node == cc && fields.size() >= 2; fields = fields.subspan(2)) {
    for_each_block("vertical diffusion", g.strides, g.cells, Solve<Real, 2, false>{solve, cc, {fields[0], fields[1]}});
  }
  for (const View3D<Real> field : fields) {
    if (node == cc) {
      for_each_block("vertical diffusion", g.strides, g.cells, Solve<Real, 1, false>{solve, cc, {field}});
    } else {
      for_each_block("vertical viscosity", g.strides, g.cells, Solve<Real, 1, true>{solve, node, {field}});
    }
  }
}

template <class Real>
void add_boundary_diffusion(const Geometry<Real>& geometry, const BoundaryDiffusion<Real>& diffusion,
                            View3D<Real> tendency) {
  const int k = diffusion.side == Side::top ? geometry.nz - 1 : 0;
  for_each_node<Real>("boundary diffusion", geometry.strides, geometry.cells, k, k + 1,
                      DiffuseThroughBoundary<Real>{geometry, diffusion, tendency});
}

#define OCEAN_INSTANTIATE(Real)                                                                  \
  template void sum_coefficient(const Geometry<Real>&, const Extent&, const Closures&,           \
                                const VerticalCoefficient<Real>&, View3D<Real, ccf>);            \
  template void solve_vertical(const VerticalSolve<Real>&, Node, std::span<const View3D<Real>>); \
  template void add_boundary_diffusion(const Geometry<Real>&, const BoundaryDiffusion<Real>&, View3D<Real>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
