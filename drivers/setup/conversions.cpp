#include "drivers/setup/conversions.hpp"

#include <vector>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/state_file.hpp"

namespace ocean {
namespace {

using Flux = Quantity::Flux;

/// The units that a file may give a quantity in, each with the factor to the quantity's own.
std::vector<Reading> alternatives_for(const Quantity& quantity) {
  std::vector<Reading> all{{.units = quantity.units}};
  if (quantity.flux == Flux::water || quantity.flux == Flux::runoff) {
    const bool is_volume = quantity.units == "m s-1";
    all.push_back({.conversion = {is_volume ? 1 / freshwater_density : freshwater_density},
                   .units = is_volume ? "kg m-2 s-1" : "m s-1"});
  }
  if (quantity.flux == Flux::runoff) {
    all.push_back({.is_per_cell = true, .units = "m3 s-1"});
    all.push_back({.conversion = {1 / freshwater_density}, .is_per_cell = true, .units = "kg s-1"});
  }
  for (std::size_t n = 0, rates = all.size(); n < rates && quantity.flux != Flux::none; ++n) {
    all.push_back({all[n].conversion, true, all[n].is_per_cell, false, all[n].units + " s"});
  }
  return all;
}

Reading units_of(const netcdf::Variable& variable, const Quantity& quantity, const Settings& settings) {
  if (quantity.units.empty()) return {};
  const std::string key = quantity.key + ".units";
  const auto units = settings.given(key) ? settings.text(key) : variable.attributes().text("units");
  if (!units && (state_location(variable) || quantity.units == "1")) return {};
  if (!units) throw settings.error(key, "must be set, since {} does not give its units.", variable.where());
  for (Reading reading : alternatives_for(quantity)) {
    const auto conversion = find_conversion(*units, reading.units);
    if (!conversion || (reading.is_accumulated && state_location(variable))) continue;
    reading.conversion = {conversion->scale * reading.conversion.scale, conversion->offset};
    reading.units = *units;
    return reading;
  }
  if (!has_database_of_units()) {
    throw InputError(
        fmt::format("{} is in '{}', which cannot be converted to the '{}' of {} without the database of UDUNITS-2. Set "
                    "UDUNITS2_XML_PATH to udunits2.xml.",
                    variable.where(), *units, quantity.units, quantity.key));
  }
  const bool may_be_dew_point = quantity.key.ends_with("_humidity") && find_conversion(*units, "degC");
  throw InputError(fmt::format("{} is in '{}', which cannot be converted to the '{}' of {}. {}", variable.where(),
                               *units, quantity.units, quantity.key,
                               may_be_dew_point
                                   ? "If it is a dew point, give it as atmosphere.dew_point."
                                   : fmt::format("If its values are in other units than it says, set {}.", key)));
}

/// What a file says of itself stands over a built-in case, but not over the user.
std::optional<std::string> stated_direction(const netcdf::Variable& variable, const std::string& key,
                                            const Settings& settings) {
  auto direction = positive_direction(variable);
  if (settings.provenance(key).origin > (direction ? Origin::built_in_case : Origin::fallback))
    return settings.text(key);
  return direction;
}

}  // namespace

Reading reading_of(const netcdf::Variable& variable, const Quantity& quantity, const Settings& settings) {
  Reading reading = units_of(variable, quantity, settings);
  const std::string key = quantity.key + ".positive";
  // Runoff, rain and sunlight only come down.
  const std::string wanted =
      quantity.positive.empty() && quantity.flux != Flux::none && !quantity.key.starts_with("fields.")
          ? "down"
          : quantity.positive;
  if (wanted.empty() && settings.given(key)) {
    throw settings.error(key, "is only for the bottom, or for a flux through the surface.");
  }
  if (quantity.positive.empty() && !settings.given(key)) return reading;

  const auto direction = stated_direction(variable, key, settings);
  // Relief maps are, and so are the kinematic fluxes of a state file.
  const bool is_usually_up = quantity.key == bottom_key || (wanted == "up" && state_location(variable));
  if (!direction && !is_usually_up) {
    throw settings.error(key, R"(must be set to "up" or "down", since {} has no standard_name that gives its sign.)",
                         variable.where());
  }
  reading.has_stated_sign = direction.has_value();
  if (direction.value_or("up") != wanted) reading.conversion = {-reading.conversion.scale, -reading.conversion.offset};
  return reading;
}

}  // namespace ocean
