#pragma once

#include "drivers/model/processes/process.hpp"
#include "kernels/forcing/freezing.hpp"

namespace ocean::process {

/// Lower limits on tracers, such as the freezing point.
struct Freezing : Process {
  static bool is_needed(const ModelConfig& config) {
    return std::ranges::any_of(config.tracers,
                               [&](const std::string& name) { return config.field(name).least.has_value(); });
  }

  template <class Real>
  static void end_step(Stage<Real>& stage) {
    for (const std::string& name : stage.config.tracers) {
      const auto least = stage.config.field(name).least;
      if (!least) continue;
      for (TileFields<Real>& tile : stage.tiles) raise_to<Real>(tile.geometry(), static_cast<Real>(*least), tile[name]);
    }
  }
};

}  // namespace ocean::process
