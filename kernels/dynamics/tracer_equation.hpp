#pragma once

// The equation of a tracer c, in flux form:
//
//   d(sigma c)/dt / sigma = -(lateral outflow + vertical outflow) / volume + closures and forcing
//
// Lateral transports and fluxes are for each metre of thickness at rest.

#include "kernels/dynamics/continuity.hpp"

#include "kernels/numerics/reconstruction.hpp"
#include "kernels/numerics/sides.hpp"

namespace ocean {

/// Through a cell's low side [m2 s-1], from the model's velocity there and the correction of the TransportVelocity.
template <class V, class M>
OCEAN_INLINE V lateral_transport(M is_wet, V area_per_dz, V velocity, V correction) {
  return zero_unless(is_wet, area_per_dz * (velocity + correction));
}

/// Through the low A-face of a cell with these mask bits [c m2 s-1]. `c` is the line of values across the face.
template <class Scheme, Axis A, class Line, class V, class Bits>
OCEAN_INLINE V lateral_advective_flux(const Line& c, V transport, const Bits& bits) {
  const V value =
      Scheme::advected(c, transport, bits.template order_limit<A>(cc), [&] { return bits.template beside_land<A>(); });
  return zero_unless(bits.has(velocity_stored + int{A}), transport * value);
}

/// Through the top of a cell on level k of nz [c m3 s-1].
template <class Scheme, class Line, class V, class Bits, class Bottom>
OCEAN_INLINE V vertical_advective_flux(const Line& c, V transport, const Bits& bits, const Bottom& bottom, int k,
                                       int nz) {
  const V value = Scheme::advected(c, transport, bottom.order_limit(k, nz),
                                   [&] { return bits.template beside_land<Z>() && k < nz - 1; });
  return zero_unless(bottom.wet(k), transport * value);
}

/// [c s-1], from the advective fluxes through the cell's faces.
template <class V, class Real>
OCEAN_INLINE V tracer_tendency(const Quartet<V>& lateral_flux, V flux_below, V flux_above, Thickness<Real> thickness,
                               V inverse_area_sigma, V closures_and_forcing) {
  const V lateral_outflow = net_outflow(lateral_flux);
  const Product<V, Real> vertical_outflow{flux_above - flux_below, thickness.inverse_dz};
  const Product<V> advection{vertical_outflow + lateral_outflow, inverse_area_sigma};
  return -advection + closures_and_forcing;
}

}  // namespace ocean
