#pragma once

#include "drivers/model/tile_state.hpp"

namespace ocean {

/// The closures' part in a stage, on one tile. Each call does nothing unless some closure needs it.
template <class Real>
class Mixer {
 public:
  explicit Mixer(const ModelConfig& config) : config_(config), closures_(config.closures) {}

  /// The explicit terms, left in the fields' `next`.
  void add_friction(TileState<Real>& tile, Real dt) const;
  void add_diffusion(TileState<Real>& tile) const;

  /// The implicit solves, on the velocities' `next` and on the tracers' `now`.
  void solve_for_velocity(const TileState<Real>& tile, Real dt) const;
  void solve_for_tracers(const TileState<Real>& tile, Real dt) const;

  /// In the tile's own columns: the stratification of a new state, and CATKE's coefficients. With the `stage` that led
  /// to that state, e is stepped first.
  void update_columns(TileState<Real>& tile, const Stepping<Real>* stage) const;
  /// What of that the neighbours need.
  [[nodiscard]] std::vector<SharedField<Real>> shared_fields() const;
  /// Once the halos are filled: the rest of what follows from the state.
  void update_coefficients(const TileState<Real>& tile) const;

 private:
  void add_boundary_flux(TileState<Real>& tile, Prognostic<Real>& field, Mixed what) const;
  [[nodiscard]] VerticalSolve<Real> solve(const TileState<Real>& tile, Mixed what, Real dt) const;
  void update_turbulence(TileState<Real>& tile, const Catke& catke, const Stepping<Real>* stage) const;
  [[nodiscard]] bool is_energy(const TileState<Real>& tile, const Prognostic<Real>& tracer) const {
    return closures_.catke && &tracer == &tile.tracers[tile.active_count];
  }

  const ModelConfig& config_;
  const Closures& closures_;
};

}  // namespace ocean
