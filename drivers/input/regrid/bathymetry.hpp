#pragma once

#include "core/parallel/communicator.hpp"
#include "drivers/input/cf/map_variable.hpp"
#include "grids/source.hpp"

namespace ocean {

/// Collective. The bottom height of a grid from a relief map: its mean over each cell, with all but the largest
/// `basins` bodies of water turned to land. A map whose points are the grid's own cells is used as it is.
SharedSource regrid_bathymetry(MapVariable relief, const Grid& grid, int basins, const Communicator& world);

}  // namespace ocean
