#pragma once

#include <memory>

#include "drivers/input/coasts/river_mouths.hpp"
#include "drivers/input/regrid/file_grid.hpp"
#include "drivers/input/regrid/file_source.hpp"

/// Fresh water [m s-1] that is moved from land to the nearest sea.
namespace ocean {

/// From each cell of a map, in m s-1 or, if `is_per_cell`, in m3 s-1. Missing values count as 0.
std::shared_ptr<const FileSource> runoff_from_map(TimedSeries series, SharedFileGrid file_grid, bool is_per_cell,
                                                  double radius, std::shared_ptr<RiverMouths> mouths);

/// From a source that has values in land too. Every rank samples it on the whole grid.
SharedSource runoff_from_columns(SharedSource source, std::shared_ptr<RiverMouths> mouths);

}  // namespace ocean
