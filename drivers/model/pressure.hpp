#pragma once

// The hydrostatic pressure of a tile, in two parts: the inner one needs no halo, and so hides the tracers' exchange.

#include "core/backend/queue.hpp"
#include "drivers/model/ocean.hpp"
#include "kernels/dynamics/hydrostatic_pressure.hpp"

namespace ocean {

template <class Real>
Pressure<Real> pressure_of(const TileFields<Real>& tile) {
  return {tile.find("pressure.cells"), {tile.find("pressure.x"), tile.find("pressure.y")}};
}

namespace detail {

/// Where momentum needs the pressure: on fixed levels, also one column to the west and south of the tile.
template <class Real>
Extent pressure_columns(const Ocean<Real>& ocean, const TileFields<Real>& tile) {
  return tile.geometry().cells.grown(ocean.config.levels_move() ? 0 : 1, 0);
}

/// Those that need no halo.
template <class Real>
Extent inner_pressure_columns(const Ocean<Real>& ocean, const TileFields<Real>& tile) {
  Extent inner = pressure_columns(ocean, tile).grown(-1, 0);
  if (ocean.config.grid.tripolar) --inner.j_end;
  return inner;
}

template <class Real>
void integrate_pressure_on(const Ocean<Real>& ocean, const TileFields<Real>& tile, const Extent& extent) {
  if (ocean.config.active_tracer_count() == 0 || extent.height() <= 0 || extent.width() <= 0) return;
  integrate_pressure(tile.geometry(), extent, ocean.config.buoyancy, tile.active_tracers(), pressure_of(tile));
}

}  // namespace detail

template <class Real>
void integrate_inner_pressure(const Ocean<Real>& ocean, const TileFields<Real>& tile) {
  detail::integrate_pressure_on(ocean, tile, detail::inner_pressure_columns(ocean, tile));
}

template <class Real>
void integrate_outer_pressure(const Ocean<Real>& ocean, const TileFields<Real>& tile) {
  const Extent all = detail::pressure_columns(ocean, tile);
  const Extent done = detail::inner_pressure_columns(ocean, tile);
  Branches strips;
  for (const Extent& strip : {Extent{all.i_begin, done.i_begin, done.j_begin, done.j_end},
                              Extent{all.i_begin, all.i_end, all.j_begin, done.j_begin},
                              Extent{all.i_begin, all.i_end, done.j_end, all.j_end}}) {
    strips.add([&] { detail::integrate_pressure_on(ocean, tile, strip); });
  }
}

}  // namespace ocean
