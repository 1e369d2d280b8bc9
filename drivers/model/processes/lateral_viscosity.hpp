#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/closures/lateral.hpp"

namespace ocean::process {

/// For a kernel that adds lateral friction to both components.
template <class Real>
ViscousFlow<Real> viscous_flow(TileFields<Real>& tile, Real dt) {
  ViscousFlow<Real> flow{.velocity = tile.velocity(),
                         .tendency = {tile.workspace.add_to_tendency("u"), tile.workspace.add_to_tendency("v")},
                         .dt = dt};
  for (const Side side : walls) {
    flow.grips_wall[static_cast<std::size_t>(side)] =
        tile.condition(normal_of(side) == X ? "v" : "u", side).sets_ghost();
  }
  return flow;
}

/// Laplacian and biharmonic viscosity, constant or Smagorinsky's.
struct LateralViscosity : Process {
  static bool is_needed(const ModelConfig& config) { return config.closures.has_lateral_viscosity(); }

  static void declare(const ModelConfig& config, Registry& registry) {
    if (config.closures.has_wide_viscosity()) registry.need_halo(2);
    registry.dampings.push_back({"closures.laplacian.viscosity", config.closures.laplacian.viscosity, 2});
    registry.dampings.push_back({"closures.biharmonic.viscosity", config.closures.biharmonic.viscosity, 4});
  }

  template <class Real>
  static void add_momentum_terms(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles)
      apply_lateral_viscosity(tile.geometry(), stage.config.closures, viscous_flow(tile, stage.stepping.dt));
  }
};

}  // namespace ocean::process
