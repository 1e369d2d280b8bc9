#pragma once

#include "grids/tile/geometry.hpp"

namespace ocean {

/// Raises lower values to `least`, in the tile's own wet cells.
template <class Real>
void raise_to(const Geometry<Real>& geometry, Real least, View3D<Real, ccc> tracer);

}  // namespace ocean
