#pragma once

#include "grids/tile/field_values.hpp"
#include "grids/tile/shore.hpp"
#include "kernels/stepping.hpp"

namespace ocean {

/// Of closures and forcings.
template <class Real, class V>
OCEAN_INLINE V tendency_so_far(const SteppedField<Real>& field, const Point<V>& p) {
  return field.next_holds_tendency ? p.read_mutable(field.next) : V{};
}

/// On the top level, sets the ghost of a column's line, which by default repeats that level.
/// Adds the fluxes through the top and the floor to `tendency`.
template <class Real, class Line, class V>
OCEAN_INLINE void apply_vertical_conditions(const SteppedField<Real>& field, const Geometry<Real>& geometry, Node node,
                                            const Floor<V>& floor, Point<V> p, Line& line, V& tendency) {
  const bool at_top = p.k == geometry.nz - 1;
  const bool has_floor_flux = field.floor_flux != nullptr && any(floor.first_open == p.k);
  if (!has_floor_flux && !(at_top && field.top.values != nullptr)) return;

  p.column = anew(p.column);
  const V per_thickness = geometry.levels[p.k].inverse_dz * Metrics<Real>(geometry).inverse_stretch(node, p);
  if (at_top) line.set_above(top_ghost(field.top, geometry, node, p, line(0)));
  if (at_top && field.top.has_flux()) tendency -= p.read_2d(field.top.values) * per_thickness;
  if (has_floor_flux) {
    tendency = select(floor.first_open == p.k, tendency + p.read_2d(field.floor_flux) * per_thickness, tendency);
  }
}

template <class... Others>
OCEAN_INLINE void apply_vertical_conditions(const auto& /*field*/, const auto& /*geometry*/, Node /*node*/,
                                            NoFloor /*floor*/, const Others&... /*others*/) {}

/// On a CPU, starts a later level of a field on its way to the L2 cache. Called amid the arithmetic, it lets memory
/// work meanwhile, which the loops that only load cannot.
template <class Real, class V>
OCEAN_INLINE void prefetch(const Real* field, const Point<V>& p) {
  if constexpr (is_simd<V>) __builtin_prefetch(field + p.node, 0, 2);
}

/// All that stepping the level above p will need of a field, whose stencils have this reach and this halo.
template <class Real, class V>
OCEAN_INLINE void prefetch_level_above(const SteppedField<Real>& field, const Point<V>& p, int nz, int reach,
                                       int halo) {
  const auto above = [&](int levels) { return p.on_level(min(p.k + levels, nz - 1)); };
  prefetch(field.memory, above(1));
  prefetch(field.next, above(1));
  prefetch(field.now.values, above(2 + reach));
  prefetch(field.now.values, shifted<Y>(above(2), p.y < halo ? -halo : halo));
}

/// A level's thickness at rest [m], loaded a level ahead like the fields.
template <class Real>
struct Thickness {
  Real dz, inverse_dz;

  static OCEAN_INLINE Thickness of(const Geometry<Real>& geometry, int k) {
    return {geometry.levels[k].dz, geometry.levels[k].inverse_dz};
  }
};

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
  const bool restarts = stepping.memory == Memory::start;
  if (!restarts) p.write(memory, select(stepping.memory == Memory::tendency, tendency, now));
  return {select(restarts, remembered, now), fma(stepping.weight, tendency, stepping.memory_weight * remembered)};
}

}  // namespace ocean
