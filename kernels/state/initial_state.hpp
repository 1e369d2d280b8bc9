#pragma once

#include <cstdint>
#include <string>

#include "grids/tile/tile_grid.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// Sets a tile's own nodes of the field with this name ("u", "v", "T", "S" or "e"), if the state defines it.
/// Noise follows from the seed and the global indices.
template <class Real>
void set_initial_state(InitialState state, std::uint64_t seed, const Grid& grid, const TileGrid<Real>& tile,
                       const std::string& name, Node node, View3D<Real> values);

}  // namespace ocean
