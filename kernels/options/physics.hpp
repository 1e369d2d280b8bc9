#pragma once

#include <optional>

#include "kernels/options/schemes.hpp"

namespace ocean {

enum class EquationOfState { none, buoyancy_tracer, linear, teos10 };

struct Buoyancy {
  EquationOfState equation = EquationOfState::none;
  double gravity = 9.80665;            ///< [m s-2], for the free surface too
  double reference_density = 1020;     ///< [kg m-3]
  double thermal_expansion = 1.67e-4;  ///< [K-1], linear only
  double haline_contraction = 7.8e-4;  ///< [kg g-1], linear only
};

struct Coriolis {
  double rotation_rate = 7.292115e-5;  ///< [s-1]; f = 2 rotation_rate sin(latitude)
  std::optional<double> constant_f;    ///< [s-1], in place of that
  Conserving scheme = Conserving::enstrophy;
};

/// The flux of momentum through the sea floor is -(linear + quadratic |u|) u.
struct BottomDrag {
  double linear = 0;     ///< [m s-1]
  double quadratic = 0;  ///< [1]
};

/// The built-in initial states.
enum class InitialState { rest, simple, baroclinic, earth_like };

}  // namespace ocean
