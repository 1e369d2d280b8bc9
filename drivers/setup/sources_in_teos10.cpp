#include <map>

#include "drivers/input/cf/text.hpp"
#include "drivers/input/derived.hpp"
#include "drivers/input/seawater.hpp"
#include "drivers/setup/sources.hpp"

namespace ocean {
namespace {

bool is_temperature(const Quantity& quantity) {
  return quantity.key.starts_with("fields.T.") && quantity.units == "degC";
}
bool is_salinity(const Quantity& quantity) {
  return quantity.key.starts_with("fields.S.") && quantity.units == "g kg-1";
}

/// A word of `<source>.kind`, or none. Data with the plain sea_water_salinity, such as GLORYS, are Practical Salinity.
std::string kind_by_standard_name(const netcdf::Variable& variable) {
  static const std::map<std::string, std::string> kinds{
      {"sea_water_temperature", "in_situ"},          {"sea_water_potential_temperature", "potential"},
      {"sea_surface_temperature", "potential"},      {"sea_surface_foundation_temperature", "potential"},
      {"sea_water_practical_salinity", "practical"}, {"sea_water_salinity", "practical"},
      {"sea_surface_salinity", "practical"}};
  const auto found = kinds.find(attribute(variable, "standard_name"));
  return found == kinds.end() ? "" : found->second;
}

SharedSource to_absolute_salinity(SharedSource practical, const SharedGeography& geography) {
  return derived({std::move(practical)}, [geography](const PartValues& part) {
    const auto positions = geography->positions(part.grid, part.at, part.box);
    for (std::size_t n = 0; n < part.first.size(); ++n) {
      part.first[n] = absolute_salinity(part.first[n], (*positions)[n % positions->size()]);
    }
  });
}

SharedSource to_conservative_temperature(SharedSource temperature, SharedSource salinity, bool is_in_situ) {
  const auto convert = [is_in_situ](const PartValues& parts) {
    const Count columns = parts.box.x.size() * parts.box.y.size();
    for (Count n = 0; n < std::ssize(parts.first); ++n) {
      double& value = parts.first[n];
      const double salt = parts.others[0][n];
      if (is_in_situ) value = potential_temperature(value, salt, -parts.grid.z(ccc, parts.box.z.begin + n / columns));
      value = conservative_temperature(value, salt);
    }
  };
  return derived({std::move(temperature), std::move(salinity)}, convert, 1);
}

}  // namespace

Quantity Sources::with_range_of_teos10(Quantity quantity) const {
  if (!settings_.is("buoyancy.equation_of_state", "teos10")) return quantity;
  if (is_temperature(quantity)) quantity.possible = {-15, 80};
  if (is_salinity(quantity)) quantity.possible = {-0.5, 120};
  return quantity;
}

SharedSource Sources::in_teos10(SharedSource source, const Quantity& quantity) {
  const std::string& key = quantity.key;
  if (!variables_.is_named(key)) return source;
  const bool is_set = settings_.given(key + ".kind");
  const std::string kind =
      is_set ? settings_.text(key + ".kind") : kind_by_standard_name(variables_.find(key).variable);
  if (!(is_one_of(kind, {"practical", "absolute"}) ? is_salinity(quantity) : is_temperature(quantity))) {
    if (is_set) throw settings_.error(key + ".kind", "is \"{}\", which is not a kind of what {} is.", kind, key);
    return source;
  }
  if (!settings_.is("buoyancy.equation_of_state", "teos10")) return source;
  if (kind == "practical") {
    notes_.add(key, "converted from Practical to Absolute Salinity");
    return to_absolute_salinity(source, geography_);
  }
  if (kind != "in_situ" && kind != "potential") return source;

  // The salinity that goes with it: the same setting of S, or else the initial one, or else the standard ocean's.
  Quantity salinity = quantity;
  salinity.units = "g kg-1";
  salinity.key.at(std::string_view("fields.").size()) = 'S';
  SharedSource salt = as_given(salinity);
  if (!salt) salt = as_given({.key = "fields.S.initial", .units = salinity.units, .may_vary_in_time = false});
  if (!salt) salt = std::make_shared<ConstantSource>(absolute_salinity(35, {}));
  notes_.add(key,
             fmt::format("converted from {} to Conservative Temperature", kind == "in_situ" ? "in-situ" : "potential"));
  // Without levels it is a temperature at the surface.
  const bool is_in_situ = kind == "in_situ" && source->varies_with_depth();
  return to_conservative_temperature(source, salt, is_in_situ);
}

}  // namespace ocean
