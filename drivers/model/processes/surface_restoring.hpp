#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/forcing/top_flux.hpp"

namespace ocean::process {

/// The parts of a tracer's top flux that depend on its own value: restoring, and dilution by fresh water.
struct SurfaceRestoring : Process {
  static bool acts_on(const FieldConfig& field) { return field.restoring.target || field.is_diluted; }

  static bool is_needed(const ModelConfig& config) {
    return std::ranges::any_of(config.tracers, [&](const std::string& name) { return acts_on(config.field(name)); });
  }

  static void declare(const ModelConfig& config, Registry& registry) {
    for (const std::string& name : config.tracers) {
      if (!acts_on(config.field(name))) continue;
      registry.add_2d(name + ".top_flux", ccc);
      registry.add_input({name + ".restoring", config.field(name).restoring.target, ccc, Side::top});
    }
  }

  template <class Real>
  static ocean::SurfaceRestoring<Real> restoring(const ModelConfig& config, const TileFields<Real>& tile,
                                                 const std::string& name) {
    return {static_cast<Real>(config.field(name).restoring.velocity), tile.input(name + ".restoring").view()};
  }

  /// The surface flux of buoyancy is needed before the halos are filled.
  template <class Real>
  static void update_surface_fluxes(Stage<Real>& stage) {
    if (stage.config.closures.catke) update_with_halos(stage);
  }

  template <class Real>
  static void update_with_halos(Stage<Real>& stage) {
    Branches branches;
    for (const std::string& name : stage.config.tracers) {
      const FieldConfig& field = stage.config.field(name);
      if (!acts_on(field)) continue;
      for (TileFields<Real>& tile : stage.tiles) {
        const TopFlux<Real> flux{tile[name], tile.first_of({name + ".computed_flux"}, condition_of(name, Side::top)),
                                 restoring(stage.config, tile, name),
                                 field.is_diluted ? tile.inflow() : View2D<const Real>(), tile[name + ".top_flux"]};
        branches.add([&] { sum_top_flux(tile.geometry(), flux); });
      }
    }
  }
};

}  // namespace ocean::process
