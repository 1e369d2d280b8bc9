#pragma once

#include "grids/tile/field_view.hpp"
#include "kernels/options/atmosphere.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// A 2-D field in the model's own units: what is prescribed, which may be null, plus the atmosphere's part.
template <class Real>
struct Total {
  View2D<const Real> prescribed;
  View2D<Real> sum;
};

template <class Real>
struct AirSeaFields {
  View2D<const Real> weather[Weather::count];
  Velocity<Real> velocity;
  View3D<const Real, ccc> temperature;

  View2D<Real, ccc> fluxes[AirSeaFlux::count];
  Total<Real> heat;         ///< the upward flux of T
  Total<Real> fresh_water;  ///< the forcing of eta if the levels move, and otherwise the upward flux of S
};

/// On the tile's own columns.
template <class Real>
void compute_air_sea_fluxes(const Geometry<Real>& geometry, const AirSea& constants, const Buoyancy& seawater,
                            const AirSeaFields<Real>& fields);

template <class Real>
struct WindStress {
  View2D<const Real, ccc> at_centers[2];  ///< [N m-2], with one column of halo
  Real inverse_density = 0;
  Total<Real> flux[2];  ///< of u and v, upward
};

/// On all the faces of the tile's cells.
template <class Real>
void spread_wind_stress(const Geometry<Real>& geometry, const WindStress<Real>& stress);

}  // namespace ocean
