#pragma once

#include "drivers/settings/settings.hpp"
#include "grids/grid.hpp"

namespace ocean {

Grid resolve_grid(const Settings& settings);

}  // namespace ocean
