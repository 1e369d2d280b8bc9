#pragma once

// The kernels that fill a TileGrid's tables.

#include <array>

#include "grids/tile/geometry.hpp"

namespace ocean {

/// From `floor`, the number of land cells in each column of `all`.
template <class Real>
void derive_land_tables(const Geometry<Real>& geometry, const Extent& all, const int* floor, int* first_levels,
                        int* shores, std::array<Real*, 3> depth);

/// Copies the geometry's row metrics into a stack of 2-D fields. Those that depend on the stretch are left out.
template <class Real>
void spread_row_metrics(const Geometry<Real>& geometry, const Extent& all, Real* stack);

/// Brings the metrics that depend on the surface height up to date, as far as the 3-D halo reaches.
template <class Real>
void stretch_metrics(const Geometry<Real>& geometry, Real* stack);

}  // namespace ocean
