#pragma once

#include <optional>

#include "core/netcdf/file.hpp"

/// Finds the variables that say where and when another's values hold.
namespace ocean {

enum class CoordinateKind { unknown, longitude, latitude, height, time };

/// By its units, standard name or name.
CoordinateKind kind_of(const netcdf::Variable& coordinate);

/// The variable that is named after one of a variable's dimensions, or else the first along it that is recognised.
std::optional<netcdf::Variable> coordinate_of(const netcdf::Variable& variable, const netcdf::Dimension& dimension);

/// Those with a single value: along a dimension of length 1 or, if there is none such, named in `coordinates`.
std::vector<netcdf::Variable> lone_coordinates(const netcdf::Variable& variable, CoordinateKind kind);

/// Whether a dimension of this kind has at least so many points.
bool extends_along(const netcdf::Variable& variable, CoordinateKind kind, Count fewest_points = 2);

/// The longitude and latitude of each point of a curvilinear grid. Their last two dimensions are y and x.
struct PointPositions {
  netcdf::Variable longitude;
  netcdf::Variable latitude;
};

/// From the variable's own file, or else from `grid_file`.
std::optional<PointPositions> find_positions(const netcdf::Variable& variable,
                                             const std::optional<netcdf::File>& grid_file = std::nullopt);

/// Whether its coordinates only name its rows and columns, as MOM6's do north of 65 degrees on a tripolar grid.
bool has_nominal_coordinates(const netcdf::Variable& variable);

/// Whether it has numbers along two horizontal dimensions, and is no coordinate itself.
bool is_a_map(const netcdf::Variable& variable);

/// Unpacked, and NaN where they are missing.
std::vector<double> all_values(const netcdf::Variable& variable);

}  // namespace ocean
