#pragma once

// CATKE's turbulent kinetic energy e, and the coefficients that follow from it, on the face above each cell.

#include "kernels/dynamics/stepping.hpp"
#include "kernels/options/closures.hpp"

namespace ocean {

/// The present state, and where its coefficients go.
template <class Real>
struct Turbulence {
  Geometry<Real> geometry;
  Velocity<Real> velocity;
  View3D<const Real, ccf> stratification;
  View3D<Real, ccc> energy;
  View2D<Real, ccc> filtered_flux;  ///< Jb [m2 s-3]
  View3D<Real, ccf> viscosity, diffusivity;
};

template <class Real>
void compute_catke_coefficients(const Catke& caps, const Turbulence<Real>& turbulence);

/// What else a step of e needs. `Turbulence::energy` then holds e after advection, and `diffusivity` the last one.
template <class Real>
struct TurbulenceStep {
  Stepping<Real> stepping;
  Velocity<Real> start_velocity;           ///< at the start of the step; the correction may be null
  View3D<const Real, ccf> last_viscosity;  ///< with one column of halo
  View3D<Real, ccc> last_energy;           ///< is overwritten
  View3D<Real, ccc> energy_history;
  View2D<const Real, ccc> buoyancy_flux;  ///< J* [m2 s-3]
  View2D<Real, ccc> start_filtered_flux;  ///< RK3 only
};

/// Adds production, solves for diffusion and dissipation, filters Jb and computes the coefficients, in one launch.
template <class Real>
void step_catke(const Catke& caps, const Turbulence<Real>& turbulence, const TurbulenceStep<Real>& step);

/// RK3: extends the history of a velocity to the faces that close the tile.
template <class Real>
void remember_closing_faces(const Geometry<Real>& geometry, const FieldView<Real>& start, View3D<Real> history);

/// All are kinematic and positive upward. The stresses and the prescribed flux may be null.
template <class Real>
struct SurfaceTurbulence {
  View2D<const Real> stress[2];
  View2D<const Real, ccc> buoyancy_flux;
  View2D<const Real> prescribed;
  View2D<Real, ccc> energy_flux;
};

/// The flux of e through the surface, from wind and convection.
template <class Real>
void compute_energy_flux(const Geometry<Real>& geometry, const SurfaceTurbulence<Real>& surface);

}  // namespace ocean
