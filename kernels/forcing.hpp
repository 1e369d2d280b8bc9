#pragma once

#include <cstddef>

#include "grids/tile/field_view.hpp"
#include "kernels/options/physics.hpp"

namespace ocean {

/// Prescribed values in the water: a 3-D field, or a 2-D one if they do not vary with depth.
template <class Real>
struct Given {
  const Real* values = nullptr;
  bool has_levels = false;
};

/// source + rate * mask * (target - q). A null source is 0, a null mask 1 and a null target 0.
template <class Real>
struct Forcing {
  Given<Real> source;
  Real rate = 0;
  Given<Real> mask;
  Given<Real> target;
};

/// Adds the forcing to `tendency`, or sets that if `adds` is false.
template <class Real>
void apply_forcing(const Geometry<Real>& geometry, const FieldView<Real>& field, const Forcing<Real>& forcing,
                   bool adds, Real* tendency);

template <class Real>
struct SurfaceRestoring {
  Real velocity = 0;             ///< [m s-1]
  const Real* target = nullptr;  ///< 2-D; null for no restoring
};

/// The parts of a tracer's upward flux through the top [c m s-1].
template <class Real>
struct TopFlux {
  const Real* tracer = nullptr;
  const Real* prescribed = nullptr;  ///< 2-D; may be null
  SurfaceRestoring<Real> restoring;
  /// 2-D [m s-1]; may be null. Advection brings this water in with the top level's value, which the flux takes back.
  const Real* fresh_water = nullptr;
  Real* sum = nullptr;  ///< 2-D, as far as the 3-D halo reaches
};

template <class Real>
void sum_top_flux(const Geometry<Real>& geometry, const TopFlux<Real>& flux);

/// In the tile's own wet cells.
template <class Real>
void raise_to(const Geometry<Real>& geometry, Real least, Real* tracer);

template <class Real>
struct FloorStress {
  FieldView<Real> velocity[2];
  const Real* prescribed[2] = {};  ///< 2-D; may be null
  Real* flux[2] = {};              ///< 2-D: the prescribed flux and the drag [m2 s-2], positive upward
};

template <class Real>
void compute_floor_stress(const Geometry<Real>& geometry, const BottomDrag& drag, const FloorStress<Real>& stress);

/// blend = earlier + weight * (later - earlier)
template <class Real>
void blend_records(std::size_t count, const Real* earlier, const Real* later, Real weight, Real* blend);

}  // namespace ocean
