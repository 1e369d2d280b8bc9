#pragma once

#include "grids/boundaries/condition.hpp"

namespace ocean {

/// The tracers that buoyancy depends on, and their conditions at the top. With buoyancy as the tracer, both are b.
template <class Real>
struct ActiveTracers {
  View3D<const Real, ccc> temperature, salinity;
  Condition<Real> temperature_top, salinity_top;
};

}  // namespace ocean
