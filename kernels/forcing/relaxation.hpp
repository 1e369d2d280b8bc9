#pragma once

#include "grids/tile/field_view.hpp"

namespace ocean {

/// Prescribed values in the water. At most one of the two views is not null.
template <class Real>
struct Given {
  View3D<const Real> by_level;
  View2D<const Real> at_all_depths;
};

/// source + rate * mask * (target - q). A null source is 0, a null mask 1 and a null target 0.
template <class Real>
struct Forcing {
  Given<Real> source;
  Real rate = 0;
  Given<Real> mask;
  Given<Real> target;
};

template <class Real>
void apply_forcing(const Geometry<Real>& geometry, const FieldView<Real>& field, const Forcing<Real>& forcing,
                   const Tendency<Real>& tendency);

}  // namespace ocean
