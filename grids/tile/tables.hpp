#pragma once

// The kernels that fill a TileGrid's tables.

#include <array>

#include "grids/tile/geometry.hpp"
#include "grids/tripolar_map.hpp"

namespace ocean {

/// A pole has no extent.
constexpr double inverse_extent(double extent) { return extent > 0 ? 1 / extent : 0; }

/// From `floor`, the number of land cells in each column of `all`.
template <class Real>
void derive_mask_tables(const Geometry<Real>& geometry, const Extent& all, const int* floor, int* first_levels,
                        int* mask_bits, std::array<Real*, 3> depth);

/// Copies the geometry's row metrics into a stack of 2-D fields.
template <class Real>
void spread_row_metrics(const Geometry<Real>& geometry, const Extent& all, Real* stack);

/// Fills such a stack for the tile with these cells.
template <class Real>
void map_tripolar_metrics(const Geometry<Real>& geometry, const Extent& all, const TripolarMap& map, const Box& cells,
                          const Rotation& rotation, Real* stack);

/// Brings the metrics that depend on the surface height up to date, as far as the 3-D halo reaches.
template <class Real>
void update_sigma_metrics(const Geometry<Real>& geometry, Real* stack);

}  // namespace ocean
