#pragma once

namespace ocean {

/// Centred of order 2, 4, 6 or 8, or WENO of order 3, 5, 7 or 9: the order says which.
struct TracerScheme {
  int order = 2;
};

enum class MomentumForm { flux, vector_invariant };

/// What a second-order vorticity flux, or the Coriolis term, conserves.
enum class Conserving { enstrophy, energy };

struct MomentumScheme {
  MomentumForm form = MomentumForm::vector_invariant;
  /// Flux form: as for tracers. Vector invariant: 2, or WENO of order 3, 5, 7 or 9.
  int order = 2;
  /// Vector invariant only: equal to `order`, or 9 with an order of 5.
  int vorticity_order = 2;
  Conserving vorticity_flux = Conserving::enstrophy;  ///< at second order
};

/// The number of points that a reconstruction of this order reads on each side of its target.
constexpr int half_width_of(int order) { return (order + 1) / 2; }

}  // namespace ocean
