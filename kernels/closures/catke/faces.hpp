#pragma once

// What CATKE works out on the face above a cell: the shear, and the coefficients. A step and a restart both go through
// these, and so get the same bits.

#include "grids/tile/field_values.hpp"
#include "kernels/closures/catke/catke.hpp"
#include "kernels/closures/catke/mixing_lengths.hpp"
#include "kernels/numerics/sides.hpp"

namespace ocean::catke {

/// The mean along x plus the mean along y, of `value(side)`.
template <class F>
OCEAN_INLINE auto sum_of_means(const F& value) {
  return Scalar<decltype(value(0))>(0.5) * ((value(0) + value(1)) + (value(2) + value(3)));
}

/// [s-1], from the velocities below and above the face, and the inverse of its thickness at rest.
template <class V>
OCEAN_INLINE V shear_of(V below, V above, Scalar<V> inverse_dz, V inverse_sigma) {
  return (above - below) * (inverse_dz * inverse_sigma);
}

template <class Real>
struct Mixer {
  Mixer(const Catke& caps, const Turbulence<Real>& turbulence)
      : in(turbulence),
        max_viscosity(Real(caps.max_viscosity)),
        max_diffusivity(Real(caps.max_diffusivity)),
        max_energy_diffusivity(Real(caps.max_tke_diffusivity)) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE WaterColumn<V> water(const Point<V>& p) const {
    return {Metrics<Real>(in.geometry).sigma(cc, p), in.geometry.depth[cc](p), in.filtered_flux.fetch(p)};
  }

  /// They come out as 0 on the surface, where the stable length is 0 and nothing convects.
  template <class V>
  OCEAN_INLINE void set_coefficients(const Point<V>& p, const Lengths<V>& lengths) const {
    in.viscosity.set(p, lengths.coefficient(momentum(), max_viscosity));
    in.diffusivity.set(p, lengths.coefficient(tracer(), max_diffusivity));
  }

  Turbulence<Real> in;
  Real max_viscosity, max_diffusivity, max_energy_diffusivity;
};

}  // namespace ocean::catke
