#pragma once

#include "drivers/model/model_config.hpp"
#include "drivers/setup/sources.hpp"

namespace ocean {

/// Fills in what is prescribed for each field: its initial value, boundary conditions, forcing and relaxations.
void resolve_fields(const Settings& settings, Sources& sources, ModelConfig& config);

}  // namespace ocean
