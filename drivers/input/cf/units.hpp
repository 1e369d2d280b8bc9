#pragma once

#include <optional>
#include <string>

namespace ocean {

struct Conversion {
  double scale = 1;
  double offset = 0;

  double operator()(double value) const { return scale * value + offset; }
};

/// Without that of UDUNITS-2, only the usual units of the ocean and the weather are known.
bool has_database_of_units();

/// By UDUNITS-2, after mending the spellings that publishers use and it does not know, such as "psu" and "deg C".
/// Empty if either is unknown, or if they measure different things.
std::optional<Conversion> find_conversion(const std::string& from, const std::string& to);

}  // namespace ocean
