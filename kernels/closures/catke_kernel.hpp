#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/closures/catke.hpp"
#include "kernels/closures/catke_formulas.hpp"
#include "kernels/closures/elimination.hpp"
#include "kernels/closures/sweep.hpp"

namespace ocean::catke {

/// A value for each side of a cell: west, east, south and north.
template <class V>
struct Sides {
  V at[4];

  /// From `value(side, axis, face)`, where `face` is the side's own node.
  template <class F>
  static OCEAN_INLINE Sides of(const Point<V>& p, const F& value) {
    return {{value(0, X, p), value(1, X, next<X>(p)), value(2, Y, p), value(3, Y, next<Y>(p))}};
  }
  /// The mean along x plus the mean along y.
  [[nodiscard]] OCEAN_INLINE V means() const { return Scalar<V>(0.5) * ((at[0] + at[1]) + (at[2] + at[3])); }
};

template <class V>
OCEAN_INLINE V mean_square(const Sides<V>& s) {
  return Sides<V>{{square(s.at[0]), square(s.at[1]), square(s.at[2]), square(s.at[3])}}.means();
}

template <class Real, class V>
OCEAN_INLINE Sides<V> load_sides(const FieldView<Real> (&velocity)[2], const Point<V>& p) {
  return Sides<V>::of(p,
                      [&](int /*side*/, Axis a, const Point<V>& q) OCEAN_LAMBDA { return q.read(velocity[a].values); });
}

template <class Real, class V>
OCEAN_INLINE Sides<V> corrected(const FieldView<Real> (&velocity)[2], const Land<Real>& land, const Point<V>& p,
                                const Sides<V>& in_memory) {
  return Sides<V>::of(p, [&](int side, Axis a, const Point<V>& q) OCEAN_LAMBDA {
    const V correction = velocity[a].correction != nullptr ? q.read_2d(velocity[a].correction) : V{};
    return zero_unless(land.open(face_node(a), q), in_memory.at[side] + correction);
  });
}

/// The coefficients of the present state. A step and a restart both go through it, and so get the same bits.
template <class Real>
struct Mixer {
  Mixer(const Catke& caps, const Turbulence<Real>& turbulence)
      : in(turbulence),
        max_viscosity(Real(caps.max_viscosity)),
        max_diffusivity(Real(caps.max_diffusivity)),
        max_energy_diffusivity(Real(caps.max_tke_diffusivity)) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE Water<V> water(const Point<V>& p) const {
    return {Metrics<Real>(in.geometry).stretch(cc, p), p.read_2d(in.geometry.depth[cc]),
            p.read_mutable_2d(in.filtered_flux)};
  }

  /// [s-1], on the face above the cell.
  template <class V>
  [[nodiscard]] OCEAN_INLINE Sides<V> shear(const Point<V>& p, const Sides<V>& here, const Sides<V>& above) const {
    const Metrics<Real> metrics(in.geometry);
    const auto per_dz = load_constant<Real>(&in.geometry.levels[p.k + 1].inverse_dz_face);
    return Sides<V>::of(p, [&](int side, Axis a, const Point<V>& q) OCEAN_LAMBDA {
      return (above.at[side] - here.at[side]) * (per_dz * metrics.inverse_stretch(face_node(a), q));
    });
  }

  template <class V>
  OCEAN_INLINE void set_coefficients(const Point<V>& p, const Water<V>& water, const MeanFlow<V>& flow, V speed,
                                     V speed_above) const {
    // On the surface the stable length is 0, and nothing convects.
    const Lengths<V> lengths(water, load_constant<Real>(&in.geometry.levels[p.k + 1].z_face), flow, speed, speed_above);
    p.write(in.viscosity, lengths.coefficient(momentum(), max_viscosity));
    p.write(in.diffusivity, lengths.coefficient(tracer(), max_diffusivity));
  }

  Turbulence<Real> in;
  Real max_viscosity, max_diffusivity, max_energy_diffusivity;
};

/// Climbs each column, working out every face's shear and every cell's sources once, and eliminating as it goes. The
/// way down gives the new e, and with it the new coefficients, for which the shear waits in the new viscosity's place.
template <class Real>
struct Kernel {
  using Block = BlockOf<Real, GpuShape<32, 4, 128, sizeof(Real) == 8 ? 2 : 4>, CpuShape<128, 2>>;
  using Shared = NothingShared;
  using V = typename Block::Value;
  using Site = typename Block::Site;
  using Memory = typename Stepping<Real>::Memory;

  Mixer<Real> mixer;
  TurbulenceStep<Real> step;

  /// What a face gives the centres beside it, which take the mean over their open faces.
  struct Face {
    V n2, richardson, buoyancy_flux;
    V shear2, production;  ///< already weighted, since each side has its own open faces
  };

