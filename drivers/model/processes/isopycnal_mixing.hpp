#pragma once

#include "drivers/model/processes/lateral_diffusion.hpp"
#include "drivers/model/processes/process.hpp"
#include "drivers/model/processes/stratification.hpp"

namespace ocean::process {

/// The explicit part of Gent-McWilliams and Redi mixing. VerticalMixing has the implicit part.
struct IsopycnalMixing : Process {
  static bool is_needed(const ModelConfig& config) { return config.closures.isopycnal.has_value(); }

  static void declare(const ModelConfig& config, Registry& registry) {
    registry.add(Stratification::n2(Halo::one_column));
    registry.add_3d("buoyancy.x", fcc);
    registry.add_3d("buoyancy.y", cfc);
    const auto mixing = config.closures.isopycnal.value_or(ocean::IsopycnalMixing{});
    registry.dampings.push_back({"closures.isopycnal.symmetric", mixing.symmetric, 2});
    registry.dampings.push_back({"closures.isopycnal.skew", mixing.skew, 2, false});
  }

  template <class Real>
  static BuoyancyGradients<Real> gradients(const TileFields<Real>& tile) {
    return {tile["N2"], {tile["buoyancy.x"], tile["buoyancy.y"]}};
  }

  template <class Real>
  static void add_tracer_terms(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles)
      apply_isopycnal_diffusion<Real>(tile.geometry(), stage.config.closures, gradients(tile),
                                      mixed_tracers(stage.config, tile));
  }

  template <class Real>
  static void update_with_halos(Stage<Real>& stage) {
    for (TileFields<Real>& tile : stage.tiles)
      compute_lateral_gradients(tile.geometry(), stage.config.buoyancy, tile.active_tracers(), gradients(tile));
  }
};

}  // namespace ocean::process
