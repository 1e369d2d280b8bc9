#pragma once

#include <array>

#include "drivers/model/model_config.hpp"
#include "drivers/model/prescribed.hpp"
#include "kernels/atmosphere/air_sea.hpp"

namespace ocean {

/// The prescribed atmosphere over one tile, and what it gives the sea.
template <class Real>
struct AtmosphereFields {
  AtmosphereFields(const Atmosphere& atmosphere, const ModelConfig& config, const TileGrid<Real>& tile);

  /// The most 2-D fields that the atmosphere takes, with the records of its weather.
  static constexpr std::size_t surface_count = 3 * Weather::count + AirSeaFlux::count + 5;

  std::array<Prescribed<Real>, Weather::count> weather;
  std::array<Field<Real>, AirSeaFlux::count> fluxes;
  Field<Real> inflow;  ///< z-star only: the forcing of eta, with what is prescribed

  DeviceArray<Real> passing_sunlight;
  int lowest_lit_level = 0;
};

}  // namespace ocean
