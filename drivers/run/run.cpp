#include "drivers/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "drivers/checkpoint/history.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/settings/print.hpp"

namespace ocean {
namespace {

/// The share of a step by which the clock's round-off may miss the end.
constexpr double slack = 1e-4;

/// [m s-1]. The fastest tidal races reach a tenth of the first, and sound travels at the second.
constexpr double impossible_speed = 100;
constexpr double speed_of_sound = 1500;

std::string describe(const BadValue& bad, const Model& model) {
  const auto field = std::ranges::find(model.fields(), bad.field, &FieldInfo::name);
  const Position position = model.config().grid.position(field->at, bad.i, bad.j);
  return fmt::format("{} is not finite in cell i={}, j={}, k={} (from 0; longitude {:.2f}, latitude {:.2f})", bad.field,
                     bad.i, bad.j, bad.k, position.longitude, position.latitude);
}

}  // namespace

Run::Run(const Plan& resolved, Model& ocean, const Communicator& ranks, Phases& timer)
    : plan(resolved),
      model(ocean),
      world(ranks),
      phases(timer),
      start_(ocean.clock()),
      check_every_(plan.settings.integer("run.check_every")),
      last_step_(plan.settings.find_number("time.steps")),
      end_time_(plan.end_time),
      courant_limit_(plan.settings.number("run.max_courant")),
      speed_limit_(plan.settings.find_number("run.max_speed")) {}

double Run::prepare_step() {
  const double dt = next_dt();
  const Clock& clock = model.clock();
  try {
    plan.read_ahead(clock.time + dt);
  } catch (const InputError& error) {
    if (steps_taken() == 0) throw;
    throw ForcingError(fmt::format("{} The run stops at step {}, model time {}.", error.what(), clock.step,
                                   format_duration(clock.time)));
  }
  return dt;
}

double Run::next_dt() {
  const Clock& clock = model.clock();
  double dt = plan.step.dt;
  if (plan.step.adaptive) {
    // It changes only at fixed steps, and follows from the state and the clock alone, so a restart repeats it.
    const bool is_due = clock.step % check_every_ == 0 || clock.last_dt == 0;
    dt = clock.last_dt;
    if (is_due) {
      const double crossing_rate = health().crossing_rate;
      dt = plan.step.adapted(clock.last_dt, model.wave_frequency(), crossing_rate);
    }
  }
  const double left = end_time_.value_or(HUGE_VAL) - clock.time;
  return !reached_end() && left < (1 - slack) * dt ? left : dt;
}

const Health& Run::health() {
  const Clock& clock = model.clock();
  if (is_checked()) return health_;
  const Health now = model.health();
  if (now.non_finite && clock.step == 0) {
    throw InputError(fmt::format("the initial {}. Its formula or file must give a number in every wet cell.",
                                 describe(*now.non_finite, model)));
  }
  if (now.non_finite) {
    throw RunError(fmt::format(
        "at step {} (model time {}), {}. At step {} all was finite, with a largest speed of {:.3g} m/s and a Courant "
        "number of {:.3g}. Shorten the time step, which is {}, or check the forcing.",
        clock.step, format_duration(clock.time), describe(*now.non_finite, model), health_step_, health_.max_speed,
        courant_number(), format_duration(clock.last_dt)));
  }
  refuse_impossible_flow(now);
  health_step_ = clock.step;
  return health_ = now;
}

void Run::refuse_impossible_flow(const Health& now) {
  // An idealised case may begin with a faster flow than any ocean has.
  if (!speed_limit_) speed_limit_ = std::clamp(3 * now.max_speed, impossible_speed, speed_of_sound);
  const Clock& clock = model.clock();
  const double courant = now.crossing_rate * clock.last_dt;
  if (clock.step == 0 || (now.max_speed <= *speed_limit_ && courant <= courant_limit_)) return;
  throw RunError(fmt::format(
      "at step {} (model time {}), the flow is impossible: its largest speed is {:.3g} m/s and its Courant number "
      "{:.3g}, but run.max_speed is {:.4g} and run.max_courant {}. Shorten the time step, which is {}, or check the "
      "forcing.",
      clock.step, format_duration(clock.time), now.max_speed, courant, *speed_limit_, courant_limit_,
      format_duration(clock.last_dt)));
}

bool Run::is_doubtful() const { return courant_number() > 1 || health_.max_speed > speed_limit_.value_or(0) / 10; }

bool Run::check_is_due() const {
  // A non-finite value soon spreads everywhere, so where one is likely each step is checked, to find its origin.
  const bool is_at_risk = courant_number() > 1 || (step_may_be_unstable() && steps_taken() < check_every_);
  return model.clock().step % check_every_ == 0 || steps_taken() <= 1 || is_at_risk || reached_end();
}

bool Run::step_may_be_unstable() const { return plan.step.dt > 2 * plan.step.stable; }

double Run::courant_number() const {
  return health_.crossing_rate * (model.clock().last_dt > 0 ? model.clock().last_dt : plan.step.dt);
}

bool Run::reached_end() const {
  const Clock& clock = model.clock();
  if (end_time_) return clock.time >= *end_time_ - slack * clock.last_dt;
  return static_cast<double>(clock.step) >= last_step_.value();
}

double Run::fraction_done() const {
  if (reached_end()) return 1;
  return end_time_ ? model.clock().time / *end_time_ : static_cast<double>(model.clock().step) / last_step_.value();
}

void run_to_end(Run& run, const Activities& activities) {
  const auto between_steps = [&] {
    if (run.check_is_due()) run.health();
    for (const auto& activity : activities) activity->between_steps(run);
  };
  const auto step = [&] {
    const double dt = run.prepare_step();
    for (const auto& activity : activities) activity->before_step(dt);
    run.model.step(dt);
  };
  const auto goes_on = [&] { return !run.reached_end() && !run.stopped_early(); };

  const auto finish = [&] {
    run.health();
    run.phases.enter(Phase::output);
    for (const auto& activity : activities) activity->finish(run);
  };

  between_steps();
  if (goes_on()) {
    run.phases.enter(Phase::first_step);
    step();
    run.phases.enter(Phase::loop);
    between_steps();
  }
  try {
    while (goes_on()) {
      step();
      between_steps();
    }
  } catch (const ForcingError&) {
    finish();
    throw;
  }
  finish();
}

void refuse_differing_ranks(const Case& asked, const std::string& options, const Communicator& world) {
  if (world.size() == 1) return;
  std::string inputs = "--input";
  for (const netcdf::File& file : asked.inputs) {
    inputs += fmt::format(" {} ({} bytes)", file.path().filename().string(), file_size(file.path()));
  }
  const std::array own{to_toml(asked.settings, Comments::none), inputs, options};
  const std::array first{world.broadcast(own[0]), world.broadcast(own[1]), world.broadcast(own[2])};
  world.agree([&] {
    if (own == first) return;
    std::vector<std::string> found = differences(first[0], own[0]);
    for (const std::size_t n : {1, 2, 0}) {
      if (own[n] != first[n]) found.push_back(fmt::format("{} became {}", first[n], own[n]));
    }
    throw InputError(fmt::format(
        "the ranks have different settings: from rank 0 to rank {}, {}. Give every rank the same command and files.",
        world.rank(), found.front()));
  });
}

Plan plan_for_device(const Case& asked, Purpose purpose, const Communicator& world) {
  refuse_differing_ranks(asked, "", world);
  refuse_vast_grid(outline_model(asked.settings, world.size()), world);
  return make_plan(asked, purpose, world);
}

}  // namespace ocean
