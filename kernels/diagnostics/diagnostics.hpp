#pragma once

// The quantities that streams can hold beyond the model's own fields. diagnostics.cpp defines each in one place.

#include <span>
#include <tuple>

#include "grids/tile/field_view.hpp"
#include "kernels/diagnostics/measurement.hpp"
#include "kernels/diagnostics/reduction.hpp"
#include "kernels/options/physics.hpp"
#include "kernels/seawater/active_tracers.hpp"

namespace ocean {

struct DiagnosticInfo {
  enum class Needs { nothing, buoyancy, heading };

  const char* name;
  const char* units;  ///< after the reduction
  const char* long_name;
  const char* standard_name;  ///< CF's, or empty
  Location at;
  bool has_levels = false;
  Reduction reduction = Reduction::none;
  Needs needs = Needs::nothing;
  bool times_density = false;  ///< the formula leaves out a factor of the reference density
};

/// All that a diagnostic may read of a tile.
template <class Real>
struct OceanView {
  Velocity<Real> velocity;
  View2D<const Real, ccc> eta;
  Vector2D<const Real> transport;
  ActiveTracers<Real> tracers;  ///< null without buoyancy
  /// The eastward and northward parts of the direction of x; null unless a diagnostic needs the heading.
  View2D<const Real, ccc> x_east, x_north;
  Buoyancy buoyancy;
};

struct Diagnostic {
  template <class Real>
  using Launch = void (*)(const Geometry<Real>&, const OceanView<Real>&, const Measurement&);

  DiagnosticInfo info;
  std::tuple<Launch<double>, Launch<float>> launch;
};

std::span<const Diagnostic> all_diagnostics();

}  // namespace ocean
