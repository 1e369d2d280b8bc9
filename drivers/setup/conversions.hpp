#pragma once

#include <string>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/units.hpp"
#include "drivers/settings/settings.hpp"
#include "drivers/setup/quantity.hpp"

namespace ocean {

/// How a variable's values become a quantity's.
struct Reading {
  Conversion conversion;        ///< of its units and its sign
  bool is_accumulated = false;  ///< the result is still to be divided by a time [s]
  bool is_per_cell = false;     ///< the result is runoff in m3 s-1
  bool has_stated_sign = false;
  std::string units;  ///< as the file or the settings give them
};

/// Throws InputError if its units or its sign are unknown or do not fit.
Reading reading_of(const netcdf::Variable& variable, const Quantity& quantity, const Settings& settings);

}  // namespace ocean
