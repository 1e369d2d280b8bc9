#pragma once

#include "core/extent.hpp"
#include "core/fields/view.hpp"
#include "grids/horizontal/metric_indices.hpp"
#include "grids/masks/mask_indices.hpp"
#include "grids/vertical/levels.hpp"

namespace ocean {

/// What a kernel knows of its tile. The tables are read through Metrics, Land and the mask policies.
template <class Real>
struct Geometry {
  Strides strides;
  Extent cells;   ///< the tile's own
  Extent domain;  ///< what lies between the walls, in the tile's indices; far away where there is no wall
  int nz = 0;
  int halo = 0;  ///< of the 3-D fields
  Levels<Real> levels;

  const Real* metrics = nullptr;        ///< a stack of 2-D fields; null on a latitude-longitude grid with fixed levels
  const Real* row_metrics = nullptr;    ///< `row_metric_count` numbers for each j; null on a tripolar grid
  Real row_dy = 0, row_inverse_dy = 0;  ///< with those, the same everywhere

  const int* first_levels = nullptr;  ///< a stack of 2-D fields
  const int* mask_bits = nullptr;     ///< a 3-D field of MaskBit flags; over a flat bottom, only its level 0
  int mask_lag = 0;                   ///< then the stride between levels, and otherwise 0
  View2D<const Real> depth[3];        ///< at rest [m], at cc, fc and cf; 0 where the node is dry

  // Null unless the levels move.
  View2D<const Real, ccc> surface;          ///< the height that they follow [m]
  View2D<const Real, ccc> area_sigma_rate;  ///< the cell's area times d(sigma)/dt [m2 s-1]
};

}  // namespace ocean
