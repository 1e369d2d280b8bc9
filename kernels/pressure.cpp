#include "kernels/pressure.hpp"

#include "core/loops/block.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/formulas/equation_of_state.hpp"

namespace ocean {
namespace {

template <class Real, class Seawater>
struct PressureKernel {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, 8>, CpuShape<256, 4>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = typename Block::Site;

  Geometry<Real> geometry;
  Seawater seawater;
  ActiveTracers<Real> tracers;
  Real* pressure;
  Real* buoyancy;

  struct Column {
    V pressure, buoyancy;  // of the level above
    V dz;                  // down from there
    V tracers[2];          // of this level, loaded a level ahead
  };

  /// The integral starts at the ghost cell, whose half above the surface is not stretched.
  [[nodiscard]] OCEAN_INLINE Column above_surface(const Site& p) const {
    const Metrics<Real> metrics(geometry);
    const Level<Real>& top = geometry.levels[p.k];
    const V dz = Real(0.5) * top.dz * (Real(1) + metrics.stretch(cc, p));
    const V first = p.read(tracers.values[0]);
    const V second = p.read(tracers.values[1]);
    const V b = seawater.buoyancy(top_ghost(tracers.top[0], geometry, cc, p, first),
                                  top_ghost(tracers.top[1], geometry, cc, p, second), metrics.height(top.z, p) + dz);
    return {V{}, b, dz, {first, second}};
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const Metrics<Real> metrics(geometry);
    const Land<Real> land(geometry);
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, geometry.nz - 1, [&](const Site& p) OCEAN_LAMBDA { columns[p] = above_surface(p); });

    for (int k = geometry.nz - 1; k >= 0; --k) {
      const Level<Real> level = geometry.levels[k];
      block.for_each(Cells{}, k, [&](const Site& p) OCEAN_LAMBDA {
        if (p.lanes <= 0 || !any(land.open(cc, p))) return;
        const Column here = columns[p];
        const Site below = p.on_level(max(k - 1, 0));
        const V first = below.read(tracers.values[0]);
        const V second = below.read(tracers.values[1]);
        const V b = seawater.buoyancy(here.tracers[0], here.tracers[1], metrics.height(level.z, p));
        const V integral = fma(Real(-0.5) * here.dz, b + here.buoyancy, here.pressure);
        p.write(pressure, integral);
        if (buoyancy != nullptr) p.write(buoyancy, b);
        columns[p] = {integral, b, level.dz_face * metrics.stretch(cc, p), {first, second}};
      });
    }
  }
};

}  // namespace

template <class Real>
void integrate_pressure(const Geometry<Real>& geometry, const Extent& extent, const Buoyancy& seawater,
                        const ActiveTracers<Real>& tracers, Real* pressure, Real* buoyancy) {
  with_seawater<Real>(seawater, [&]<class Seawater>(const Seawater& equation) {
    for_each_block("pressure", geometry.strides, extent,
                   PressureKernel<Real, Seawater>{geometry, equation, tracers, pressure, buoyancy});
  });
}

#define OCEAN_INSTANTIATE(Real)                                                                                       \
  template void integrate_pressure(const Geometry<Real>&, const Extent&, const Buoyancy&, const ActiveTracers<Real>&, \
                                   Real*, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
