#pragma once

// A stored field, and the integrals over a column that budgets are made of. Each struct has a formula's inputs.

#include <variant>

#include "grids/boundaries/condition.hpp"
#include "kernels/diagnostics/measurement.hpp"
#include "kernels/forcing/relaxation.hpp"
#include "kernels/forcing/top_flux.hpp"
#include "kernels/state/access.hpp"

namespace ocean::measure {

/// [c m3]
template <class Real>
struct Content {
  View3D<const Real, ccc> tracer;
};

/// What an upward flux carries [c m3 s-1]. A null flux counts as 1, which gives the area.
template <class Real>
struct Throughput {
  View2D<const Real> flux;
};

/// What restoring the top level adds [c m3 s-1].
template <class Real>
struct Restored {
  View3D<const Real, ccc> tracer;
  SurfaceRestoring<Real> restoring;
};

/// What a forcing adds [c m3 s-1].
template <class Real>
struct Forced {
  FieldView<Real> tracer;
  Forcing<Real> forcing;
};

/// What the flow brings in through the top face [c m3 s-1].
template <class Real>
struct AdvectedIn {
  View3D<const Real, ccc> tracer;
  Condition<Real> top;
  Vector2D<const Real> mean_transport;
  View2D<const Real, ccc> area_sigma_rate;  ///< null unless the levels move
};

/// What it takes to raise a tracer to its least value [c m3].
template <class Real>
struct Shortfall {
  View3D<const Real, ccc> tracer;
  Real least;
};

/// What was measured earlier on the tile's columns.
struct Recorded {
  const double* values;
};

template <class Real>
using Formula = std::variant<StoredField<Real>, Content<Real>, Throughput<Real>, Restored<Real>, Forced<Real>,
                             AdvectedIn<Real>, Shortfall<Real>, Recorded>;

template <class Real>
void accumulate(const Geometry<Real>& geometry, const Formula<Real>& formula, const Measurement& where);

}  // namespace ocean::measure
