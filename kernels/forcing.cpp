#include "kernels/forcing.hpp"

#include "core/loops/block.hpp"
#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/formulas/operators.hpp"

namespace ocean {
namespace {

template <class Real, class V>
OCEAN_INLINE V given_at(const Given<Real>& given, const Point<V>& p, Real otherwise) {
  if (given.values == nullptr) return splat<V>(otherwise);
  return given.has_levels ? p.read(given.values) : p.read_2d(given.values);
}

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
    V term = given_at(forcing.source, p, Real(0));
    if (forcing.rate != 0) {
      const V rate = forcing.rate * given_at(forcing.mask, p, Real(1));
      // A target need not be defined where the mask is 0.
      term += zero_unless(rate != 0, rate * (given_at(forcing.target, p, Real(0)) - value_at(field, land, p)));
    }
    p.write(tendency, adds ? p.read_mutable(tendency) + term : term);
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
  template void compute_floor_stress(const Geometry<Real>&, const BottomDrag&, const FloorStress<Real>&);        \
  template void blend_records(std::size_t, const Real*, const Real*, Real, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
