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
