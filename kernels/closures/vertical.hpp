#pragma once

// Implicit vertical mixing. A field of coefficients [m2 s-1] has the face above each cell, and 0 on the surface.

#include <span>

#include "grids/tile/field_view.hpp"
#include "kernels/options/closures.hpp"
#include "kernels/seawater/stratification.hpp"

namespace ocean {

/// The parts of a viscosity or a diffusivity. A null field leaves its part out.
template <class Real>
struct VerticalCoefficient {
  Real constant = 0;
  View3D<const Real, ccf> turbulent;  ///< CATKE's

  // Convective adjustment.
  View3D<const Real, ccf> stratification;
  Real where_stable = 0;
  Real where_unstable = 0;

  BuoyancyGradients<Real> isopycnals;  ///< for the vertical part of Redi's diffusion
};

template <class Real>
void sum_coefficient(const Geometry<Real>& geometry, const Extent& extent, const Closures& closures,
                     const VerticalCoefficient<Real>& parts, View3D<Real, ccf> sum);

template <class Real>
struct VerticalSolve {
  Geometry<Real> geometry;
  Real dt = 0;
  Real constant = 0;
  View3D<const Real, ccf> variable;  ///< may be null; a velocity needs it one column to the west and south
  View3D<Real> scratch;
};

/// A backward-Euler step in place, which keeps each column's sum. Tracers share one elimination in pairs.
template <class Real>
void solve_vertical(const VerticalSolve<Real>& solve, Node node, std::span<const View3D<Real>> fields);

/// The explicit flux through the grid's top or bottom that a value or gradient condition there brings about.
template <class Real>
struct BoundaryDiffusion {
  FieldView<Real> field;
  Side side = Side::top;
  Condition<Real> condition;
  VerticalCoefficient<Real> coefficient;   ///< only its constant and convective values are used
  View2D<const Real, ccc> stratification;  ///< N2 on that face; null without convective adjustment there
};

template <class Real>
void add_boundary_diffusion(const Geometry<Real>& geometry, const BoundaryDiffusion<Real>& diffusion,
                            View3D<Real> tendency);

}  // namespace ocean
