#include "kernels/dynamics/hydrostatic_pressure.hpp"

#include "core/loops/block.hpp"
#include "core/loops/unrolled.hpp"
#include "kernels/numerics/operators.hpp"
#include "kernels/numerics/sweep.hpp"
#include "kernels/seawater/equation_of_state.hpp"
#include "kernels/seawater/water.hpp"

namespace ocean {
namespace {

/// Integrates buoyancy down a column.
template <class Real, class Seawater>
struct Hydrostatics {
  using V = Lanes<Real>;
  using Site = Point<V>;

  Geometry<Real> geometry;
  Seawater seawater;
  ActiveTracers<Real> tracers;

  struct Column {
    V sigma, surface;      ///< z-star's, or 1 and 0
    V pressure, buoyancy;  ///< of the last cell reached
    V dz;                  ///< down from there
  };

  struct Cell {
    Water<V> water;
    Real z, dz_below;  ///< at rest [m]
  };

  /// The integral starts at the ghost cell, whose half above the surface is not stretched.
  [[nodiscard]] OCEAN_INLINE Column above_surface(const Site& p) const {
    const Metrics<Real> metrics(geometry);

    const V sigma = metrics.sigma(cc, p);
    const V dz = Real(0.5) * geometry.levels.thickness(cc, p).dz * (Real(1) + sigma);
    const Water<V> ghost = Water<V>::at(tracers, p).ghost_above(tracers, geometry, p);
    const V b = seawater.buoyancy(ghost.temperature, ghost.salinity, metrics.height(geometry.levels.z(p.k), p) + dz);
    return {sigma, metrics.height(0, p), V{}, b, dz};
  }

  [[nodiscard]] OCEAN_INLINE Cell load(const Site& p) const {
    return {Water<V>::at(tracers, p), geometry.levels.z(p.k), geometry.levels.distance_below(cc, p).dz};
  }

  OCEAN_INLINE void descend(const Cell& cell, Column& c) const {
    const V b = seawater.buoyancy(cell.water.temperature, cell.water.salinity, fma(c.sigma, cell.z, c.surface));
    c.pressure = fma(Real(-0.5) * c.dz, b + c.buoyancy, c.pressure);
    c.buoyancy = b;
    c.dz = cell.dz_below * c.sigma;
  }
};

/// A GPU that is not full waits for each round of loads, and so takes a `Deep` batch of levels at a time.
template <class Real, class Seawater, bool Deep>
struct PressureKernel {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, Deep ? 2 : 5>, CpuShape<256, 4>>;
  using Shared = NothingShared;
  using Site = typename Block::Site;

  Hydrostatics<Real, Seawater> ocean;
  View3D<Real, ccc> pressure;

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    Sweeps<Block> sweeps(block, ocean.geometry, cc);
    PerSite<Block, Cells, typename Hydrostatics<Real, Seawater>::Column> columns;
    block.for_each(Cells{}, ocean.geometry.nz - 1, [&](const Site& p) { columns[p] = ocean.above_surface(p); });
    sweeps.template run<Direction::down, Deep ? 8 : 4>([&](const Site& p) { return ocean.load(p); },
                                                       [&](const Site& p, const auto& cell) {
                                                         ocean.descend(cell, columns[p]);
                                                         pressure.set(p, columns[p].pressure);
                                                       });
  }
};

/// A block also integrates the columns behind it, to the west and south.
template <class Real, class Seawater>
struct PressureDifferenceKernel {
  // Spare warps take those.
  using Block = BlockOf<Real, std::conditional_t<sizeof(Real) == 8, GpuShape<16, 14, 256, 3>, GpuShape<32, 14, 512, 2>>,
                        CpuShape<256, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;
  using Columns = WithoutCorners<Around<1, 0>>;

  using Integral = typename Hydrostatics<Real, Seawater>::Column;
  using Cell = typename Hydrostatics<Real, Seawater>::Cell;
  /// Levels at a time, as in Sweeps.
  static constexpr int batch = 2;

  Hydrostatics<Real, Seawater> ocean;
  Pressure<Real> pressure;

  struct Planes {
    Plane<Block, Columns> pressure[batch], buoyancy[batch];
  };

  /// Batches take turns, so that one barrier each is enough.
  struct Shared {
    Planes by_turn[2];
  };

  struct Column {
    Integers<V> floor;
    Integral integral;
    Values<batch, Cell> incoming;
    Real z[batch];  ///< of the present batch, at rest [m]
  };

