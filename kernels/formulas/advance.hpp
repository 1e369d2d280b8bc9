#pragma once

#include "grids/tile/field_values.hpp"
#include "kernels/stepping.hpp"

namespace ocean {

/// What a node's update needs from memory. It is asked for early, so that it has arrived when the tendency is ready.
template <class V>
struct Pending {
  V memory;
  V tendency;  ///< of closures and forcings

  template <class Real>
  static OCEAN_INLINE Pending load(const SteppedField<Real>& field, const Point<V>& p) {
    return {p.read_mutable(field.memory), field.next_holds_tendency ? p.read_mutable(field.next) : V{}};
  }
};

/// Adds the fluxes through the top and the sea floor to a tendency.
template <class Real, class LandType, class V>
OCEAN_INLINE V with_boundary_fluxes(V tendency, const SteppedField<Real>& field, const Geometry<Real>& geometry,
                                    const LandType& land, Node node, const Point<V>& p) {
  const auto per_thickness = [&](const Real* flux) OCEAN_LAMBDA {
    return p.read_2d(flux) * (geometry.levels[p.k].inverse_dz * Metrics<Real>(geometry).inverse_stretch(node, p));
  };
  if (land.at_top(p) && field.top.has_flux()) tendency -= per_thickness(field.top.values);
  if (field.floor_flux != nullptr && any(land.on_floor(node, p))) {
    tendency = select(land.on_floor(node, p), tendency + per_thickness(field.floor_flux), tendency);
  }
  return tendency;
}

template <class V>
struct Advance {
  V start;
  V rate;  ///< the blend of tendencies that is applied
};

/// Blends the tendency with the field's memory, and renews the memory.
template <class Real, class V>
OCEAN_INLINE Advance<V> advance(const Stepping<Real>& stepping, Real* memory, const Point<V>& p, V now, V tendency,
                                V remembered) {
  using Memory = typename Stepping<Real>::Memory;
  if (stepping.memory == Memory::tendency) {
    p.write(memory, tendency);
    return {now, fma(stepping.weight, tendency, stepping.memory_weight * remembered)};
  }
  if (stepping.memory == Memory::start) return {remembered, tendency};
  p.write(memory, now);
  return {now, tendency};
}

}  // namespace ocean
