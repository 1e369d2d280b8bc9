#pragma once

#include "core/backend/queue.hpp"
#include "drivers/model/diagnostics/surface_mean.hpp"
#include "drivers/model/ocean.hpp"

namespace ocean {

/// What a process's hooks are given: all of this rank's tiles, in one AB2 step or one stage of RK3.
template <class Real>
struct Stage {
  const ModelConfig& config;
  const Registry& registry;
  std::span<TileFields<Real>> tiles;
  SurfaceMean<Real>& surface_mean;
  double time = 0;  ///< of the present state [s]
  Stepping<Real> stepping;
  bool was_stepped = false;  ///< the present state is this stage's result, and not one that was set
};

/// Whatever acts on the ocean besides the dynamics: closures, drag, restoring, the atmosphere and users' forcing.
///
/// A process derives from this, has `static bool is_needed(const ModelConfig&)`, defines the hooks that it uses, and is
/// named in list.hpp. It keeps nothing itself: its fields and inputs are in the registry. `declare` must not call
/// device code. The other hooks are called in this order; the kernels of `solve_for_velocity`, of `add_tracer_terms`
/// and of the free surface may run at the same time.
struct Process {
  /// Adds its fields, inputs, halo and limits on the time step.
  static void declare(const ModelConfig& /*config*/, Registry& /*registry*/) {}

  /// Fluxes of u and v through the floor. Its kernels may run at the same time as the next hook's.
  static void update_momentum_fluxes(auto& /*stage*/) {}
  /// Explicit terms of u and v, through `Workspace::add_to_tendency`.
  static void add_momentum_terms(auto& /*stage*/) {}
  /// Implicit terms, on `u.next` and `v.next`.
  static void solve_for_velocity(auto& /*stage*/) {}
  static void add_tracer_terms(auto& /*stage*/) {}
  /// Implicit terms, on the new tracers.
  static void solve_for_tracers(auto& /*stage*/) {}
  /// Changes the new state, in a step's last stage only.
  static void end_step(auto& /*stage*/) {}

  // The next three also follow a state that was set. The first two have the new tracers in the tile's own columns only.

  static void update_surface_fluxes(auto& /*stage*/) {}
  static void update_columns(auto& /*stage*/) {}
  /// Once the halos that the registry asks for are filled.
  static void update_with_halos(auto& /*stage*/) {}

  /// Fills the `computed_field` with this name, if it is the process's own.
  static void compute(const ModelConfig& /*config*/, const auto& /*tile*/, const std::string& /*name*/) {}
};

}  // namespace ocean
