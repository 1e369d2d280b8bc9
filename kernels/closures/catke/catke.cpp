#include "kernels/closures/catke/catke.hpp"

#include "core/loops/scalar_loops.hpp"
#include "kernels/closures/catke/kernel.hpp"

namespace ocean {
namespace {

template <class Real>
struct Coefficients {
  catke::Mixer<Real> mixer;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const Turbulence<Real>& in = mixer.in;
    const Land<Real> land(in.geometry);
    if (!any(land.wet(cc, p))) return;
    const Point<V> above = level_above(p, in.geometry.nz);
    const Metrics<Real> metrics(in.geometry);
    const Levels<Real>& levels = in.geometry.levels;
    const auto shear = on_sides(p, [&](int /*side*/, Axis a, const Point<V>& q) {
      return catke::shear_of(velocity_at(in.velocity, a, land, q),
                             velocity_at(in.velocity, a, land, q.on_level(above.k)),
                             levels.distance_above(face_node(a), q).inverse_dz, metrics.inverse_sigma(face_node(a), q));
    });
    const auto speed = [&](const Point<V>& q) { return catke::turbulent_speed(catke::root_above_zero(in.energy(q))); };
    const V shear2 = catke::sum_of_means([&](int side) { return square(shear.at[side]); });
    const auto flow = catke::MeanFlow<V>::on_face(in.stratification(p), shear2, in.stratification(above));
    mixer.set_coefficients(p, catke::Lengths<V>(mixer.water(p), levels.z_top(p.k), flow, speed(p), speed(above)));
  }
};

template <class Real>
struct Remember {
  Geometry<Real> geometry;
  FieldView<Real> start;
  View3D<Real> history;

  OCEAN_INLINE void operator()(const Point<Real>& p) const { history.set(p, value_at(start, Land<Real>(geometry), p)); }
};

template <class Real>
struct EnergyFlux {
  Geometry<Real> geometry;
  SurfaceTurbulence<Real> surface;

  template <Axis A, class V>
  [[nodiscard]] OCEAN_INLINE V stress_squared(const Point<V>& p) const {
    if (!surface.stress[A]) return V{};
    const auto on_face = [&](const Point<V>& q) {
      return zero_unless(Land<Real>(geometry).wet(face_node(A), q), square(surface.stress[A](q)));
    };
    return mean_to_center<A>(on_face, p);
  }

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const V stress = sqrt(stress_squared<X>(p) + stress_squared<Y>(p));
    const V dz = geometry.levels.thickness(cc, p).dz * Metrics<Real>(geometry).sigma(cc, p);
    const V convection = Real(catke::convection_input) * max(surface.buoyancy_flux(p), Real(0)) * dz;
    const V prescribed = surface.prescribed.or_zero(p);
    surface.energy_flux.set(p, prescribed - fma(Real(catke::stress_input) * stress, sqrt(stress), convection));
  }
};

}  // namespace

template <class Real>
void compute_catke_coefficients(const Catke& caps, const Turbulence<Real>& turbulence) {
  const Geometry<Real>& g = turbulence.geometry;
  for_each_point<Real>("CATKE coefficients", g.strides, g.cells, 0, g.nz, Coefficients<Real>{{caps, turbulence}});
}

template <class Real>
void step_catke(const Catke& caps, const Turbulence<Real>& turbulence, const TurbulenceStep<Real>& step) {
  const Geometry<Real>& g = turbulence.geometry;
  for_each_block("CATKE", g.strides, g.cells, catke::Kernel<Real>{{caps, turbulence}, step});
}

template <class Real>
void remember_closing_faces(const Geometry<Real>& geometry, const FieldView<Real>& start, View3D<Real> history) {
  const Extent& c = geometry.cells;
  const Extent faces = start.node == fc ? Extent{c.i_end, c.i_end + 1, c.j_begin, c.j_end}
                                        : Extent{c.i_begin, c.i_end, c.j_end, c.j_end + 1};
  for_each_node<Real>("closing faces", geometry.strides, faces, 0, geometry.nz,
                      Remember<Real>{geometry, start, history});
}

template <class Real>
void compute_energy_flux(const Geometry<Real>& geometry, const SurfaceTurbulence<Real>& surface) {
  for_each_point<Real>("CATKE surface flux", geometry.strides, geometry.cells, geometry.nz - 1, geometry.nz,
                       EnergyFlux<Real>{geometry, surface});
}

#define OCEAN_INSTANTIATE(Real)                                                                      \
  template void compute_catke_coefficients(const Catke&, const Turbulence<Real>&);                   \
  template void step_catke(const Catke&, const Turbulence<Real>&, const TurbulenceStep<Real>&);      \
  template void remember_closing_faces(const Geometry<Real>&, const FieldView<Real>&, View3D<Real>); \
  template void compute_energy_flux(const Geometry<Real>&, const SurfaceTurbulence<Real>&);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
