#include "kernels/forcing/air_sea.hpp"

#include "core/loops/block.hpp"
#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"
#include "kernels/forcing/bulk_formulae.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {
namespace {

template <class Real, class V>
OCEAN_INLINE void add_up(const Total<Real>& total, const Point<V>& p, V part) {
  total.sum.set(p, total.prescribed ? total.prescribed(p) + part : part);
}

template <class Real>
struct Exchange {
  Geometry<Real> geometry;
  AirSeaFields<Real> fields;
  bulk::SurfaceLayer<Real> layer;
  bool humidity_is_relative;
  Real adiabatic_warming;  ///< of the air, brought down to the sea [K]
  Real wind_height;
  Real absorptivity, emissivity;
  Real per_heat;         ///< [K m3 J-1]
  Real per_fresh_water;  ///< 1, or the salinity that it dilutes

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Real relative_wind(const Point<Real>& p) const {
    const auto current = [&](const Point<Real>& q) { return velocity_at(fields.velocity, A, Land<Real>(geometry), q); };
    return fields.weather[A == X ? Weather::wind_x : Weather::wind_y](p) - mean_to_center<A>(current, p);
  }

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    if (!Land<Real>(geometry).wet(cc, p)) return;
    const auto given = [&](Weather::Part part) { return fields.weather[part](p); };
    const auto set = [&](AirSeaFlux::Part part, Real value) { fields.fluxes[part].set(p, value); };

    constexpr Real over_salt_water = 0.98;
    const Real sea = fields.temperature(p);
    const Real pressure = given(Weather::pressure);
    const Real temperature = given(Weather::temperature);
    Real humidity = given(Weather::humidity);
    if (humidity_is_relative) humidity = bulk::specific_humidity(temperature, pressure, humidity);
    const bulk::Air<Real> surface{sea, bulk::specific_humidity(sea, pressure, over_salt_water)};
    const Real u = relative_wind<X>(p);
    const Real v = relative_wind<Y>(p);
    const bulk::Transfer<Real> c =
        layer.transfer(sqrt(u * u + v * v), {temperature + adiabatic_warming, humidity}, surface);

    constexpr Real gas_constant = 287.05;           // [J kg-1 K-1]
    constexpr Real air_column_weight = 12;          // [Pa m-1]
    constexpr Real stefan_boltzmann = 5.670374e-8;  // [W m-2 K-4]
    constexpr Real per_water_density = 1e-3;        // [m3 kg-1]
    const Real virtual_temperature =
        (c.air.temperature + Real(bulk::zero_celsius)) * (1 + Real(bulk::vapour_lightness) * c.air.humidity);
    const Real mass_flux = c.wind * (pressure - air_column_weight * wind_height) / (gas_constant * virtual_temperature);
    const Real air_heat_capacity = 1005 + 1860 * c.air.humidity;  // [J kg-1 K-1]
    const Real vaporisation = Real(2.501e6) - 2370 * sea;         // [J kg-1]

    const Real evaporation = mass_flux * c.moisture * (surface.humidity - c.air.humidity);
    const Real sensible = mass_flux * c.heat * air_heat_capacity * (c.air.temperature - sea);
    const Real latent = -vaporisation * evaporation;
    const Real shortwave = absorptivity * given(Weather::shortwave);
    const Real emitted = stefan_boltzmann * square(square(sea + Real(bulk::zero_celsius)));
    const Real net_heat = (sensible + latent) + (shortwave + emissivity * (given(Weather::longwave) - emitted));
    const Real fresh_water = per_water_density * (given(Weather::precipitation) - evaporation);

    set(AirSeaFlux::stress_x, mass_flux * c.drag * u);
    set(AirSeaFlux::stress_y, mass_flux * c.drag * v);
    set(AirSeaFlux::sensible_heat, sensible);
    set(AirSeaFlux::latent_heat, latent);
    set(AirSeaFlux::shortwave, shortwave);
    set(AirSeaFlux::net_heat, net_heat);
    set(AirSeaFlux::fresh_water, fresh_water);
    add_up(fields.heat, p, -per_heat * net_heat);
    add_up(fields.fresh_water, p, per_fresh_water * fresh_water);
  }
};

template <class Real>
struct SpreadStress {
  WindStress<Real> stress;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    for_both_axes([&](auto axis) {
      constexpr Axis A = decltype(axis)::value;
      const auto at_center = [&](const Point<V>& q) { return stress.at_centers[A](q); };
      add_up(stress.flux[A], p, -stress.inverse_density * mean_to_face<A>(at_center, p));
    });
  }
};

}  // namespace

template <class Real>
void compute_air_sea_fluxes(const Geometry<Real>& geometry, const AirSea& constants, const Buoyancy& seawater,
                            const AirSeaFields<Real>& fields) {
  constexpr double lapse_rate = 0.0098;  // [K m-1]
  for_each_node<Real>("air-sea fluxes", geometry.strides, geometry.cells, geometry.nz - 1, geometry.nz,
                      Exchange<Real>{geometry,
                                     fields,
                                     {constants.wind_height, constants.air_height, seawater.gravity},
                                     constants.humidity_is_relative,
                                     Real(lapse_rate * constants.air_height),
                                     Real(constants.wind_height),
                                     Real(1 - constants.albedo),
                                     Real(constants.emissivity),
                                     Real(1 / (seawater.reference_density * constants.heat_capacity)),
                                     Real(geometry.surface ? 1 : constants.reference_salinity)});
}

template <class Real>
void spread_wind_stress(const Geometry<Real>& geometry, const WindStress<Real>& stress) {
  for_each_column<Real>("wind stress", geometry.strides, geometry.cells.grown(0, 1), SpreadStress<Real>{stress});
}

#define OCEAN_INSTANTIATE(Real)                                                               \
  template void compute_air_sea_fluxes(const Geometry<Real>&, const AirSea&, const Buoyancy&, \
                                       const AirSeaFields<Real>&);                            \
  template void spread_wind_stress(const Geometry<Real>&, const WindStress<Real>&);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
