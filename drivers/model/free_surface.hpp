#pragma once

#include "drivers/model/ocean.hpp"
#include "kernels/options/substeps.hpp"

namespace ocean {

/// Of eta, U and V, in the order of `Surface::fields`.
inline std::vector<ExchangedField> surface_shapes(const HaloPlan& plan) {
  return {{ccc, false, 1, plan.substeps}, {fcc, true, 1, plan.substeps}, {cfc, true, 1, plan.substeps}};
}

/// Runs the barotropic substeps on all tiles, in a halo wide enough to need few exchanges.
template <class Real>
class FreeSurface {
 public:
  explicit FreeSurface(Ocean<Real>& ocean);

  /// Fills the halos of the present eta, U and V.
  void refresh_halos();

  /// From the start of the step, over dt [s], under the forcing that `step_momentum` left. Gives each tile its next
  /// surface, its velocities' next correction, and the flow that carries its tracers. The caller fills that surface's
  /// halos, while other work goes on.
  void advance(double dt);

  /// Makes that surface the present one, and with z-star moves the levels to it.
  void flip(bool ends_step);

 private:
  void launch_substeps(TileState<Real>& tile, double dt, int launch, int launches_to_exchange) const;
  void couple(TileState<Real>& tile, double dt) const;

  Ocean<Real>& ocean_;
  SubstepWeights weights_;
  HaloExchange<Real> surface_halos_;  ///< eta, U and V
  HaloExchange<Real> forced_halos_;   ///< what the momentum step left
};

}  // namespace ocean
