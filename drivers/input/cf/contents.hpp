#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/netcdf/file.hpp"
#include "grids/grid.hpp"

/// What a published file says about itself.
namespace ocean {

/// The cells of the file's first variable with levels, if the model can run on them: they are evenly spaced in
/// longitude and latitude, and stop short of the poles. The radius is not set.
std::optional<Grid> read_map_grid(const netcdf::File& file);

/// The variable of a file that holds one map of lengths and no other.
std::optional<netcdf::Variable> find_relief(const netcdf::File& file);

/// The maps that have one of these standard names.
std::vector<netcdf::Variable> find_maps(const netcdf::File& file, const std::vector<std::string_view>& standard_names);

/// "up" or "down": the way in which a flux or a relief counts as positive, by its standard name or `positive`.
std::optional<std::string> positive_direction(const netcdf::Variable& variable);

}  // namespace ocean
