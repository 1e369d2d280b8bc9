#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/forcing/bottom_drag.hpp"

namespace ocean::process {

/// Linear and quadratic drag on the sea floor.
struct Drag : Process {
  static bool is_needed(const ModelConfig& config) { return config.drag.linear != 0 || config.drag.quadratic != 0; }

  static void declare(const ModelConfig& config, Registry& registry) {
    registry.add_2d("u.bottom_flux", fcc);
    registry.add_2d("v.bottom_flux", cfc);
    registry.dampings.push_back(
        {"boundaries.linear_drag", config.drag.linear / config.grid.dz(ccc, 0), 0, !config.bottom_height});
  }

  template <class Real>
  static void update_momentum_fluxes(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles) {
      const auto prescribed = [&](const char* field) { return tile.condition(field, Side::bottom).flux(); };
      compute_bottom_stress<Real>(tile.geometry(), stage.config.drag,
                                  {tile.velocity(), {prescribed("u"), prescribed("v")}, tile.uv(".bottom_flux")});
    }
  }
};

}  // namespace ocean::process
