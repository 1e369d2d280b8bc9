#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "drivers/model/model.hpp"
#include "drivers/run/phases.hpp"
#include "drivers/setup/plan.hpp"

namespace ocean {

/// The forcing for the next step cannot be read. The model is as the last step left it.
class ForcingError : public RunError {
 public:
  using RunError::RunError;
};

/// A model on its way to the end that the plan sets. Every rank takes the same decisions, from the clock and the
/// health.
class Run {
 public:
  Run(const Plan& resolved, Model& ocean, const Communicator& ranks, Phases& timer);

  const Plan& plan;
  Model& model;
  const Communicator& world;
  Phases& phases;

  /// Collective. Queues one step.
  void step() { model.step(prepare_step()); }
  /// Collective. Checks the forcing of the next step, and returns that step's length [s].
  [[nodiscard]] double prepare_step();
  /// The steps taken since this process started.
  [[nodiscard]] Count steps_taken() const { return model.clock().step - start_.step; }
  /// The model time that they covered [s].
  [[nodiscard]] double time_covered() const { return model.clock().time - start_.time; }

  /// Collective, and computed once a step. Throws if the state is not finite, or its flow is impossible.
  const Health& health();
  /// Whether that has been done for the present step, as it is every few steps. If so, `health` is not collective.
  [[nodiscard]] bool is_checked() const { return health_step_ == model.clock().step; }
  [[nodiscard]] bool check_is_due() const;
  /// Whether the step that the user gave is far above the estimate of what is stable.
  [[nodiscard]] bool step_may_be_unstable() const;
  /// Of the last step, by the last health.
  [[nodiscard]] double courant_number() const;
  /// Whether by the last health the flow, though possible, may be on its way to blowing up.
  [[nodiscard]] bool is_doubtful() const;

  [[nodiscard]] bool reached_end() const;
  /// From 0 at the start of the simulation to 1 at its end.
  [[nodiscard]] double fraction_done() const;
  /// All ranks must call it between the same two steps.
  void stop_early() { stopped_early_ = !reached_end(); }
  [[nodiscard]] bool stopped_early() const { return stopped_early_; }

 private:
  [[nodiscard]] double next_dt();
  void refuse_impossible_flow(const Health& now);

  Clock start_;
  Count check_every_;
  std::optional<double> last_step_;
  std::optional<double> end_time_;
  double courant_limit_;
  std::optional<double> speed_limit_;  ///< [m s-1]; if it is "auto", the first health sets it
  Health health_;
  Count health_step_ = -1;
  bool stopped_early_ = false;
};

/// Something that happens between steps. In an ordinary step it must neither wait for the device nor reduce over ranks.
class Activity {
 public:
  virtual ~Activity() = default;
  /// Once the length of the coming step [s] is known.
  virtual void before_step(double /*dt*/) {}
  /// Before the first step, and after each.
  virtual void between_steps(Run& /*run*/) {}
  /// Once the last state is known to be sound.
  virtual void finish(Run& /*run*/) {}
};

/// They act in this order.
using Activities = std::vector<std::unique_ptr<Activity>>;

/// Steps until the end, or until an activity stops the run. After a ForcingError too, the activities finish.
void run_to_end(Run& run, const Activities& activities);

/// Collective. Throws InputError unless every rank has the same settings, inputs and other `options`.
void refuse_differing_ranks(const Case& asked, const std::string& options, const Communicator& world);

/// `make_plan`, after a quick refusal of ranks that differ, and of a grid that is far too large for their devices.
Plan plan_for_device(const Case& asked, Purpose purpose, const Communicator& world);

}  // namespace ocean
