#pragma once

#include "drivers/input/regrid/file_grid.hpp"

namespace ocean {

/// A curvilinear grid, such as NEMO's, MOM6's or our tripolar one. It may close on itself along x, with or without
/// repeated columns, and may lack the positions of points in land.
SharedFileGrid read_mesh(const PointPositions& positions);

}  // namespace ocean
