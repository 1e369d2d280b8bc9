#pragma once

#include <memory>
#include <string>

#include "core/parallel/communicator.hpp"
#include "drivers/setup/inputs.hpp"
#include "grids/source.hpp"

namespace ocean {

/// What a setting of the type `source` stands for.
struct Quantity {
  std::string key;
  std::string units;  ///< empty for a passive tracer, whose units are the user's own
  Location at;
  bool has_levels = true;
  bool may_vary_in_time = true;
  std::string positive;  ///< "up" or "down" for a flux through the surface
};

/// The settings name a variable, but no file that holds it.
class MissingInput : public InputError {
 public:
  explicit MissingInput(const InputError& error) : InputError(error) {}
};

/// Makes the numbers, formulas and variables of the settings into sources.
class Sources {
 public:
  Sources(const Settings& settings, const Inputs& inputs, Grid grid, const Communicator& world);

  /// In the quantity's units and sign. Null if the setting has no value.
  [[nodiscard]] SharedSource make(const Quantity& quantity);

  /// Between the records of formulas [s]. It follows from the time step, which follows from the initial state.
  void set_formula_interval(double interval) { *formula_interval_ = interval; }

 private:
  [[nodiscard]] SharedSource from_value(const Quantity& quantity, const Value& value) const;
  [[nodiscard]] SharedSource from_variable(const Quantity& quantity);
  [[nodiscard]] netcdf::File file_of(const std::string& key) const;

  const Settings& settings_;
  const Inputs& inputs_;
  Grid grid_;
  Communicator world_;
  std::shared_ptr<double> formula_interval_ = std::make_shared<double>(0);
};

}  // namespace ocean
