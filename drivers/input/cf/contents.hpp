#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/netcdf/file.hpp"
#include "grids/grid.hpp"

/// What a published file says about itself.
namespace ocean {

std::vector<netcdf::Variable> maps_in(const netcdf::File& file);

/// The cells of the first of the maps that has levels, if the model can run on them: they are evenly spaced in
/// longitude and latitude, and stop short of the poles. The radius is not set.
std::optional<Grid> read_map_grid(const std::vector<netcdf::Variable>& maps);

/// Whether a map is of lengths alone, and its names do not say that it is something other than a relief.
bool may_be_relief(const netcdf::Variable& map);
/// "up" or "down" if a relief's names speak of heights or of depths. Publishers are loose with the second.
std::optional<std::string> direction_by_names(const netcdf::Variable& relief);

/// "up" or "down": the way in which a flux or a relief counts as positive, by its standard name or `positive`.
std::optional<std::string> positive_direction(const netcdf::Variable& variable);

/// The height [m] above the sea at which a part of the weather holds.
std::optional<double> height_above_sea(const netcdf::Variable& variable);

}  // namespace ocean
