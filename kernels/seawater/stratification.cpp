#include "kernels/seawater/stratification.hpp"

#include "kernels/numerics/sweep.hpp"
#include "kernels/seawater/equation_of_state.hpp"
#include "kernels/seawater/water.hpp"

namespace ocean {
namespace {

/// The change of buoyancy for a change of the tracers, halfway between two nodes at height z [m].
template <class Seawater, class V>
OCEAN_INLINE V change_between(const Seawater& seawater, const Water<V>& low, const Water<V>& high, V z,
                              const Water<V>& change) {
  const Scalar<V> half = 0.5;
  return seawater.change(half * (low.temperature + high.temperature), half * (low.salinity + high.salinity), z,
                         change.temperature, change.salinity);
}

template <class V>
OCEAN_INLINE Water<V> difference(const Water<V>& low, const Water<V>& high) {
  return {high.temperature - low.temperature, high.salinity - low.salinity};
}

template <class Real, class Seawater>
struct Stratification {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, 5>, CpuShape<256, 4>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = typename Block::Site;

  Geometry<Real> geometry;
  Seawater seawater;
  ActiveTracers<Real> tracers;
  View3D<Real, ccf> vertical;
  BoundaryStratification<Real> boundaries;

  struct Column {
    V surface, sigma, inverse_sigma;
    Water<V> above;
  };

  /// A cell, and the face above it at rest.
  struct Loaded {
    Water<V> water;
    Real z, inverse_dz;
  };

  [[nodiscard]] OCEAN_INLINE V on_face(const Column& column, const Loaded& low, const Water<V>& high) const {
    const V z = fma(column.sigma, low.z, column.surface);
    return change_between(seawater, low.water, high, z, difference(low.water, high)) *
           (low.inverse_dz * column.inverse_sigma);
  }

  OCEAN_INLINE void at_surface(const Site& p, const Column& column) const {
    const Water<V>& top = column.above;
    const auto flux = [&](const Condition<Real>& condition) {
      return condition.has_flux() ? condition.values(p) : V{};
    };
    const Water<V> ghost = top.ghost_above(tracers, geometry, p);
    boundaries.surface_flux.set(p, change_between(seawater, top, ghost, column.surface,
                                                  {flux(tracers.temperature_top), flux(tracers.salinity_top)}));
  }

  OCEAN_INLINE void at_bottom(const Site& p, const Column& column) const {
    const Water<V> lowest = Water<V>::at(tracers, p);
    const Water<V> ghost{bottom_ghost(boundaries.temperature_bottom, geometry, cc, p, lowest.temperature),
                         bottom_ghost(boundaries.salinity_bottom, geometry, cc, p, lowest.salinity)};

    boundaries.on_bottom.set(
        p, on_face(column, {ghost, geometry.levels.z_bottom(0), geometry.levels.distance_below(cc, p).inverse_dz},
                   lowest));
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const Metrics<Real> metrics(geometry);
    const LevelRange levels{block.piece().begin(geometry.nz), block.piece().end(geometry.nz)};
    Sweeps<Block> sweeps(block, geometry, cc, levels);
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, min(levels.end, geometry.nz - 1), [&](const Site& p) {
      columns[p] = {metrics.height(Real(0), p), metrics.sigma(cc, p), metrics.inverse_sigma(cc, p),
                    Water<V>::at(tracers, p)};
      if (boundaries.surface_flux && levels.end == geometry.nz) at_surface(p, columns[p]);
      if (boundaries.on_bottom && levels.begin == 0) at_bottom(p.on_level(0), columns[p]);
    });
    sweeps.template run<Direction::down, 2>(
        [&](const Site& p) {
          return Loaded{Water<V>::at(tracers, p), geometry.levels.z_top(p.k),
                        geometry.levels.distance_above(cc, p).inverse_dz};
        },
        [&](const Site& p, const Loaded& here) {
          vertical.set(p, zero_unless(sweeps.wet(p), on_face(columns[p], here, columns[p].above)));
          columns[p].above = here.water;
        });
  }
};

template <class Real, class Seawater>
struct LateralGradients {
  Geometry<Real> geometry;
  Seawater seawater;
  ActiveTracers<Real> tracers;
  BuoyancyGradients<Real> gradients;

  template <Axis A, class V>
  OCEAN_INLINE void along(const Point<V>& p) const {
    const auto wet = Land<Real>(geometry).wet(face_node(A), p);
    if (!any(wet)) return;
    const Metrics<Real> metrics(geometry);
    const Real z = geometry.levels.z(p.k);
    const Water<V> low = Water<V>::at(tracers, previous<A>(p));
    const Water<V> high = Water<V>::at(tracers, p);
    const V height = Real(0.5) * (metrics.height(z, previous<A>(p)) + metrics.height(z, p));
    const V change = change_between(seawater, low, high, height, difference(low, high));
    gradients.lateral[A].set(p, zero_unless(wet, change * metrics.template inverse_spacing<A>(face_node(A), p)));
  }

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    along<X>(p);
    along<Y>(p);
  }
};

}  // namespace

template <class Real>
void compute_stratification(const Geometry<Real>& geometry, const Buoyancy& seawater,
                            const ActiveTracers<Real>& tracers, View3D<Real, ccf> vertical,
                            const BoundaryStratification<Real>& boundaries) {
  with_seawater<Real>(seawater, [&]<class Seawater>(const Seawater& equation) {
    using Kernel = Stratification<Real, Seawater>;
    for_each_block("stratification", geometry.strides, geometry.cells,
                   Kernel{geometry, equation, tracers, vertical, boundaries},
                   best_pieces<Kernel>(geometry.cells, geometry.nz, 3));
  });
}

template <class Real>
void compute_lateral_gradients(const Geometry<Real>& geometry, const Buoyancy& seawater,
                               const ActiveTracers<Real>& tracers, const BuoyancyGradients<Real>& gradients) {
  with_seawater<Real>(seawater, [&]<class Seawater>(const Seawater& equation) {
    for_each_point<Real>("buoyancy gradients", geometry.strides, geometry.cells.grown(1), 0, geometry.nz,
                         LateralGradients<Real, Seawater>{geometry, equation, tracers, gradients});
  });
}

#define OCEAN_INSTANTIATE(Real)                                                                               \
  template void compute_stratification(const Geometry<Real>&, const Buoyancy&, const ActiveTracers<Real>&,    \
                                       View3D<Real, ccf>, const BoundaryStratification<Real>&);               \
  template void compute_lateral_gradients(const Geometry<Real>&, const Buoyancy&, const ActiveTracers<Real>&, \
                                          const BuoyancyGradients<Real>&);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
