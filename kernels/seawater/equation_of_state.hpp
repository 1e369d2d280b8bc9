#pragma once

#include "kernels/seawater/linear.hpp"
#include "kernels/seawater/teos10.hpp"

namespace ocean {

/// Calls `use` with the equation of state as a type.
template <class Real, class Use>
void with_seawater(const Buoyancy& buoyancy, const Use& use) {
  if (buoyancy.equation == EquationOfState::teos10) {
    use(Teos10Seawater<Real>(buoyancy));
  } else {
    use(LinearSeawater<Real>(buoyancy));
  }
}

}  // namespace ocean
