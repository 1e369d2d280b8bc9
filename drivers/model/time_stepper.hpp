#pragma once

#include "drivers/model/diagnostics/budgets.hpp"
#include "drivers/model/free_surface.hpp"
#include "drivers/model/model.hpp"
#include "drivers/model/processes/list.hpp"

namespace ocean {

/// Takes the ocean from one state to the next. Between calls, every halo and ghost is filled, and the pressure, the
/// inputs and the processes' fields are those of the present state.
template <class Real>
class TimeStepper {
 public:
  explicit TimeStepper(Ocean<Real>& ocean);

  /// Finds all that follows from a state whose own nodes were set at this time [s]. U and V become the velocities'
  /// integrals unless they were set too.
  void prepare(double time, bool transports_are_set);

  void step(const Clock& clock, double dt);

  [[nodiscard]] Budgets<Real>& budgets() { return budgets_; }
  [[nodiscard]] const Processes& processes() const { return processes_; }

 private:
  void run_stage(const Stepping<Real>& stepping, double dt, double new_time, bool ends_step);
  void step_velocity();
  void step_all_tracers();
  /// Makes each `.next` the present value.
  void flip();
  /// The endings of the names of the surface and of the velocities.
  void start_flow_halos(const std::string& surface, const std::string& velocity);
  void finish_tracers(bool ends_step);
  /// Brings the inputs to this time [s], and with them the velocities' ghosts.
  void update_boundaries(double time);
  /// Finds all else that follows from new values in the tiles' own nodes and new halos of the flow.
  void complete_state();
  void update_with_halos();
  void poison_land() const;

  Ocean<Real>& ocean_;
  Processes processes_;
  SurfaceMean<Real> surface_mean_;
  Stage<Real> stage_;
  FreeSurface<Real> free_surface_;
  std::vector<std::string> stepped_fields_;
  std::vector<std::string> shared_fields_;  ///< those whose halos the registry asks for
  HaloExchange<Real> flow_halos_;           ///< of the surface and the velocities
  HaloExchange<Real> shared_halos_;
  Budgets<Real> budgets_;
};

}  // namespace ocean
