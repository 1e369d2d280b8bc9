#pragma once

#include <string>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

inline constexpr const char* bottom_key = "grid.bottom_height";

/// The files of --input, in the order given. Where several hold the same thing, the last one wins.
using Inputs = std::vector<netcdf::File>;

/// Opens the files, and turns the grid, state, bathymetry and forcing that they hold into settings.
Inputs adopt_inputs(const std::vector<std::string>& paths, Settings& settings);

/// Every file that the settings name as a source.
std::vector<std::filesystem::path> input_paths(const Settings& settings);

}  // namespace ocean
