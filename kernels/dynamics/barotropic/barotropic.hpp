#pragma once

// The split-explicit free surface.

#include "grids/tile/geometry.hpp"

namespace ocean {

/// Substeps that one launch runs. It needs a halo as wide, and leaves none of it valid.
inline constexpr int substeps_per_launch = 7;

/// Unlike 3-D fields, eta must be finite in land: the substeps mask by multiplying.
template <class Real>
struct BarotropicState {
  View2D<Real, ccc> eta;     ///< [m]
  Vector2D<Real> transport;  ///< U and V [m2 s-1]
};

template <class Real>
struct Substeps {
  Geometry<Real> geometry;
  Real gravity = 0;  ///< [m s-2]
  Real dt = 0;       ///< of one substep [s]
  int count = 0;     ///< up to `substeps_per_launch`
  Real average_weights[substeps_per_launch] = {};
  Real transport_weights[substeps_per_launch] = {};

  BarotropicState<Real> from;
  BarotropicState<Real> to;      ///< null in the last launch
  Vector2D<const Real> forcing;  ///< [m2 s-2]
  View2D<const Real> inflow;     ///< forcing of eta [m s-1]; may be null

  bool starts_sums = false;
  Vector2D<Real> average;         ///< the new U and V
  Vector2D<Real> mean_transport;  ///< over the stage: it moves the surface and the tracers
};

/// Forward-backward substeps, and their part of the weighted sums.
template <class Real>
void run_substeps(const Substeps<Real>& substeps, const Extent& extent);

template <class Real>
struct BarotropicCorrector {
  Geometry<Real> geometry;  ///< with the levels as they were at the start of the stage
  Real dt = 0;              ///< of the stage [s]
  View2D<const Real, ccc> start_eta;
  Vector2D<const Real> last_transport;  ///< the depth integrals of the stage's velocities
  Vector2D<const Real> mean_transport;
  View2D<const Real> inflow;
  BarotropicState<Real> next;  ///< has its transports, and takes its eta

  /// Holds the provisional velocity's integral over the levels at rest, and takes its correction.
  Vector2D<Real> correction;
  /// These take the members of the TransportVelocity. The last three are null without z-star.
  Vector2D<Real> transport_correction;
  View2D<Real, ccc> area_sigma_rate, start_ratio, stage_ratio;
};

/// How far beyond the 3-D halo the substeps' sums must be valid for the corrector.
inline constexpr int corrector_margin = 2;

/// From the substeps' sums: the new surface, and what the 3-D velocities need to agree with them, halo included.
template <class Real>
void apply_barotropic_corrector(const BarotropicCorrector<Real>& corrector);

/// z-star: the area times the d(sigma)/dt [m2 s-1] that these transports bring about.
template <class Real>
void compute_sigma_rate(const Geometry<Real>& geometry, const Vector2D<const Real>& transport,
                        View2D<const Real> inflow, View2D<Real, ccc> area_sigma_rate);

}  // namespace ocean
