#pragma once

#include "drivers/model/tile_state.hpp"

namespace ocean {

/// The atmosphere's part in a stage, on one tile. Its fluxes join the top fluxes of u, v, T and S and the forcing of
/// eta, which is where CATKE and the budgets find them. Without an atmosphere each call does nothing.
template <class Real>
class Coupler {
 public:
  Coupler(const ModelConfig& config, const HaloPlan& halos) : config_(config), halos_(halos) {}

  /// In the tile's own columns, for a new state at this time [s].
  void update_columns(TileState<Real>& tile, double time) const;
  /// What of that the neighbours need.
  [[nodiscard]] std::vector<SharedField<Real>> shared_fields() const;
  /// Once the halos are filled.
  void update_stress(const TileState<Real>& tile) const;

  /// Leaves its tendency in T's `next`.
  void add_sunlight(TileState<Real>& tile) const;

 private:
  const ModelConfig& config_;
  const HaloPlan& halos_;
};

}  // namespace ocean
