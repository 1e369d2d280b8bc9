#include "drivers/setup/input_grid.hpp"

#include <fmt/ranges.h>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/state_file.hpp"

namespace ocean {

void adopt_grid(const netcdf::File& file, const std::vector<netcdf::Variable>& maps, Settings& settings) {
  auto found = read_state_grid(file);
  // A stream of one level says nothing of the depth of the ocean that it is from.
  if (found && found->nz() == 1 && file.find("time")) found->z_faces.clear();
  if (!found) found = read_map_grid(maps);
  if (!found) return;

  const Grid& grid = *found;
  const Provenance from{Origin::input_grid, file.path().string()};
  const auto is_users = [&](const char* key) { return settings.provenance(key).origin > Origin::input_grid; };
  const bool has_levels = grid.z_faces.size() > 1;
  const std::vector<Count> size{grid.nx, grid.ny, has_levels ? grid.nz() : settings.counts("grid.size")[Z]};
  if (is_users("grid.size") && settings.counts("grid.size") != size) return;

  settings.set("grid.size", fmt::format("{}", fmt::join(size, "x")), from);
  settings.set("grid.kind", grid.tripolar ? "tripolar" : "latitude_longitude", from);
  settings.set("grid.south", grid.south, from);
  if (grid.tripolar) {
    settings.set("grid.pole_latitude", grid.tripolar->latitude, from);
    settings.set("grid.pole_longitude", grid.tripolar->first_longitude, from);
  } else {
    settings.set("grid.north", grid.north, from);
    settings.set("grid.west", grid.west, from);
    settings.set("grid.east", grid.east, from);
    settings.set("grid.periodic", grid.periodic_x, from);
  }
  if (has_levels && !(is_users("grid.depth") && settings.number("grid.depth") != grid.depth())) {
    settings.set("grid.z_faces", grid.z_faces, from);
    if (!is_users("grid.z_faces")) settings.set("grid.depth", grid.depth(), from);
  }
}

}  // namespace ocean
