#pragma once

#include <optional>

#include "core/parallel/communicator.hpp"
#include "drivers/model/model_config.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

struct TimeStep {
  double dt = 0;      ///< [s]; if it adapts, the longest
  int substeps = 0;   ///< nominal
  double stable = 0;  ///< the estimate [s] that "auto" stays within
  /// Set if the step adapts: the advective Courant number that it keeps to.
  std::optional<double> adaptive_courant;
};

/// Collective. Chooses what is "auto", and refuses substeps and explicit mixing that are unstable for the step.
/// `longest` caps a step that is chosen here [s].
TimeStep resolve_time_step(const Settings& settings, const ModelConfig& config, double longest,
                           const Communicator& world);

}  // namespace ocean
