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
    Whole<V> floor;
    V stretch, surface;    // z-star's, or 1 and 0
    V pressure, buoyancy;  // of the level above
    V dz;                  // down from there
    V tracers[2];          // of this level, loaded a level ahead
  };

  /// The integral starts at the ghost cell, whose half above the surface is not stretched.
  [[nodiscard]] OCEAN_INLINE Column above_surface(const Site& p) const {
    const Metrics<Real> metrics(geometry);
    const Level<Real>& top = geometry.levels[p.k];
    const V stretch = metrics.stretch(cc, p);
    const V dz = Real(0.5) * top.dz * (Real(1) + stretch);
    const V first = p.read(tracers.values[0]);
    const V second = p.read(tracers.values[1]);
    const V b = seawater.buoyancy(top_ghost(tracers.top[0], geometry, cc, p, first),
                                  top_ghost(tracers.top[1], geometry, cc, p, second), metrics.height(top.z, p) + dz);
    const Whole<V> floor = Land<Real>(geometry).first_level(FirstLevel::open, cc, p);
    return {floor, stretch, metrics.height(0, p), V{}, b, dz, {first, second}};
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, geometry.nz - 1, [&](const Site& p) { columns[p] = above_surface(p); });

    Real z = geometry.levels[geometry.nz - 1].z;
    for (int k = geometry.nz - 1; k >= 0; --k) {
      const Real dz_below = load_constant<Real>(&geometry.levels[k].dz_face);
      const Real z_below = load_constant<Real>(&geometry.levels[max(k - 1, 0)].z);
      block.for_each(Cells{}, k, [&](const Site& p) {
        Column& c = columns[p];
        if (p.lanes <= 0 || !any(c.floor <= k)) return;
        const Site below = p.on_level(max(k - 1, 0));
        const V first = below.read(tracers.values[0]);
        const V second = below.read(tracers.values[1]);
        const V b = seawater.buoyancy(c.tracers[0], c.tracers[1], fma(c.stretch, z, c.surface));
        c.pressure = fma(Real(-0.5) * c.dz, b + c.buoyancy, c.pressure);
        p.write(pressure, c.pressure);
        if (buoyancy != nullptr) p.write(buoyancy, b);
        c.buoyancy = b, c.dz = dz_below * c.stretch, c.tracers[0] = first, c.tracers[1] = second;
      });
      z = z_below;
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
