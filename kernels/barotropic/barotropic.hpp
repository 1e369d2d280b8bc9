#pragma once

// The split-explicit free surface. All fields here are 2-D.

#include "grids/tile/geometry.hpp"

namespace ocean {

/// Substeps that one launch runs. It needs a halo as wide, and leaves none of it valid.
inline constexpr int substeps_per_launch = 7;

template <class Real>
struct SurfaceView {
  Real* eta = nullptr;      ///< [m]
  Real* transport[2] = {};  ///< U and V [m2 s-1]
};

template <class Real>
struct Substeps {
  Geometry<Real> geometry;
  Real gravity = 0;  ///< [m s-2]
  Real dt = 0;       ///< of one substep [s]
  int count = 0;     ///< up to `substeps_per_launch`
  Real average_weights[substeps_per_launch] = {};
  Real carrying_weights[substeps_per_launch] = {};

  SurfaceView<Real> from;
  SurfaceView<Real> to;          ///< null in the last launch
  const Real* forcing[2] = {};   ///< [m2 s-2]
  const Real* inflow = nullptr;  ///< forcing of eta [m s-1]; may be null

  bool starts_sums = false;
  Real* average[2] = {};   ///< the new U and V
  Real* carrying[2] = {};  ///< the transports that carry tracers
};

/// Forward-backward substeps, and their part of the weighted sums.
template <class Real>
void run_substeps(const Substeps<Real>& substeps, const Extent& extent);

template <class Real>
struct Coupling {
  Geometry<Real> geometry;  ///< with the levels as they were at the start of the stage
  Real dt = 0;              ///< of the stage [s]
  const Real* start_eta = nullptr;
  const Real* last_transport[2] = {};  ///< the depth integrals of the stage's velocities
  const Real* carrying[2] = {};
  const Real* inflow = nullptr;
  SurfaceView<Real> next;  ///< has its transports, and takes its eta

  /// Holds the provisional velocity's integral over the levels at rest, and takes its correction.
  Real* correction[2] = {};
  /// The members of CarryingFlow; the last three are null without z-star.
  Real* shift[2] = {};
  Real* swelling = nullptr;
  Real* start_ratio = nullptr;
  Real* stage_ratio = nullptr;
};

/// How far beyond the 3-D halo the substeps' sums must be valid for `couple_to_levels`.
inline constexpr int coupling_margin = 2;

/// From the substeps' sums: the new surface, and what the 3-D velocities need to agree with them, halo included.
template <class Real>
void couple_to_levels(const Coupling<Real>& coupling);

/// z-star: the area times the rate of change of the stretch [m2 s-1] that these transports bring about.
template <class Real>
void compute_swelling(const Geometry<Real>& geometry, const SurfaceView<Real>& surface, const Real* inflow,
                      Real* swelling);

}  // namespace ocean
