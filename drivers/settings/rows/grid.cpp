#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> grid_rows() {
  return {
    {"grid.kind", choice, "", "latitude_longitude", "A tripolar grid reaches the North Pole, and needs land at its own "
     "two poles.", {}, {"latitude_longitude", "tripolar"}},
    {"grid.size", size, "", "90x40x15", "Cells along longitude, latitude and depth; at most 1000 levels.", {1, 1e6}},
    {"grid.west", number, "degrees_east", "0", "Western edge.", longitudes},
    {"grid.east", number, "degrees_east", "360", "Eastern edge.", longitudes},
    {"grid.south", number, "degrees_north", "-80", "Southern wall; on a tripolar grid, the first row of centres.", latitudes},
    {"grid.north", number, "degrees_north", "80", "Northern wall.", latitudes},
    {"grid.periodic", flag, "", "auto", "Whether east joins west; \"auto\" if they are 360 degrees apart.", {}, {"auto"}},
    {"grid.pole_latitude", number, "degrees_north", "55", "Latitude of the tripolar grid's two poles.", {1, 89}},
    {"grid.pole_longitude", number, "degrees_east", "70", "Longitude of the first; the second is opposite.", longitudes},
    {"grid.depth", number, "m", "4000", "Depth of the deepest face.", {1e-3, 1e7}},
    {"grid.z_faces", heights, "m", "-depth * n / nz", "Heights of the nz + 1 faces: a list, or a formula of depth, nz "
     "and n, which counts faces down from 0 at the surface."},
    {"grid.vertical_coordinate", choice, "", "z", "Fixed levels, or levels that follow the surface, which need "
     "\"rk3\".", {}, {"z", "z_star"}},
    {"grid.bottom_height", source, "m", "", "Height of the sea floor, negative in the ocean. A cell is land if its "
     "centre is at or below it."},
    {"grid.minimum_depth", number, "m", "auto", "Shallower water becomes land. \"auto\" is 10 m, or a hundredth of the "
     "grid's depth if that is less, for a regridded bottom, and 0 for any other.", non_negative, {"auto"}},
    {"grid.straits.<name>.from", numbers, "degrees", "", "The longitude and latitude of one end of a line of cells.",
     longitudes},
    {"grid.straits.<name>.to", numbers, "degrees", "", "Those of its other end.", longitudes},
    {"grid.straits.<name>.depth", number, "m", "", "The line is made at least this deep; 0 makes it land.", non_negative},
    {"grid.basins", integer, "", "1", "Bodies of water that stay, largest first, when the bottom is regridded. The rest "
     "become land.", {1, 1e9}},
  };
}
// clang-format on

}  // namespace ocean
