#pragma once

#include "grids/tile/field_view.hpp"
#include "kernels/options/atmosphere.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// A 2-D field in the model's own units: what is prescribed, which may be null, plus the atmosphere's part.
template <class Real>
struct Total {
  const Real* prescribed = nullptr;
  Real* sum = nullptr;
};

template <class Real>
struct AirSeaFields {
  const Real* weather[Weather::count] = {};
  FieldView<Real> velocity[2];
  const Real* temperature = nullptr;

  Real* fluxes[AirSeaFlux::count] = {};
  Total<Real> heat;         ///< the upward flux of T
  Total<Real> fresh_water;  ///< the forcing of eta if the levels move, and otherwise the upward flux of S
};

/// On the tile's own columns.
template <class Real>
void compute_air_sea_fluxes(const Geometry<Real>& geometry, const AirSea& constants, const Buoyancy& seawater,
                            const AirSeaFields<Real>& fields);

template <class Real>
struct WindStress {
  const Real* at_centers[2] = {};  ///< [N m-2], with one column of halo
  Real inverse_density = 0;
  Total<Real> flux[2];  ///< of u and v, upward
};

/// On all the faces of the tile's cells.
template <class Real>
void spread_wind_stress(const Geometry<Real>& geometry, const WindStress<Real>& stress);

/// Carries down the sunlight that the top flux of T has put into the top cell. The lowest cell takes what is left.
template <class Real>
struct Sunlight {
  const Real* shortwave = nullptr;  ///< 2-D [W m-2]
  /// For each face, what passes it [K m s-1] of 1 W m-2; but 0 for the surface.
  const Real* passing = nullptr;
  int lowest_lit_level = 0;
  bool adds = false;
  Real* tendency = nullptr;
};

template <class Real>
void absorb_sunlight(const Geometry<Real>& geometry, const Sunlight<Real>& sunlight);

}  // namespace ocean