  /// Of the cell above the one that is being worked on.
  struct Above {
    Sides<V> velocity, start_velocity;
    V energy, n2;
  };

  struct Loaded {
    Above above;
    V viscosity;
    Sides<V> viscosity_beside;
    V diffusivity, advected_energy, memory;
  };

  struct Column {
    Water<V> water;
    Above cell;
    V root;  ///< of the cell's last e
    Face below;
    MeanFlow<V> center;
    V held, mean;
  };

  [[nodiscard]] OCEAN_INLINE Loaded load(const Site& level) const {
    const Turbulence<Real>& in = mixer.in;
    const Site above = level_above(level, in.geometry.nz);
    const Site p = level.on_level(max(level.k, 0));
    const Real* nu = step.last_viscosity;
    return {{load_sides(in.velocity, above), load_sides(step.start_velocity, above),
             above.read_mutable(step.last_energy), above.read(in.stratification)},
            p.read(nu),
            {{previous<X>(p).read(nu), next<X>(p).read(nu), previous<Y>(p).read(nu), next<Y>(p).read(nu)}},
            p.read_mutable(in.diffusivity),
            p.read_mutable(in.energy),
            step.stepping.memory == Memory::tendency ? p.read_mutable(step.energy_memory) : V{}};
  }

  /// A face's weight in the mean of the cell below it, at this node.
  [[nodiscard]] OCEAN_INLINE V weight_in_cell(Node node, const Site& p) const {
    const Land<Real> land(mixer.in.geometry);
    return select(land.open(node, previous<Z>(p)) && !land.at_top(p), splat<V>(Real(0.5)), splat<V>(Real(1)));
  }

  /// Steps e in one cell, up to the elimination.
  OCEAN_INLINE void advance(const Site& p, const Loaded& loaded, const Above& above, V root_above, Column& c) const {
    const Turbulence<Real>& in = mixer.in;
    const Land<Real> land(in.geometry);
    const Level<Real>& level = in.geometry.levels[p.k];
    const Level<Real>& upper = in.geometry.levels[p.k + 1];
    const auto wet = land.open(cc, p);

    const Sides<V> shear = mixer.shear(p, c.cell.velocity, above.velocity);
    const Sides<V> start_shear = mixer.shear(p, c.cell.start_velocity, above.start_velocity);
    const auto shear2 = Sides<V>::of(p, [&](int side, Axis a, const Site& q) OCEAN_LAMBDA {
      return zero_unless(land.open(face_node(a), q), square(shear.at[side]));
    });
    const auto work = Sides<V>::of(p, [&](int side, Axis a, const Site& q) OCEAN_LAMBDA {
      const V stress = (loaded.viscosity + loaded.viscosity_beside.at[side]) * (start_shear.at[side] + shear.at[side]);
      return zero_unless(land.open(face_node(a), q), stress * shear.at[side]);
    });
    const auto in_cell = [&](const Sides<V>& values) OCEAN_LAMBDA {
      return Sides<V>::of(p, [&](int side, Axis a, const Site& q)
                                 OCEAN_LAMBDA { return values.at[side] * weight_in_cell(face_node(a), q); })
          .means();
    };
    const Real per_work = Real(0.25) * upper.dz_face;
    const V production = fma(in_cell(work), per_work, c.below.production) * level.inverse_dz;

    const auto top = MeanFlow<V>::on_face(c.cell.n2, mean_square(shear), above.n2);
    const V weight = weight_in_cell(cc, p);
    const V buoyancy_flux = zero_unless(wet, -loaded.diffusivity * top.n2);
    const V buoyancy = weight * (c.below.buoyancy_flux + buoyancy_flux);
    c.center = {weight * (c.below.n2 + top.n2), c.below.shear2 + in_cell(shear2),
                weight * (c.below.richardson + top.richardson),
                top.n2 + above.n2};  // of the last, only the sign counts
    const Real weight_above = p.k + 2 < in.geometry.nz ? 0.5 : 1;
    c.below = {top.n2, zero_unless(wet, top.richardson), buoyancy_flux, weight_above * shear2.means(),
               weight_above * per_work * work.means()};
    p.write(in.viscosity, top.shear2);

    const V source = production + max(buoyancy, Real(0));
    if (step.stepping.memory == Memory::tendency) p.write(step.energy_memory, loaded.memory + source);
    const V provisional = fma(step.stepping.dt * step.stepping.weight, source, loaded.advected_energy);

    const V e = c.cell.energy;
    const V speed = turbulent_speed(c.root);
    const V per_stretch = Metrics<Real>(in.geometry).inverse_stretch(cc, p);
    const V per_length = reciprocal(Lengths<V>(c.water, level.z, c.center, speed, speed).of_dissipation()) +
                         zero_unless(land.on_floor(cc, p), level.inverse_dz * per_stretch);
    const V sink = select(e < 0, splat<V>(Real(negative_energy_damping)), zero_unless(e > 0, c.root * per_length)) -
                   zero_unless(e > Real(least_energy), min(buoyancy, Real(0)) * reciprocal(e));
    const V damping = fma(step.stepping.dt, sink, Real(1));

    const V diffusivity = Lengths<V>(c.water, upper.z_face, top, speed, turbulent_speed(root_above))
                              .coefficient(energy(), mixer.max_energy_diffusivity);
    const V exchange = diffusivity * square(per_stretch) * (step.stepping.dt * upper.inverse_dz_face);
    const Eliminated<V> weights = eliminate(c.held, level.dz * damping, exchange, wet);
    c.mean = weighted_mean(provisional * reciprocal(damping), c.mean, weights.from_below, wet);
    p.write(in.energy, c.mean);
    p.write(step.last_energy, weights.from_above);
  }

