#pragma once

#include "drivers/model/model_config.hpp"
#include "drivers/setup/sources.hpp"

namespace ocean {

/// Whether the settings ask for one.
bool has_atmosphere(const Settings& settings);

/// Fills in the prescribed atmosphere, if there is one. The fields must be resolved.
void resolve_atmosphere(const Settings& settings, Sources& sources, ModelConfig& config);

}  // namespace ocean
