#include "kernels/forcing.hpp"

#include "core/loops/block.hpp"
#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/formulas/forcing_terms.hpp"
#include "kernels/formulas/operators.hpp"

namespace ocean {
namespace {

template <class Real>
struct Force {
  Geometry<Real> geometry;
  FieldView<Real> field;
  Forcing<Real> forcing;
  bool adds;
  Real* tendency;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const Land<Real> land(geometry);
    if (!any(land.open(field.node, p))) return;
    const V term = forcing_term(forcing, field, land, p);
    p.write(tendency, adds ? p.read_mutable(tendency) + term : term);
  }
};

template <class Real>
struct SumTopFlux {
  Geometry<Real> geometry;
  TopFlux<Real> flux;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V value = p.read(flux.tracer);
    V sum = restoring_flux(flux.restoring, p, value);
    if (flux.prescribed != nullptr) sum += p.read_2d(flux.prescribed);
    if (flux.fresh_water != nullptr) sum = fma(p.read_2d(flux.fresh_water), value, sum);
    p.write_2d(flux.sum, zero_unless(Land<Real>(geometry).open(cc, p), sum));
  }
};

template <class Real>
struct Raise {
  Geometry<Real> geometry;
  Real least;
  Real* tracer;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const auto wet = Land<Real>(geometry).open(cc, p);
    if (!any(wet)) return;
    const V value = p.read_mutable(tracer);
    const auto too_low = wet && value < least;
    if (any(too_low)) p.write(tracer, select(too_low, splat<V>(least), value));
  }
};

template <class Real>
struct Drag {
  Geometry<Real> geometry;
  Real linear, quadratic;
  FloorStress<Real> stress;

  template <Axis A>
  OCEAN_INLINE void stress_along(const Point<Real>& column) const {
    constexpr Axis other = across(A);
    const Land<Real> land(geometry);
    const int floor = land.first_level(FirstLevel::open, face_node(A), column);
    if (floor >= geometry.nz) return;
    const Point<Real> p = column.on_level(floor);
    const auto other_squared = [&](const Point<Real>& q) {
      return square(velocity_at<other>(stress.velocity[other], land, q));
    };
    const Real velocity = velocity_at<A>(stress.velocity[A], land, p);
    const Real cross = sum_to_center<other>([&](const Point<Real>& q) { return sum_to_face<A>(other_squared, q); }, p);
    const Real speed = sqrt(fma(velocity, velocity, Real(0.25) * cross));
    const Real prescribed = stress.prescribed[A] != nullptr ? p.read_2d(stress.prescribed[A]) : 0;
    p.write_2d(stress.flux[A], prescribed - fma(quadratic, speed, linear) * velocity);
  }

  OCEAN_INLINE void operator()(const Point<Real>& column) const {
    stress_along<X>(column);
    stress_along<Y>(column);
  }
};

template <class Real>
struct Blend {
  const Real* earlier;
  const Real* later;
  Real weight;
  Real* blend;

  OCEAN_INLINE void operator()(Count n) const { blend[n] = fma(weight, later[n] - earlier[n], earlier[n]); }
};

}  // namespace

template <class Real>
void apply_forcing(const Geometry<Real>& geometry, const FieldView<Real>& field, const Forcing<Real>& forcing,
                   bool adds, Real* tendency) {
  for_each_point<Real>("forcing", geometry.strides, geometry.cells, 0, geometry.nz,
                       Force<Real>{geometry, field, forcing, adds, tendency});
}

template <class Real>
void sum_top_flux(const Geometry<Real>& geometry, const TopFlux<Real>& flux) {
  for_each_point<Real>("top flux", geometry.strides, geometry.cells.grown(geometry.halo), geometry.nz - 1, geometry.nz,
                       SumTopFlux<Real>{geometry, flux});
}

template <class Real>
void raise_to(const Geometry<Real>& geometry, Real least, Real* tracer) {
  for_each_point<Real>("lower limit", geometry.strides, geometry.cells, 0, geometry.nz,
                       Raise<Real>{geometry, least, tracer});
}

template <class Real>
void compute_floor_stress(const Geometry<Real>& geometry, const BottomDrag& drag, const FloorStress<Real>& stress) {
  for_each_node<Real>("drag", geometry.strides, geometry.cells, 0, 1,
                      Drag<Real>{geometry, Real(drag.linear), Real(drag.quadratic), stress});
}

template <class Real>
void blend_records(std::size_t count, const Real* earlier, const Real* later, Real weight, Real* blend) {
  for_each_index("blend records", static_cast<Count>(count), Blend<Real>{earlier, later, weight, blend});
}

#define OCEAN_INSTANTIATE(Real)                                                                                  \
  template void apply_forcing(const Geometry<Real>&, const FieldView<Real>&, const Forcing<Real>&, bool, Real*); \
  template void sum_top_flux(const Geometry<Real>&, const TopFlux<Real>&);                                       \
  template void raise_to(const Geometry<Real>&, Real, Real*);                                                    \
  template void compute_floor_stress(const Geometry<Real>&, const BottomDrag&, const FloorStress<Real>&);        \
  template void blend_records(std::size_t, const Real*, const Real*, Real, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
