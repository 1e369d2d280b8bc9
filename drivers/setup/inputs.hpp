#pragma once

#include <string>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/settings/settings.hpp"
#include "drivers/setup/quantity.hpp"

namespace ocean {

/// The files of --input, in the order given. Where several hold the same thing, the last one wins. Of those that
/// are a series in time only the last is here, and the settings list them all.
using Inputs = std::vector<netcdf::File>;

/// Turns the grid, state, bathymetry and forcing that the files hold into settings. Paths may be globs.
Inputs adopt_inputs(const std::vector<std::string>& patterns, Settings& settings);

/// Every file that the settings name as a source.
std::vector<std::filesystem::path> input_paths(const Settings& settings);

}  // namespace ocean
