#pragma once

#include <optional>

#include "core/parallel/communicator.hpp"
#include "drivers/model/model_config.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// How far the stepper's region of stability reaches along the two axes, as a rate times the step.
struct StabilityRegion {
  double oscillation = 0;
  double decay = 0;
};

/// The fastest inertia-gravity wave, carried by the flow, and the strongest damping share that region.
struct StepLimit {
  StabilityRegion region;
  double damping = 0;  ///< [s-1]

  /// [s], for that wave's frequency and the rate at which the flow crosses cells, both [s-1].
  [[nodiscard]] double longest(double wave_frequency, double crossing_rate) const;
};

struct TimeStep {
  double dt = 0;      ///< [s]; if it adapts, the longest
  int substeps = 0;   ///< nominal
  double stable = 0;  ///< the estimate [s] that "auto" stays within
  /// Set if the step adapts. The substeps suit the longest step, and so every shorter one.
  std::optional<StepLimit> adaptive;

  /// The step that follows one of `last_dt` [s], which is 0 at the start, in a state with these rates [s-1].
  [[nodiscard]] double adapted(double last_dt, double wave_frequency, double crossing_rate) const;
};

/// Collective. Chooses what is "auto", and refuses substeps and explicit mixing that are unstable for the step.
/// `longest` caps a step that is chosen here [s].
TimeStep resolve_time_step(const Settings& settings, const ModelConfig& config, double longest,
                           const Communicator& world);

}  // namespace ocean
