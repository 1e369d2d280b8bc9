#pragma once

#include <string>
#include <vector>

#include "drivers/model/model_config.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// Those of the equation of state: none, "b", or "T" and "S".
std::vector<std::string> buoyancy_tracers(const Settings& settings);
/// "u", "v", "eta" and the tracers.
std::vector<std::string> field_names(const Settings& settings);

/// Fills in the stepper, schemes, constants, closures and tracers, and refuses what cannot work together.
void resolve_physics(const Settings& settings, ModelConfig& config);

}  // namespace ocean
