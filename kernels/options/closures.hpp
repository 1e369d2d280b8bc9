#pragma once

#include <limits>
#include <optional>

namespace ocean {

/// Coefficients for momentum and tracers: [m2 s-1], or [m4 s-1] if biharmonic.
struct Mixing {
  double viscosity = 0;
  double diffusivity = 0;
};

struct ConvectiveAdjustment {
  Mixing convective;  ///< where the water is unstable
  Mixing background;  ///< elsewhere
};

/// Caps [m2 s-1] on the coefficients of CATKE.
struct Catke {
  double max_viscosity = std::numeric_limits<double>::infinity();
  double max_diffusivity = std::numeric_limits<double>::infinity();
  double max_tke_diffusivity = std::numeric_limits<double>::infinity();
};

/// Gent-McWilliams (skew) and Redi (symmetric) coefficients [m2 s-1].
struct IsopycnalMixing {
  double skew = 0;
  double symmetric = 0;
  double max_slope = 0.01;
};

/// Closures add, and a coefficient of 0 costs nothing.
struct Closures {
  Mixing laplacian;
  Mixing biharmonic;
  Mixing vertical;  ///< implicit
  std::optional<ConvectiveAdjustment> convective_adjustment;
  std::optional<Catke> catke;
  std::optional<IsopycnalMixing> isopycnal;
};

}  // namespace ocean
