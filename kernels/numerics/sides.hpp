#pragma once

#include "core/loops/point.hpp"

namespace ocean {

/// A value for each side of a cell: west, east, south and north.
template <class T>
struct Quartet {
  T at[4];
};

/// From `value(side, axis, face)`, where `axis` converts to a constant Axis and `face` is the side's own node.
template <class V, class F>
OCEAN_INLINE auto on_sides(const Point<V>& p, const F& value) {
  constexpr std::integral_constant<Axis, X> x;
  constexpr std::integral_constant<Axis, Y> y;
  return Quartet<decltype(value(0, x, p))>{
      {value(0, x, p), value(1, x, next<X>(p)), value(2, y, p), value(3, y, next<Y>(p))}};
}

/// Of fluxes that are positive along their axes.
template <class V>
OCEAN_INLINE V net_outflow(const Quartet<V>& flux) {
  return (flux.at[1] - flux.at[0]) + (flux.at[3] - flux.at[2]);
}

}  // namespace ocean
