#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/netcdf/file.hpp"
#include "grids/grid.hpp"
#include "grids/source.hpp"

/// State files lie on the model's own grid: --save writes them, and --input reads them.
namespace ocean {

/// "lon_c", "lat_f" and the like.
std::string dimension_name(Axis axis, bool on_faces);
/// (z, y, x), or (y, x) without levels: "z_c", "lat_c", "lon_f" for u.
std::vector<std::string> dimension_names(Location at, bool has_levels);
/// The same with their sizes.
std::vector<netcdf::Dimension> state_dimensions(const Grid& grid, Location at, bool has_levels);
/// The coordinate variable of such a dimension. On a tripolar grid the horizontal ones hold indices.
std::vector<double> state_coordinate(const Grid& grid, Axis axis, bool on_faces);
std::vector<Range> state_ranges(const Box& box, bool has_levels);

/// Files of a tripolar grid give the true positions of these nodes.
inline constexpr std::array horizontal_locations{ccc, fcc, cfc, ffc};
/// "fc" for u, as in "lon_fc".
inline std::string location_suffix(Location at) { return {at.x_face ? 'f' : 'c', at.y_face ? 'f' : 'c'}; }

/// A variable that a state file may hold beside the state, with the setting that it supplies.
struct Accompaniment {
  std::string_view variable;
  std::string_view field;  ///< which the model must have for it to apply
  std::string_view key;
  std::string_view other_key;  ///< which it supplies if it has that key's units, not kinematic ones
};

inline constexpr std::array<Accompaniment, 7> accompaniments{{
    {"bottom_height", "eta", "grid.bottom_height"},
    {"taux", "u", "fields.u.top.flux", "surface.stress_x"},
    {"tauy", "v", "fields.v.top.flux", "surface.stress_y"},
    {"heat_flux", "T", "fields.T.top.flux", "surface.heat_flux"},
    {"salt_flux", "S", "fields.S.top.flux"},
    {"relaxation_mask"},  // these two need a rate, so the settings name them
    {"relaxation_target"},
}};

/// Where a variable sits, if all its dimensions are those of a state file.
std::optional<Location> state_location(const netcdf::Variable& variable);

/// The grid of a state file, apart from the radius. `z_faces` is empty if the file has no levels.
std::optional<Grid> read_state_grid(const netcdf::File& file);

/// Whether a variable of a stream or a state file has the very columns of a tripolar grid, whatever its levels.
bool is_on_tripolar_nodes(const netcdf::File& file, const netcdf::Variable& variable, const Grid& grid, Location at);

/// Why the variable does not lie on these nodes of the grid, or nothing if it does.
std::optional<std::string> grid_mismatch(const netcdf::File& file, const netcdf::Variable& variable, const Grid& grid,
                                         Location at);

/// Reads only the boxes that it is asked for. Values are unpacked, and missing ones are NaN.
SharedSource state_variable_source(const netcdf::Variable& variable);

}  // namespace ocean
