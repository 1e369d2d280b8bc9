#pragma once

#include "kernels/closures/catke/faces.hpp"
#include "kernels/numerics/sweep.hpp"
#include "kernels/numerics/tridiagonal.hpp"

namespace ocean::catke {

/// Marches up each column, working out every face's shear and every cell's sources once, and eliminating as it goes.
/// The way down gives the new e, and with it the new coefficients, for which the shear waits in the new viscosity's
/// place.
template <class Real>
struct Kernel {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, sizeof(Real) == 8 ? 3 : 4>, CpuShape<128, 2>>;
  using V = typename Block::Value;
  using Site = typename Block::Site;

  using SideFaces = Around<0, 1>;

  Mixer<Real> mixer;
  TurbulenceStep<Real> step;

  /// What is the same on all levels, and would otherwise take up registers.
  struct Shared {
    Plane<Block, SideFaces> correction[2], start_correction[2], side_inverse_sigma[2];
    Plane<Block, Cells> sigma, inverse_sigma, depth, filtered_flux;

    [[nodiscard]] OCEAN_INLINE WaterColumn<V> water(const Site& p) const {
      return {sigma(p), depth(p), filtered_flux(p)};
    }
  };

  struct Velocities {
    Quartet<V> now, start;
  };

  /// For the work on one cell. The first three are of the cell above it.
  struct Loaded {
    Velocities velocities;
    V energy, n2;
    V viscosity;
    Quartet<V> viscosity_beside;
    V diffusivity, advected_energy, history;
    Real dz, inverse_dz, z_top, inverse_dz_top;
  };

  /// What a face gives the centres beside it, which take the mean over their wet faces.
  struct Face {
    V n2, richardson, buoyancy_flux;
    V shear2, production;  ///< already weighted, since each side has its own wet faces
  };

  /// What `gather` leaves for `dissipate`.
  struct Gathered {
    V energy, provisional_energy, buoyancy_flux;
    MeanFlow<V> top;
    Real dz, inverse_dz, z_top, inverse_dz_top;
  };

  struct Column {
    Quartet<Integers<V>> side_floors;
    Integers<V> floor;

    Velocities velocities;  ///< these four are of the cell to work on next
    V energy, n2, root;
    Face below;
    MeanFlow<V> center;
    V held, mean;
  };

  [[nodiscard]] OCEAN_INLINE Loaded load(const Site& level) const {
    const Turbulence<Real>& in = mixer.in;
    const Site above = level_above(level, in.geometry.nz);
    const Site p = level.on_level(max(level.k, 0));
    const Levels<Real>& levels = in.geometry.levels;
    const auto nu = step.last_viscosity;
    return {{on_sides(above, [&](int, Axis a, const Site& q) { return in.velocity.uncorrected[a](q); }),
             on_sides(above, [&](int, Axis a, const Site& q) { return step.start_velocity.uncorrected[a](q); })},
            step.last_energy.fetch(above),
            in.stratification(above),
            nu(p),
            {{nu(previous<X>(p)), nu(next<X>(p)), nu(previous<Y>(p)), nu(next<Y>(p))}},
            in.diffusivity.fetch(p),
            in.energy.fetch(p),
            step.stepping.kind == StageKind::adams_bashforth ? step.energy_history.fetch(p) : V{},
            levels.thickness(cc, p).dz,
            levels.thickness(cc, p).inverse_dz,
            levels.z_top(p.k),
            levels.distance_above(cc, p).inverse_dz};
  }

  /// The weight of a cell's top face in the mean over its wet faces, for a node with this floor.
  [[nodiscard]] OCEAN_INLINE V weight_in_cell(const Site& p, Integers<V> floor) const {
    return select(floor < (p.k + 1 < mixer.in.geometry.nz ? p.k : 0), splat<V>(Real(0.5)), splat<V>(Real(1)));
  }