  /// Across the low face along each axis, a level at rest at z rises by `sigma * z + surface` [m].
  struct Tilt {
    V sigma[2], surface[2];
  };

  [[nodiscard]] OCEAN_INLINE Tilt tilt(const Site& p) const {
    const Metrics<Real> metrics(ocean.geometry);
    const auto sigma = [&](const Site& q) { return metrics.sigma(cc, q); };
    const auto surface = [&](const Site& q) { return metrics.height(0, q); };
    return {{diff_to_face<X>(sigma, p), diff_to_face<Y>(sigma, p)},
            {diff_to_face<X>(surface, p), diff_to_face<Y>(surface, p)}};
  }

  /// Calls `body(cell, n)` for each cell with water in the batch from p down.
  template <class Body>
  static OCEAN_INLINE void in_batch(const Site& p, const Column& c, const Body& body) {
    unrolled<batch>([&](int n) {
      if (any(c.floor <= p.k - n)) body(shifted<Z>(p, -n), n);
    });
  }

  OCEAN_INLINE void load_batch(const Site& p, Column& c) const {
    in_batch(p, c, [&](const Site& cell, int n) { c.incoming.at[n] = ocean.load(cell); });
  }

  OCEAN_INLINE void share_batch(Planes& planes, const Site& p, Column& c) const {
    const Values<batch, Cell> cells = c.incoming;
    load_batch(shifted<Z>(p, -batch), c);
    in_batch(p, c, [&](const Site& cell, int n) {
      ocean.descend(cells.at[n], c.integral);
      planes.pressure[n].set(cell, c.integral.pressure);
      planes.buoyancy[n].set(cell, c.integral.buoyancy);
      c.z[n] = cells.at[n].z;
    });
  }

  OCEAN_INLINE void write_batch(const Planes& planes, const Site& p, const Column& c, const Tilt& tilt) const {
    in_batch(p, c, [&](const Site& cell, int n) {
      const auto difference = [&](auto axis) {
        constexpr Axis A = decltype(axis)::value;
        const V rise = fma(tilt.sigma[A], c.z[n], tilt.surface[A]);
        return fma(mean_to_face<A>(planes.buoyancy[n], cell), rise, -diff_to_face<A>(planes.pressure[n], cell));
      };
      for_both_axes([&](auto a) { pressure.difference[a].set(cell, difference(a)); });
    });
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const int top = ocean.geometry.nz - 1;
    const int lowest = lowest_level(block, ocean.geometry, FirstLevel::wet, cc);
    PerSite<Block, Columns, Column> columns;
    PerSite<Block, Cells, Tilt> tilts;
    block.for_each(Cells{}, top, [&](const Site& p) { tilts[p] = tilt(p); });
    block.for_each(Columns{}, top, [&](const Site& p) {
      columns[p] = Column{Land<Real>(ocean.geometry).first_level(FirstLevel::wet, cc, p), ocean.above_surface(p)};
      load_batch(p, columns[p]);
    });

    for (int k = top, turn = 0; k >= lowest; k -= batch, turn = 1 - turn) {
      block.for_each(Columns{}, k, [&](const Site& p) { share_batch(shared.by_turn[turn], p, columns[p]); });
      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) { write_batch(shared.by_turn[turn], p, columns[p], tilts[p]); });
    }
  }
};

}  // namespace

template <class Real>
void integrate_pressure(const Geometry<Real>& geometry, const Extent& extent, const Buoyancy& seawater,
                        const ActiveTracers<Real>& tracers, const Pressure<Real>& pressure) {
  with_seawater<Real>(seawater, [&]<class Seawater>(const Seawater& equation) {
    const Hydrostatics<Real, Seawater> water{geometry, equation, tracers};
    using Small = PressureKernel<Real, Seawater, on_gpu>;
    if (pressure.in_cells && Small::Block::count(extent) <= Small::Block::at_once()) {
      for_each_block("pressure", geometry.strides, extent, Small{water, pressure.in_cells});
    } else if (pressure.in_cells) {
      for_each_block("pressure", geometry.strides, extent,
                     PressureKernel<Real, Seawater, false>{water, pressure.in_cells});
    } else {
      for_each_block("pressure", geometry.strides, extent, PressureDifferenceKernel<Real, Seawater>{water, pressure});
    }
  });
}

#define OCEAN_INSTANTIATE(Real)                                                                                       \
  template void integrate_pressure(const Geometry<Real>&, const Extent&, const Buoyancy&, const ActiveTracers<Real>&, \
                                   const Pressure<Real>&);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
