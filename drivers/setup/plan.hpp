#pragma once

#include <functional>
#include <optional>
#include <string>

#include "drivers/input/cf/calendar.hpp"
#include "drivers/input/notes.hpp"
#include "drivers/model/model_config.hpp"
#include "drivers/setup/inputs.hpp"
#include "drivers/setup/resumed.hpp"
#include "drivers/setup/time_step.hpp"

namespace ocean {

/// What the user asks for, before it is resolved.
struct Case {
  std::string name;
  Settings settings;
  Inputs inputs;
  std::optional<Resumed> resumed;
};

/// A case that has passed every check, ready for `make_model`.
struct Plan : Case {
  ModelConfig model;
  TimeStep step;
  Epoch epoch;
  std::optional<double> end_time;  ///< model time [s], unless the run is to stop after time.steps
  InputNotes input_notes;
  /// Collective. Throws InputError if a file's record that is needed by this model time [s] cannot be used. It
  /// communicates only when that takes a new record.
  std::function<void(double time)> read_ahead = [](double /*time*/) {};
};

enum class Purpose { run, bench };

/// The grid, tiles, physics and tracers: the part of a plan that takes no time, however large the grid.
ModelConfig outline_model(const Settings& settings, int ranks);

/// Collective. Throws InputError for settings that cannot work.
Plan make_plan(const Case& asked, Purpose purpose, const Communicator& world);

}  // namespace ocean
