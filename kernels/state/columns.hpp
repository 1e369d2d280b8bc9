#pragma once

// What follows from the state by one pass up each column.

#include "grids/tile/field_view.hpp"

namespace ocean {

/// U or V [m2 s-1].
template <class Real>
void integrate_velocity(const Geometry<Real>& geometry, const FieldView<Real>& velocity, View2D<Real> transport);

/// w [m s-1] on the face above each cell, relative to the levels.
template <class Real>
void compute_vertical_velocity(const Geometry<Real>& geometry, const Velocity<Real>& velocity, View3D<Real, ccf> w);

}  // namespace ocean
