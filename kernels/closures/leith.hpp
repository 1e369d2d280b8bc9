#pragma once

#include "kernels/closures/lateral.hpp"

namespace ocean {

/// Laplacian friction with the viscosity of Leith (1996), (C d / pi)^3 |grad(vorticity)| for a spacing d. It reads the
/// velocity two cells away.
template <class Real>
void apply_leith_viscosity(const Geometry<Real>& geometry, double constant, const ViscousFlow<Real>& flow);

}  // namespace ocean
