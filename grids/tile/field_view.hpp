#pragma once

#include "grids/tile/geometry.hpp"

namespace ocean {

/// A 3-D field as kernels read it, through `value_at`.
///
/// A step ends by adding one number to each column of a velocity, so that its depth integral is the barotropic
/// transport. Doing that in memory would cost a pass over it, so the number is added whenever the velocity is read.
template <class Real>
struct FieldView {
  const Real* values = nullptr;
  const Real* correction = nullptr;  ///< 2-D; null for a tracer
  Node node = cc;
};

}  // namespace ocean
