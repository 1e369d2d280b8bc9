#include "kernels/forcing/bottom_drag.hpp"

#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {
namespace {

template <class Real>
struct Drag {
  Geometry<Real> geometry;
  Real linear, quadratic;
  BottomStress<Real> stress;

  template <Axis A>
  OCEAN_INLINE void stress_along(const Point<Real>& column) const {
    constexpr Axis other = across(A);
    const Land<Real> land(geometry);
    const int floor = land.first_level(FirstLevel::wet, face_node(A), column);
    if (floor >= geometry.nz) return;
    const Point<Real> p = column.on_level(floor);
    const auto other_squared = [&](const Point<Real>& q) {
      return square(velocity_at(stress.velocity, other, land, q));
    };
    const Real velocity = velocity_at(stress.velocity, A, land, p);
    const Real cross = sum_to_center<other>([&](const Point<Real>& q) { return sum_to_face<A>(other_squared, q); }, p);
    const Real speed = sqrt(fma(velocity, velocity, Real(0.25) * cross));
    const Real prescribed = stress.prescribed[A].or_zero(p);
    stress.flux[A].set(p, prescribed - fma(quadratic, speed, linear) * velocity);
  }

  OCEAN_INLINE void operator()(const Point<Real>& column) const {
    stress_along<X>(column);
    stress_along<Y>(column);
  }
};

}  // namespace

template <class Real>
void compute_bottom_stress(const Geometry<Real>& geometry, const BottomDrag& drag, const BottomStress<Real>& stress) {
  for_each_node<Real>("drag", geometry.strides, geometry.cells, 0, 1,
                      Drag<Real>{geometry, Real(drag.linear), Real(drag.quadratic), stress});
}

template void compute_bottom_stress(const Geometry<double>&, const BottomDrag&, const BottomStress<double>&);
template void compute_bottom_stress(const Geometry<float>&, const BottomDrag&, const BottomStress<float>&);

}  // namespace ocean
