#pragma once

#include "grids/tile/field_view.hpp"

namespace ocean {

/// Carries down the sunlight that the top flux of T has put into the top cell. The lowest cell takes what is left.
template <class Real>
struct Sunlight {
  View2D<const Real, ccc> shortwave;  ///< [W m-2]
  /// For each face, what passes it [K m s-1] of 1 W m-2; but 0 for the surface.
  const Real* passing = nullptr;
  int lowest_lit_level = 0;
  Tendency<Real> tendency;
};

template <class Real>
void absorb_sunlight(const Geometry<Real>& geometry, const Sunlight<Real>& sunlight);

}  // namespace ocean
