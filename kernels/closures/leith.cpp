#include "kernels/closures/leith.hpp"

#include <numbers>

#include "kernels/closures/friction.hpp"
#include "kernels/closures/lateral_formulas.hpp"
#include "kernels/dynamics/vorticity.hpp"

namespace ocean {
namespace {

template <class Real>
struct LeithViscosity {
  using Block = BlockOf<Real, GpuShape<32, 8, 256, 2, 2>, CpuShape<128, 16>>;
  using V = typename Block::Value;
  using Site = Point<V>;

  Geometry<Real> geometry;
  Real constant;  ///< (C / pi)^3
  ViscousFlow<Real> flow;

  struct Shared {
    Plane<Block, Around<2>> velocity[2];
    Plane<Block, Around<1, 2>> vorticity;
    Plane<Block, Around<1>> viscosity;  ///< at centres [m2 s-1]
    Plane<Block, Around<1, 0>> nu_divergence;
    Plane<Block, Around<0, 1>> nu_vorticity;
  };

  /// Coasts are free-slip, and on a wall the ghost has the condition.
  [[nodiscard]] OCEAN_INLINE V vorticity(const Shared& shared, const Site& p) const {
    const auto velocity = [&](Axis a, const Site& q) { return shared.velocity[a](q); };
    return zero_unless(Land<Real>(geometry).wet(ff, p) || corner_on_wall(geometry.domain, p),
                       relative_vorticity(Metrics<Real>(geometry), velocity, p));
  }

  [[nodiscard]] OCEAN_INLINE V viscosity(const Shared& shared, const Site& p) const {
    const Metrics<Real> m(geometry);
    const auto gradient = [&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      const auto difference = [&](const Site& q) { return diff_to_center<A>(shared.vorticity, q); };
      return mean_to_center<across(A)>(difference, p) * m.template inverse_spacing<A>(cc, p);
    };
    // The spacing goes inside the root, which keeps its argument in the range of Float32.
    const V d2 = spacing_squared(m, cc, p);
    V change2{};
    for_both_axes([&](auto axis) { change2 += d2 * gradient(axis) * gradient(axis); });
    return zero_unless(Land<Real>(geometry).wet(cc, p), d2 * min(constant * sqrt(change2), fastest_friction(flow.dt)));
  }

  /// The mean over the wet cells that touch the corner p.
  [[nodiscard]] OCEAN_INLINE V corner_viscosity(const Shared& shared, const Site& p) const {
    const auto around = [&](const auto& value) {
      return sum_to_face<Y>([&](const Site& q) { return sum_to_face<X>(value, q); }, p);
    };
    const auto is_wet = [&](const Site& q) { return zero_unless(Land<Real>(geometry).wet(cc, q), splat<V>(Real(1))); };
    return around(shared.viscosity) * reciprocal(max(around(is_wet), Real(1)));
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const Metrics<Real> m(geometry);
    const Land<Real> land(geometry);
    const LevelRange levels = wet_levels(block, geometry);
    for (int k = levels.begin; k < levels.end; ++k) {
      block.for_each(Around<2>{}, k, [&](const Site& p) {
        for (const Axis a : {X, Y}) shared.velocity[a].set(p, velocity_at(flow.velocity, a, land, p));
      });
      block.barrier();
      block.for_each(Around<1, 2>{}, k, [&](const Site& p) { shared.vorticity.set(p, vorticity(shared, p)); });
      block.barrier();
      block.for_each(Around<1>{}, k, [&](const Site& p) { shared.viscosity.set(p, viscosity(shared, p)); });
      block.barrier();
      block.for_each(Around<1, 0>{}, k, [&](const Site& p) {
        shared.nu_divergence.set(p,
                                 shared.viscosity(p) * lateral_outflow(m, shared.velocity, p) * m.inverse_area(cc, p));
      });
      block.for_each(Around<0, 1>{}, k, [&](const Site& p) {
        shared.nu_vorticity.set(p, corner_viscosity(shared, p) * shared.vorticity(p) * m.sigma(ff, p));
      });
      block.barrier();
      block.for_each(Cells{}, k, [&](const Site& p) {
        for_both_axes([&](auto a) {
          flow.tendency[a].add(p, lateral_friction<a.value>(m, shared.nu_divergence, shared.nu_vorticity, p));
        });
      });
    }
  }
};

}  // namespace

template <class Real>
void apply_leith_viscosity(const Geometry<Real>& geometry, double constant, const ViscousFlow<Real>& flow) {
  const auto cubed = static_cast<Real>(std::pow(constant / std::numbers::pi, 3));
  for_each_block("Leith viscosity", geometry.strides, geometry.cells, LeithViscosity<Real>{geometry, cubed, flow},
                 best_pieces<LeithViscosity<Real>>(geometry.cells, geometry.nz, 1));
}

template void apply_leith_viscosity(const Geometry<double>&, double, const ViscousFlow<double>&);
template void apply_leith_viscosity(const Geometry<float>&, double, const ViscousFlow<float>&);

}  // namespace ocean
