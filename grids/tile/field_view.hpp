#pragma once

#include "grids/tile/geometry.hpp"

namespace ocean {

/// A tracer or one component of the Velocity, for kernels that treat them alike. Read it through `value_at`.
template <class Real>
struct FieldView {
  View3D<const Real> values;
  View2D<const Real> correction;  ///< null for a tracer
  Node node = cc;
};

/// The horizontal velocity [m s-1]. Read it through `velocity_at`.
///
/// A step ends by adding one number to each column of a velocity, so that its depth integral is the barotropic
/// transport. Doing that in memory would cost a pass over it, so the number is added whenever the velocity is read.
template <class Real>
struct Velocity {
  Vector3D<const Real> uncorrected;
  Vector2D<const Real> correction;

  [[nodiscard]] OCEAN_INLINE FieldView<Real> component(Axis axis) const {
    return {uncorrected[axis], correction[axis], face_node(axis)};
  }

  /// The velocity from its two parts, for kernels that load those ahead. It is +0 unless `is_stored`.
  template <class M, class V>
  static OCEAN_INLINE V corrected(M is_stored, V uncorrected, V correction) {
    return is_stored ? uncorrected + correction : V{};
  }
};

/// Where closures and forcings add up their terms for one field [q s-1].
template <class Real>
struct Tendency {
  View3D<Real> values;
  bool has_terms = false;  ///< if not, `values` holds nothing yet, and the kernel must set every wet node

  template <class Site>
  [[nodiscard]] OCEAN_INLINE auto so_far(const Site& p) const {
    return has_terms ? values.fetch(p) : typename Site::Value{};
  }

  template <class Site>
  OCEAN_INLINE void add(const Site& p, typename Site::Value term) const {
    values.set(p, has_terms ? values.fetch(p) + term : term);
  }
};

}  // namespace ocean
