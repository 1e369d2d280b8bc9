#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/seawater/stratification.hpp"

namespace ocean::process {

/// N2, for the closures that need it. It also fills `N2.bottom` and `buoyancy.surface_flux` if another process adds
/// them.
struct Stratification : Process {
  static bool is_needed(const ModelConfig& config) {
    return config.closures.convective_adjustment || config.closures.catke || config.closures.isopycnal;
  }

  static FieldEntry n2(Halo halo) {
    return {{"N2", ccf, true, FieldRole::diagnostic, "s-2", "square of the buoyancy frequency"}, halo};
  }
  static void declare(const ModelConfig& /*config*/, Registry& registry) { registry.add(n2(Halo::fold)); }

  template <class Real>
  static void update_columns(Stage<Real>& stage) {
    const std::string& temperature = stage.config.tracers[0];
    const std::string& salinity = stage.config.tracers[stage.config.active_tracer_count() - 1];
    for (TileFields<Real>& tile : stage.tiles) {
      compute_stratification<Real>(tile.geometry(), stage.config.buoyancy, tile.active_tracers(), tile["N2"],
                                   {tile.find("buoyancy.surface_flux"), tile.find("N2.bottom"),
                                    tile.condition(temperature, Side::bottom), tile.condition(salinity, Side::bottom)});
    }
  }
};

}  // namespace ocean::process
