#pragma once

#include "grids/tile/geometry.hpp"

namespace ocean {

/// Sets `balanced` to `flux` less `mean` in the tile's wet columns, and to 0 in the others. The two may be one field.
template <class Real>
void remove_mean_flux(const Geometry<Real>& geometry, View2D<const Real> flux, Real mean, View2D<Real, ccc> balanced);

}  // namespace ocean
