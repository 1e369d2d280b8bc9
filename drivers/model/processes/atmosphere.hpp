#pragma once

#include <cmath>

#include "drivers/model/processes/process.hpp"
#include "kernels/forcing/air_sea.hpp"
#include "kernels/forcing/shortwave.hpp"

namespace ocean::process {

/// A prescribed atmosphere. Its fluxes join the top fluxes of u, v, T and S and the forcing of eta, which is where
/// CATKE and the budgets find them.
struct Atmosphere : Process {
  static bool is_needed(const ModelConfig& config) { return config.atmosphere.has_value(); }

  static void declare(const ModelConfig& config, Registry& registry) {
    if (!config.atmosphere) return;
    for (std::size_t n = 0; n < Weather::count; ++n)
      registry.add_input({weather(n), config.atmosphere->weather.at(n), ccc, Side::top});
    for (std::size_t n = 0; n < AirSeaFlux::count; ++n) {
      const auto& [name, units, meaning] = air_sea_flux_names.at(n);
      const bool is_stress = n == AirSeaFlux::stress_x || n == AirSeaFlux::stress_y;
      registry.add({{name, ccc, false, FieldRole::diagnostic, units, meaning},
                    is_stress ? Halo::one_column : Halo::fold,
                    is_stress});
    }
    registry.add_2d("u.computed_flux", fcc);
    registry.add_2d("v.computed_flux", cfc);
    registry.add_2d("T.computed_flux", ccc, Halo::fold);
    // With z-star, fresh water dilutes S by its volume.
    registry.add_2d(config.levels_move() ? "eta.computed_flux" : "S.computed_flux", ccc,
                    config.levels_move() ? Halo::substeps : Halo::fold);
    registry.profiles["sunlight"] = passing_sunlight(config, config.atmosphere->constants);
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    const std::vector<double>& passing = stage.registry.profiles.at("sunlight");
    const auto dark_faces = static_cast<int>(std::count(passing.begin(), passing.end() - 1, 0.0));
    for (TileFields<Real>& tile : stage.tiles) {
      absorb_sunlight<Real>(tile.geometry(), {tile[flux(AirSeaFlux::shortwave)], tile.profile("sunlight"),
                                              std::max(dark_faces - 1, 0), tile.workspace.add_to_tendency("T")});
    }
  }

  template <class Real>
  static void update_surface_fluxes(Stage<Real>& stage) {
    if (!stage.config.atmosphere) return;
    for (TileFields<Real>& tile : stage.tiles) {
      AirSeaFields<Real> fields{.velocity = tile.velocity(), .temperature = tile["T"], .heat = top_flux(tile, "T")};
      fields.fresh_water = stage.config.levels_move()
                               ? Total<Real>{tile.input("eta.forcing").view(), tile["eta.computed_flux"]}
                               : top_flux(tile, "S");
      for (std::size_t n = 0; n < Weather::count; ++n) fields.weather[n] = tile.input(weather(n)).view();
      for (std::size_t n = 0; n < AirSeaFlux::count; ++n) fields.fluxes[n] = tile[flux(n)];
      compute_air_sea_fluxes(tile.geometry(), stage.config.atmosphere->constants, stage.config.buoyancy, fields);
    }
  }

  template <class Real>
  static void update_with_halos(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles) {
      spread_wind_stress<Real>(tile.geometry(), {{tile[flux(AirSeaFlux::stress_x)], tile[flux(AirSeaFlux::stress_y)]},
                                                 static_cast<Real>(1 / stage.config.buoyancy.reference_density),
                                                 {top_flux(tile, "u"), top_flux(tile, "v")}});
    }
  }

 private:
  static std::string weather(std::size_t part) { return "weather." + std::to_string(part); }
  static std::string flux(std::size_t part) { return air_sea_flux_names.at(part).name; }

  template <class Real>
  static Total<Real> top_flux(const TileFields<Real>& tile, const std::string& field) {
    return {tile.input(condition_of(field, Side::top)).view(), tile[field + ".computed_flux"]};
  }

  /// The profile that Sunlight takes.
  static std::vector<double> passing_sunlight(const ModelConfig& config, const AirSea& constants) {
    constexpr double darkness = 1e-7;
    const auto& [red_share, red_depth, blue_depth] = constants.clarity;
    const double heat_capacity = config.buoyancy.reference_density * constants.heat_capacity;
    std::vector<double> passing(config.grid.z_faces.size());
    for (std::size_t k = 0; k + 1 < passing.size(); ++k) {
      const double z = config.grid.z_faces[k];
      const double share = red_share * std::exp(z / red_depth) + (1 - red_share) * std::exp(z / blue_depth);
      passing[k] = share < darkness ? 0 : share / heat_capacity;
    }
    return passing;
  }
};

}  // namespace ocean::process
