#pragma once

#include "drivers/model/ocean.hpp"
#include "kernels/options/substeps.hpp"

namespace ocean {

/// Of eta, U and V.
inline std::vector<ExchangedField> surface_shapes(const HaloPlan& plan) {
  return {{ccc, false, 1, plan.substeps}, {fcc, true, 1, plan.substeps}, {cfc, true, 1, plan.substeps}};
}

inline std::vector<std::string> surface_names(const std::string& part) {
  return {"eta" + part, "U" + part, "V" + part};
}

/// The ending of the fields that take a stage's new eta, U and V. They are then swapped with the present ones, so after
/// RK3's first stage `.start` holds those that the step began with.
inline std::string new_surface(StageKind kind) { return kind == StageKind::first_runge_kutta ? ".start" : ".next"; }

/// Runs the barotropic substeps on all tiles, in a halo wide enough to need few exchanges.
template <class Real>
class FreeSurface {
 public:
  explicit FreeSurface(Ocean<Real>& ocean);

  /// Fills the halos of the present eta, U and V.
  void refresh_halos();

  /// Starts to fill the halos of what `step_momentum` left. Other work can go on until `advance`.
  void share_forcing();

  /// From the start of the step, over dt [s], under that forcing. Gives each tile its
  /// `new_surface`, its velocities' next correction, and its TransportVelocity. The caller fills that surface's halos,
  /// while other work goes on.
  void advance(double dt, StageKind kind);

  /// Makes the new surface the present one, and with z-star moves the levels to it.
  void flip(StageKind kind);

 private:
  void launch_substeps(const TileFields<Real>& tile, double dt, StageKind kind, int launch,
                       int launches_to_exchange) const;
  void move_levels();

  Ocean<Real>& ocean_;
  SubstepWeights weights_;
  HaloExchange<Real> surface_halos_;  ///< eta, U and V
  HaloExchange<Real> forced_halos_;   ///< what the momentum step left
};

}  // namespace ocean
