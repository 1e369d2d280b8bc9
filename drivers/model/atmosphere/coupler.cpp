#include "drivers/model/atmosphere/coupler.hpp"

namespace ocean {
namespace {

constexpr std::size_t temperature = 0;
constexpr std::size_t salinity = 1;

template <class Real>
Total<Real> top_flux_of(const Prognostic<Real>& field) {
  return {field.prescribed_top_flux(), field.computed_flux.data()};
}

}  // namespace

template <class Real>
void Coupler<Real>::update_columns(TileState<Real>& tile, double time) const {
  if (!tile.atmosphere || !config_.atmosphere) return;
  AtmosphereFields<Real>& air = *tile.atmosphere;
  AirSeaFields<Real> fields{
      .velocity = {tile.velocity[X].view(), tile.velocity[Y].view()},
      .temperature = tile.tracers[temperature].now.data(),
      .heat = top_flux_of(tile.tracers[temperature]),
      .fresh_water = air.inflow ? Total<Real>{tile.prescribed_inflow.data(), air.inflow.data()}
                                : top_flux_of(tile.tracers[salinity]),
  };
  for (std::size_t n = 0; n < air.weather.size(); ++n) {
    air.weather[n].update(time);
    fields.weather[n] = air.weather[n].data();
  }
  for (std::size_t n = 0; n < air.fluxes.size(); ++n) fields.fluxes[n] = air.fluxes[n].data();
  compute_air_sea_fluxes(tile.geometry(), config_.atmosphere->constants, config_.buoyancy, fields);
}

template <class Real>
std::vector<SharedField<Real>> Coupler<Real>::shared_fields() const {
  using Tile = const TileState<Real>&;
  if (!config_.atmosphere) return {};
  std::vector<SharedField<Real>> shared;
  for (std::size_t n = 0; n < AirSeaFlux::count; ++n) {
    const bool is_stress = n == AirSeaFlux::stress_x || n == AirSeaFlux::stress_y;
    shared.push_back({{ccc, is_stress, 1, is_stress ? 1 : 0}, [n](Tile t) { return &t.atmosphere->fluxes[n]; }});
  }
  shared.push_back({{ccc, false, 1, 0}, [](Tile t) { return &t.tracers[temperature].computed_flux; }});
  if (config_.coordinate == VerticalCoordinate::z_star) {
    shared.push_back({{ccc, false, 1, halos_.substeps}, [](Tile t) { return &t.atmosphere->inflow; }});
  } else {
    shared.push_back({{ccc, false, 1, 0}, [](Tile t) { return &t.tracers[salinity].computed_flux; }});
  }
  return shared;
}

template <class Real>
void Coupler<Real>::update_stress(const TileState<Real>& tile) const {
  if (!tile.atmosphere) return;
  const auto& fluxes = tile.atmosphere->fluxes;
  spread_wind_stress<Real>(tile.geometry(), {{fluxes[AirSeaFlux::stress_x].data(), fluxes[AirSeaFlux::stress_y].data()},
                                             static_cast<Real>(1 / config_.buoyancy.reference_density),
                                             {top_flux_of(tile.velocity[X]), top_flux_of(tile.velocity[Y])}});
}

template <class Real>
void Coupler<Real>::add_sunlight(TileState<Real>& tile) const {
  if (!tile.atmosphere) return;
  const AtmosphereFields<Real>& air = *tile.atmosphere;
  Prognostic<Real>& heat = tile.tracers[temperature];
  absorb_sunlight<Real>(tile.geometry(), {air.fluxes[AirSeaFlux::shortwave].data(), air.passing_sunlight.data(),
                                          air.lowest_lit_level, heat.take_tendency(), heat.next.data()});
}

template class Coupler<double>;
template class Coupler<float>;

}  // namespace ocean
