#pragma once

#include "core/loops/lanes.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// Buoyancy as a linear function of two tracers. With buoyancy as the tracer itself, both are that tracer.
template <class Real>
class LinearSeawater {
 public:
  explicit LinearSeawater(const Buoyancy& b)
      : per_temperature_(b.equation == EquationOfState::linear ? Real(b.gravity * b.thermal_expansion) : 1),
        per_salinity_(b.equation == EquationOfState::linear ? Real(-b.gravity * b.haline_contraction) : 0) {}

  template <class V>
  [[nodiscard]] OCEAN_INLINE V buoyancy(V temperature, V salinity, V /*z*/) const {
    return fma(per_temperature_, temperature, per_salinity_ * salinity);
  }

  template <class V>
  [[nodiscard]] OCEAN_INLINE V change(V /*temperature*/, V /*salinity*/, V /*z*/, V d_temperature, V d_salinity) const {
    return buoyancy(d_temperature, d_salinity, V{});
  }

 private:
  Real per_temperature_;
  Real per_salinity_;
};

}  // namespace ocean
