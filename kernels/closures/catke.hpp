#pragma once

// CATKE's turbulent kinetic energy e, and the coefficients that follow from it, on the face above each cell.

#include "kernels/options/closures.hpp"
#include "kernels/stepping.hpp"

namespace ocean {

/// The present state, and where its coefficients go.
template <class Real>
struct Turbulence {
  Geometry<Real> geometry;
  FieldView<Real> velocity[2];
  const Real* stratification = nullptr;
  Real* energy = nullptr;
  Real* filtered_flux = nullptr;  ///< 2-D: Jb [m2 s-3]
  Real* viscosity = nullptr;
  Real* diffusivity = nullptr;
};

template <class Real>
void compute_catke_coefficients(const Catke& caps, const Turbulence<Real>& turbulence);

/// What else a step of e needs. `Turbulence::energy` then holds e after advection, and `diffusivity` the last one.
template <class Real>
struct TurbulenceStep {
  Stepping<Real> stepping;
  FieldView<Real> start_velocity[2];     ///< at the start of the step; the correction may be null
  const Real* last_viscosity = nullptr;  ///< with one column of halo
  Real* last_energy = nullptr;           ///< is overwritten
  Real* energy_memory = nullptr;
  const Real* buoyancy_flux = nullptr;  ///< 2-D: J* [m2 s-3]
  Real* start_filtered_flux = nullptr;  ///< 2-D; RK3 only
};

/// Adds production, solves for diffusion and dissipation, filters Jb and computes the coefficients, in one launch.
template <class Real>
void step_catke(const Catke& caps, const Turbulence<Real>& turbulence, const TurbulenceStep<Real>& step);

/// RK3: extends the memory of a velocity to the faces that close the tile.
template <class Real>
void remember_closing_faces(const Geometry<Real>& geometry, const FieldView<Real>& start, Real* memory);

/// All are 2-D, kinematic and positive upward. The stresses and the prescribed flux may be null.
template <class Real>
struct SurfaceTurbulence {
  const Real* stress[2] = {};
  const Real* buoyancy_flux = nullptr;
  const Real* prescribed = nullptr;
  Real* energy_flux = nullptr;
};

/// The flux of e through the surface, from wind and convection.
template <class Real>
void compute_energy_flux(const Geometry<Real>& geometry, const SurfaceTurbulence<Real>& surface);

}  // namespace ocean
