#pragma once

#include "drivers/model/processes/lateral_viscosity.hpp"
#include "drivers/model/processes/process.hpp"
#include "kernels/closures/leith.hpp"

namespace ocean::process {

/// Leith's viscosity caps itself at what is stable, and so does not limit the time step.
struct LeithViscosity : Process {
  static double constant(const ModelConfig& config) { return config.parameter("closures.leith.laplacian"); }
  static bool is_needed(const ModelConfig& config) { return constant(config) > 0; }
  static void declare(const ModelConfig& /*config*/, Registry& registry) { registry.need_halo(2); }

  template <class Real>
  static void add_momentum_terms(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles)
      apply_leith_viscosity(tile.geometry(), constant(stage.config), viscous_flow(tile, stage.stepping.dt));
  }
};

}  // namespace ocean::process
