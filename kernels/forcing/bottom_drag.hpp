#pragma once

#include "grids/tile/field_view.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// Kinematic [m2 s-2] and positive upward.
template <class Real>
struct BottomStress {
  Velocity<Real> velocity;
  View2D<const Real> prescribed[2];  ///< may be null
  Vector2D<Real> flux;               ///< takes the prescribed flux and the drag
};

template <class Real>
void compute_bottom_stress(const Geometry<Real>& geometry, const BottomDrag& drag, const BottomStress<Real>& stress);

}  // namespace ocean