  OCEAN_INLINE void climb(const Site& p, const Loaded& loaded, Column& c) const {
    const Land<Real> land(mixer.in.geometry);
    const Site upper = level_above(p, mixer.in.geometry.nz);
    const Above above{corrected(mixer.in.velocity, land, upper, loaded.above.velocity),
                      corrected(step.start_velocity, land, upper, loaded.above.start_velocity), loaded.above.energy,
                      loaded.above.n2};
    const V root_above = root_above_zero(above.energy);
    if (any(land.open(cc, p))) advance(p, loaded, above, root_above, c);
    c.cell = above;
    c.root = root_above;
  }

  /// Relaxes Jb towards the present flux, over the turnover time of the top cell.
  OCEAN_INLINE void filter_flux(const Site& p, Column& c) const {
    const Turbulence<Real>& in = mixer.in;
    const V speed = turbulent_speed(root_above_zero(c.mean));
    const V length = Lengths<V>(c.water, in.geometry.levels[p.k].z, c.center, speed, speed).of_dissipation();
    const V flux = p.read_2d(step.buoyancy_flux);
    const V strongest = max(max(c.water.buoyancy_flux, flux), Real(least_buoyancy_flux));
    const V rate =
        step.stepping.dt * each_lane(strongest / square(length), [](Real x) OCEAN_LAMBDA { return std::cbrt(x); });
    V start = c.water.buoyancy_flux;
    if (step.stepping.memory == Memory::new_start) p.write_2d(step.start_filtered_flux, start);
    if (step.stepping.memory == Memory::start) start = p.read_mutable_2d(step.start_filtered_flux);
    c.water.buoyancy_flux = zero_unless(Land<Real>(in.geometry).open(cc, p), fma(rate, flux, start) / (Real(1) + rate));
    p.write_2d(in.filtered_flux, c.water.buoyancy_flux);
  }

  struct Eliminations {
    V mean, weight, n2, shear2;
  };

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const Turbulence<Real>& in = mixer.in;
    const int nz = in.geometry.nz;
    const Land<Real> land(in.geometry);
    const int first = lowest_level(block, in.geometry, FirstLevel::open, cc);
    if (first == nz) return;
    PerSite<Block, Cells, Column> columns;
    block.for_each(Cells{}, 0, [&](const Site& p) OCEAN_LAMBDA { columns[p] = Column{mixer.water(p)}; });

    sweep<Direction::up, 1>(
        block, land, {cc, first, nz, 1}, [&](const Site& p) OCEAN_LAMBDA { return load(p); },
        [&](const Site& p, const Loaded& loaded) OCEAN_LAMBDA { climb(p, loaded, columns[p]); });
    block.for_each(Cells{}, nz - 1, [&](const Site& p) OCEAN_LAMBDA { filter_flux(p, columns[p]); });
    sweep<Direction::down, 4>(
        block, land, {cc, first, nz},
        [&](const Site& p) OCEAN_LAMBDA {
          return Eliminations{p.read_mutable(in.energy), p.read_mutable(step.last_energy), p.read(in.stratification),
                              p.read_mutable(in.viscosity)};
        },
        [&](const Site& p, const Eliminations& here) OCEAN_LAMBDA {
          Column& c = columns[p];
          c.mean = weighted_mean(here.mean, c.mean, here.weight, land.open(cc, p));
          p.write(in.energy, c.mean);
          const V root = root_above_zero(c.mean);
          mixer.set_coefficients(p, c.water, MeanFlow<V>::on_face(here.n2, here.shear2, c.cell.n2),
                                 turbulent_speed(root), turbulent_speed(c.root));
          c.root = root;
          c.cell.n2 = here.n2;
        });
  }
};

}  // namespace ocean::catke
