#pragma once

#include <functional>

#include "grids/partition.hpp"

namespace ocean {

/// Below so many cells, land included, launching a tile's kernels costs about as much as running them on a GPU.
inline constexpr Count small_tile_cells = Count{1} << 22;

/// The same water on the same ranks, in fewer tiles: those of a rank that fill a rectangle become one. A rectangle may
/// take in dropped land if it is small, or if with a halo of `halo` cells it needs at most 1.1 times the memory of its
/// parts. Only rectangles that `can_index` accepts are made. Every rank finds the same tiles, without communicating.
Partition joined(const Partition& partition, int halo, const std::function<bool(const Box& cells)>& can_index);

}  // namespace ocean
