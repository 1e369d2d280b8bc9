#include "drivers/model/atmosphere/atmosphere_fields.hpp"

#include <cmath>

namespace ocean {

template <class Real>
AtmosphereFields<Real>::AtmosphereFields(const Atmosphere& atmosphere, const ModelConfig& config,
                                         const TileGrid<Real>& tile) {
  for (std::size_t n = 0; n < weather.size(); ++n) {
    weather[n] = Prescribed<Real>::on_level(atmosphere.weather[n], config.grid, tile, cc, config.grid.nz() - 1);
  }
  for (Field<Real>& flux : fluxes) flux = tile.surface_field("air-sea flux");
  if (config.coordinate == VerticalCoordinate::z_star) inflow = tile.surface_field("fresh water");

  constexpr double darkness = 1e-7;
  const auto& [red_share, red_depth, blue_depth] = atmosphere.constants.clarity;
  const double heat_capacity = config.buoyancy.reference_density * atmosphere.constants.heat_capacity;
  std::vector<Real> passing(config.grid.z_faces.size());
  for (std::size_t k = 0; k + 1 < passing.size(); ++k) {
    const double z = config.grid.z_faces[k];
    const double share = red_share * std::exp(z / red_depth) + (1 - red_share) * std::exp(z / blue_depth);
    passing[k] = static_cast<Real>(share < darkness ? 0 : share / heat_capacity);
    if (share < darkness) lowest_lit_level = static_cast<int>(k);
  }
  passing_sunlight = {"sunlight", passing};
}

template struct AtmosphereFields<double>;
template struct AtmosphereFields<float>;

}  // namespace ocean
