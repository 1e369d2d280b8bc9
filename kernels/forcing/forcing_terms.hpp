#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/forcing/relaxation.hpp"
#include "kernels/forcing/top_flux.hpp"

namespace ocean {

template <class Real, class V>
OCEAN_INLINE V given_at(const Given<Real>& given, const Point<V>& p, Real otherwise) {
  if (given.by_level) return given.by_level(p);
  return given.at_all_depths ? given.at_all_depths(p) : splat<V>(otherwise);
}

/// [q s-1]
template <class Real, class V>
OCEAN_INLINE V forcing_term(const Forcing<Real>& forcing, const FieldView<Real>& field, const Land<Real>& land,
                            const Point<V>& p) {
  const V source = given_at(forcing.source, p, Real(0));
  if (forcing.rate == 0) return source;
  const V rate = forcing.rate * given_at(forcing.mask, p, Real(1));
  // A target need not be defined where the mask is 0.
  return source + zero_unless(rate != 0, rate * (given_at(forcing.target, p, Real(0)) - value_at(field, land, p)));
}

/// Upward [c m s-1], where the top level has this value.
template <class Real, class V>
OCEAN_INLINE V restoring_flux(const SurfaceRestoring<Real>& restoring, const Point<V>& p, V value) {
  return restoring.target ? restoring.velocity * (value - restoring.target(p)) : V{};
}

}  // namespace ocean
