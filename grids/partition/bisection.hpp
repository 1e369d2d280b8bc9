#pragma once

#include <span>
#include <vector>

#include "grids/partition.hpp"
#include "grids/partition/wet_columns.hpp"

namespace ocean {

/// Collective. Recursive coordinate bisection: gives each of `ranks` ranks a rectangle with an equal share of the wet
/// cells, as nearly as whole columns and `narrowest_tile` allow. Land along its sides is left out, and a broad band of
/// land through it makes it two tiles. The `seen` of all of `world` must cover `domain` once.
std::vector<Tile> bisect_water(const Box& domain, std::span<const WetColumns> seen, int ranks,
                               const Communicator& world);

}  // namespace ocean