  /// The mean flow on a cell's top face and at its centre, and the sources of its e.
  OCEAN_INLINE Gathered gather(const Shared& shared, const Site& p, const Loaded& loaded, const Velocities& above,
                               Column& c) const {
    const auto shear_between = [&](const Quartet<V>& low, const Quartet<V>& high) {
      return on_sides(p, [&](int side, Axis a, const Site& q) {
        return shear_of(low.at[side], high.at[side], loaded.inverse_dz_top, shared.side_inverse_sigma[a](q));
      });
    };
    const Quartet<V> shear = shear_between(c.velocities.now, above.now);
    const Quartet<V> start_shear = shear_between(c.velocities.start, above.start);
    const auto shear2 = [&](int side) { return square(shear.at[side]); };
    const auto work = [&](int side) {
      return (loaded.viscosity + loaded.viscosity_beside.at[side]) * (start_shear.at[side] + shear.at[side]) *
             shear.at[side];
    };
    const auto where_wet = [&](int side, V value) { return zero_unless(c.side_floors.at[side] <= p.k, value); };
    const auto in_cell = [&](int side, V value) {
      return where_wet(side, value) * weight_in_cell(p, c.side_floors.at[side]);
    };

    const Real per_work = Real(0.25) * reciprocal(loaded.inverse_dz_top);
    const V production =
        fma(sum_of_means([&](int side) { return in_cell(side, work(side)); }), per_work, c.below.production);
    const auto wet = c.floor <= p.k;
    const auto top = MeanFlow<V>::on_face(c.n2, sum_of_means(shear2), loaded.n2);
    const V flux_on_top = zero_unless(wet, -loaded.diffusivity * top.n2);
    const V weight = weight_in_cell(p, c.floor);
    const V buoyancy_flux = weight * (c.below.buoyancy_flux + flux_on_top);
    c.center = {weight * (c.below.n2 + top.n2),
                c.below.shear2 + sum_of_means([&](int side) { return in_cell(side, shear2(side)); }),
                weight * (c.below.richardson + top.richardson),
                top.n2 + loaded.n2};  // of the last, only the sign counts

    const Real weight_above = p.k + 2 < mixer.in.geometry.nz ? 0.5 : 1;
    c.below = {top.n2, zero_unless(wet, top.richardson), flux_on_top,
               weight_above * sum_of_means([&](int side) { return where_wet(side, shear2(side)); }),
               weight_above * per_work * sum_of_means([&](int side) { return where_wet(side, work(side)); })};

    const V source = fma(production, loaded.inverse_dz, max(buoyancy_flux, Real(0)));
    if (step.stepping.kind == StageKind::adams_bashforth) step.energy_history.set(p, loaded.history + source);
    mixer.in.viscosity.set(p, top.shear2);
    return {c.energy,      fma(step.stepping.dt * step.stepping.weight, source, loaded.advected_energy),
            buoyancy_flux, top,
            loaded.dz,     loaded.inverse_dz,
            loaded.z_top,  loaded.inverse_dz_top};
  }

  OCEAN_INLINE Gathered march(const Shared& shared, const Site& p, const Loaded& loaded, Column& c) const {
    const int k_above = min(p.k + 1, mixer.in.geometry.nz - 1);
    const auto corrected = [&](const Quartet<V>& in_memory, const Plane<Block, SideFaces>* correction) {
      return on_sides(p, [&](int side, Axis a, const Site& q) {
        return Velocity<Real>::corrected(c.side_floors.at[side] <= k_above, in_memory.at[side], correction[a](q));
      });
    };
    const Velocities above{corrected(loaded.velocities.now, shared.correction),
                           corrected(loaded.velocities.start, shared.start_correction)};
    const Gathered gathered = any(c.floor <= p.k) ? gather(shared, p, loaded, above, c) : Gathered{};
    c.velocities = above;
    c.energy = loaded.energy;
    c.n2 = loaded.n2;
    return gathered;
  }

  /// The implicit terms of e in one cell, and their elimination.
  OCEAN_INLINE void dissipate(const Shared& shared, const Site& p, const Gathered& g, Column& c) const {
    const V root = c.root;
    c.root = root_above_zero(c.energy);
    const auto wet = c.floor <= p.k;
    if (!any(wet)) return;

    const V speed = turbulent_speed(root);
    const Lengths<V> at_center(shared.water(p), g.z_top - Real(0.5) * g.dz, c.center, speed, speed);
    const V per_length =
        reciprocal(at_center.of_dissipation()) + zero_unless(c.floor == p.k, g.inverse_dz * shared.inverse_sigma(p));
    const V decay =
        select(g.energy < 0, splat<V>(Real(negative_energy_damping)), zero_unless(g.energy > 0, root * per_length));
    const V sink = zero_unless(g.energy > Real(least_energy), min(g.buoyancy_flux, Real(0)) * reciprocal(g.energy));
    const V damping = fma(step.stepping.dt, decay - sink, Real(1));

    const Lengths<V> on_top(shared.water(p), g.z_top, g.top, speed, turbulent_speed(c.root));
    const V exchange = on_top.coefficient(energy(), mixer.max_energy_diffusivity) * square(shared.inverse_sigma(p)) *
                       (step.stepping.dt * g.inverse_dz_top);
    const Eliminated<V> weights = eliminate(c.held, g.dz * damping, exchange, wet);
    c.mean = weighted_mean(g.provisional_energy * reciprocal(damping), c.mean, weights.from_below, wet);
    mixer.in.energy.set(p, c.mean);
    step.last_energy.set(p, weights.from_above);
  }

