#pragma once

#include <array>

namespace ocean {

/// Sunlight falls off with depth d as red_share exp(-d / red_depth) + (1 - red_share) exp(-d / blue_depth).
struct WaterClarity {
  double red_share = 0.58;
  double red_depth = 0.35;  ///< [m]
  double blue_depth = 23;   ///< [m]
};

/// The constants of the exchange between a prescribed atmosphere and the sea.
struct AirSea {
  double wind_height = 10;  ///< [m]
  double air_height = 2;    ///< of the temperature and the humidity [m]
  bool humidity_is_relative = false;
  double albedo = 0.066;
  double emissivity = 0.97;
  WaterClarity clarity;
  double heat_capacity = 3991.86795711963;  ///< of sea water [J kg-1 K-1]
  double reference_salinity = 35;           ///< turns fresh water into a flux of salt, if the levels are fixed [g kg-1]
};

/// What is prescribed, at the cell centres.
struct Weather {
  enum Part {
    wind_x,         ///< along the grid lines [m s-1]
    wind_y,         ///< likewise
    temperature,    ///< [degC]
    humidity,       ///< specific [kg kg-1], or relative [1]
    pressure,       ///< at sea level [Pa]
    shortwave,      ///< downwelling [W m-2]
    longwave,       ///< likewise
    precipitation,  ///< [kg m-2 s-1]
    count
  };
};

/// What the atmosphere gives the sea, at the cell centres.
struct AirSeaFlux {
  enum Part { stress_x, stress_y, sensible_heat, latent_heat, shortwave, net_heat, fresh_water, count };

  const char* name;
  const char* units;
  const char* meaning;
};

inline constexpr std::array<AirSeaFlux, AirSeaFlux::count> air_sea_flux_names{{
    {"wind_stress_x", "N m-2", "stress of the wind along x"},
    {"wind_stress_y", "N m-2", "stress of the wind along y"},
    {"sensible_heat_flux", "W m-2", "sensible heat flux into the sea"},
    {"latent_heat_flux", "W m-2", "latent heat flux into the sea"},
    {"shortwave_flux", "W m-2", "sunlight that enters the sea"},
    {"net_heat_flux", "W m-2", "heat flux from the atmosphere into the sea"},
    {"net_precipitation", "m s-1", "precipitation less evaporation"},
}};

}  // namespace ocean
