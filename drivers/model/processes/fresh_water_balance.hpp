#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/forcing/fresh_water.hpp"

namespace ocean::process {

/// Takes the global mean out of the forcing of eta, and on fixed levels out of the salt flux that stands for fresh
/// water. The restoring of S is not counted. Each stage waits for a sum over all ranks.
struct FreshWaterBalance : Process {
  static bool is_needed(const ModelConfig& config) { return config.balances_fresh_water; }

  static void declare(const ModelConfig& config, Registry& registry) {
    for (const Flux& flux : fluxes(config)) registry.add_2d(flux.computed, ccc, flux.halo);
  }

  template <class Real>
  static void update_surface_fluxes(Stage<Real>& stage) {
    for (const Flux& flux : fluxes(stage.config)) {
      const auto unbalanced = [&](const TileFields<Real>& tile) -> View2D<const Real> {
        if (flux.is_from_atmosphere) return tile[flux.computed];
        return tile.input(flux.prescribed).view();
      };
      const auto mean = static_cast<Real>(stage.surface_mean(unbalanced));
      for (TileFields<Real>& tile : stage.tiles)
        remove_mean_flux<Real>(tile.geometry(), unbalanced(tile), mean, tile[flux.computed]);
    }
  }

 private:
  struct Flux {
    std::string prescribed, computed;
    Halo halo;
    bool is_from_atmosphere;
  };

  static std::vector<Flux> fluxes(const ModelConfig& config) {
    std::vector<Flux> all;
    const bool rain_adds_volume = config.atmosphere && config.levels_move();
    if (rain_adds_volume || config.field("eta").forcing)
      all.push_back({"eta.forcing", "eta.computed_flux", Halo::substeps, rain_adds_volume});
    const BoundaryCondition& salt = config.field("S").boundaries[static_cast<std::size_t>(Side::top)];
    if (!config.levels_move() && (config.atmosphere || (salt.source && salt.kind == ConditionKind::flux))) {
      all.push_back({condition_of("S", Side::top), "S.computed_flux", Halo::fold, config.atmosphere.has_value()});
    }
    return all;
  }
};

}  // namespace ocean::process
