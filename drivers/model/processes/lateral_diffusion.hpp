#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/closures/lateral.hpp"

namespace ocean::process {

/// For a kernel that adds to the tendencies of all tracers.
template <class Real>
std::vector<MixedTracer<Real>> mixed_tracers(const ModelConfig& config, TileFields<Real>& tile) {
  std::vector<MixedTracer<Real>> tracers;
  tracers.reserve(config.tracers.size());
  for (const std::string& name : config.tracers) tracers.push_back({tile[name], tile.workspace.add_to_tendency(name)});
  return tracers;
}

/// Laplacian and biharmonic diffusion along the levels.
struct LateralDiffusion : Process {
  static bool is_needed(const ModelConfig& config) {
    return !config.tracers.empty() &&
           config.closures.laplacian.diffusivity + config.closures.biharmonic.diffusivity > 0;
  }

  static void declare(const ModelConfig& config, Registry& registry) {
    if (config.closures.biharmonic.diffusivity > 0) registry.need_halo(2);
    registry.dampings.push_back({"closures.laplacian.diffusivity", config.closures.laplacian.diffusivity, 2});
    registry.dampings.push_back({"closures.biharmonic.diffusivity", config.closures.biharmonic.diffusivity, 4});
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles) {
      for (const std::string& name : stage.config.tracers) tile.fill_ghosts(name);
      apply_lateral_diffusion<Real>(tile.geometry(), stage.config.closures, mixed_tracers(stage.config, tile));
    }
  }
};

}  // namespace ocean::process
