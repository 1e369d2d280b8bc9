#pragma once

#include "kernels/dynamics/hydrostatic_pressure.hpp"
#include "kernels/numerics/operators.hpp"

namespace ocean {

/// Two pressures [m2 s-2] whose difference is that across the low face of a cell, at constant height.
template <class V>
struct PressurePair {
  V behind, ahead;
};

template <class Real, class V>
OCEAN_INLINE V pressure_ahead(const Pressure<Real>& pressure, bool levels_move, const Point<V>& p) {
  return levels_move || !pressure.in_cells ? V{} : pressure.in_cells.fetch(p);
}

template <Axis A, class Real, class V>
OCEAN_INLINE V pressure_behind(const Pressure<Real>& pressure, bool levels_move, const Point<V>& p) {
  if (levels_move) return pressure.difference[A] ? pressure.difference[A].fetch(p) : V{};
  return pressure.in_cells ? pressure.in_cells.fetch(previous<A>(p)) : V{};
}

/// -dp/dx or -dp/dy [m s-2], of the hydrostatic pressure. The barotropic substeps have the surface's slope.
template <class V>
OCEAN_INLINE Product<V> pressure_gradient_force(const PressurePair<V>& pressure, V inverse_spacing) {
  return {pressure.behind - pressure.ahead, inverse_spacing};
}

}  // namespace ocean
