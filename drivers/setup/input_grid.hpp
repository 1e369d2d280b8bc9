#pragma once

#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// Puts the grid of a state file, a stream or a file of maps into the settings, if it has one that the model can run
/// on. A size that the user sets means another grid. Otherwise the user's other grid settings stand over the file's.
void adopt_grid(const netcdf::File& file, const std::vector<netcdf::Variable>& maps, Settings& settings);

}  // namespace ocean