  /// Relaxes Jb towards the present flux, over the turnover time of the top cell.
  OCEAN_INLINE void filter_flux(Shared& shared, const Site& p, Column& c) const {
    const Turbulence<Real>& in = mixer.in;
    const V speed = turbulent_speed(root_above_zero(c.mean));
    const V length = Lengths<V>(shared.water(p), in.geometry.levels.z(p.k), c.center, speed, speed).of_dissipation();
    const V flux = step.buoyancy_flux(p);
    const V strongest = max(max(shared.filtered_flux(p), flux), Real(least_buoyancy_flux));
    const V rate = step.stepping.dt * each_lane(strongest / square(length), [](Real x) { return std::cbrt(x); });
    V start = shared.filtered_flux(p);
    if (step.stepping.kind == StageKind::first_runge_kutta) step.start_filtered_flux.set(p, start);
    if (step.stepping.kind == StageKind::later_runge_kutta) start = step.start_filtered_flux.fetch(p);
    shared.filtered_flux.set(p, zero_unless(c.floor <= p.k, fma(rate, flux, start) / (Real(1) + rate)));
    in.filtered_flux.set(p, shared.filtered_flux(p));
  }

  struct Reloaded {
    V mean, weight, n2, shear2;
    Real z_top;
  };

  OCEAN_INLINE void descend(const Shared& shared, const Site& p, const Reloaded& here, Column& c) const {
    c.mean = weighted_mean(here.mean, c.mean, here.weight, c.floor <= p.k);
    mixer.in.energy.set(p, c.mean);
    const V root = root_above_zero(c.mean);
    mixer.set_coefficients(p, Lengths<V>(shared.water(p), here.z_top, MeanFlow<V>::on_face(here.n2, here.shear2, c.n2),
                                         turbulent_speed(root), turbulent_speed(c.root)));
    c.root = root;
    c.n2 = here.n2;
  }

  OCEAN_INLINE void operator()(const Block& block, Shared& shared) const {
    const Turbulence<Real>& in = mixer.in;
    const Metrics<Real> metrics(in.geometry);
    Sweeps<Block> sweeps(block, in.geometry, cc);
    if (sweeps.is_dry()) return;

    block.for_each(SideFaces{}, 0, [&](const Site& p) {
      for_both_axes([&](auto a) {
        shared.correction[a].set(p, in.velocity.correction[a](p));
        shared.start_correction[a].set(p, step.start_velocity.correction[a].or_zero(p));
        shared.side_inverse_sigma[a].set(p, metrics.inverse_sigma(face_node(a), p));
      });
    });
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, 0, [&](const Site& p) {
      const Land<Real> land(in.geometry);
      const auto floors =
          on_sides(p, [&](int, Axis a, const Site& q) { return land.first_level(FirstLevel::wet, face_node(a), q); });
      columns[p] = Column{floors, land.first_level(FirstLevel::wet, cc, p)};
      const WaterColumn<V> water = mixer.water(p);
      shared.sigma.set(p, water.sigma);
      shared.inverse_sigma.set(p, metrics.inverse_sigma(cc, p));
      shared.depth.set(p, water.depth);
      shared.filtered_flux.set(p, water.buoyancy_flux);
    });
    block.barrier();

    sweeps.template run<Direction::up, 1, 1>(
        [&](const Site& p) { return load(p); },
        [&](const Site& p, const Gathered& gathered) { dissipate(shared, p, gathered, columns[p]); },
        [&](const Site& p, const Loaded& loaded) { return march(shared, p, loaded, columns[p]); });
    block.for_each(Cells{}, in.geometry.nz - 1, [&](const Site& p) { filter_flux(shared, p, columns[p]); });
    sweeps.template run<Direction::down, 4>(
        [&](const Site& p) {
          return Reloaded{in.energy.fetch(p), step.last_energy.fetch(p), in.stratification(p), in.viscosity.fetch(p),
                          in.geometry.levels.z_top(p.k)};
        },
        [&](const Site& p, const Reloaded& here) { descend(shared, p, here, columns[p]); });
  }
};

}  // namespace ocean::catke
