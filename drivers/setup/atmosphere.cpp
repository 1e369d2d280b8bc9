#include "drivers/setup/atmosphere.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/input/derived.hpp"
#include "drivers/setup/fields.hpp"
#include "drivers/setup/recognised.hpp"
#include "kernels/forcing/bulk_formulae.hpp"

namespace ocean {
namespace {

using Flux = Quantity::Flux;

void require_flux_conditions(const Settings& settings, const ModelConfig& config) {
  const EquationOfState equation = config.buoyancy.equation;
  if (equation != EquationOfState::linear && equation != EquationOfState::teos10) {
    throw settings.error("atmosphere", R"(needs the tracers T and S, but buoyancy.equation_of_state is "{}".)",
                         settings.text("buoyancy.equation_of_state"));
  }
  for (const char* name : {"u", "v", "T", "S"}) {
    if (top_condition(config.fields.at(name)).kind == ConditionKind::flux) continue;
    throw settings.error("atmosphere", "cannot be given with a value or gradient of {} at the top.", name);
  }
}

class WeatherReader {
 public:
  WeatherReader(const Settings& settings, Sources& sources) : settings_(settings), sources_(sources) {}

  /// `possible` are the values on a planet like ours, which show kelvin for Celsius, hectopascals for pascals and the
  /// like.
  SharedSource find(const std::string& name, Bounds possible, Flux flux = Flux::none) {
    const std::string key = "atmosphere." + name;
    return sources_.make({.key = key,
                          .units = std::string(find_setting(key)->unit),
                          .has_levels = false,
                          .flux = flux,
                          .possible = possible});
  }

  SharedSource require(const std::string& name, Bounds possible, Flux flux = Flux::none) {
    const std::string key = "atmosphere." + name;
    // Among published files, a calm or a night without end means that one was left out.
    const bool is_published = settings_.provenance("atmosphere.temperature").origin == Origin::input_field;
    if (is_published && !settings_.given(key) && settings_.find_number(key) == 0) {
      throw settings_.error(key,
                            "is in no file of --input, though the air's temperature is. Add its file, or set it to 0.");
    }
    SharedSource source = find(name, possible, flux);
    if (!source) throw settings_.error(key, "is needed for the atmosphere: give a number, a formula or a variable.");
    return source;
  }

  /// [m], from the settings, or else from the files of two parts of the weather.
  double height(const std::string& name, const std::array<std::string, 2>& parts, double usual) {
    const std::string key = "atmosphere." + name;
    const auto given = settings_.find_number(key);
    std::vector<double> heights;
    for (const std::string& part : parts) {
      Variables& variables = sources_.variables();
      const std::string source = "atmosphere." + part;
      const auto found = variables.is_named(source) ? height_above_sea(variables.find(source).variable) : std::nullopt;
      if (!found) continue;
      heights.push_back(*found);
      sources_.notes().add(
          source, given && given != found
                      ? fmt::format("taken at the {:g} m of {}, though its file says {:g} m", *given, key, *found)
                      : fmt::format("at a height of {:g} m", *found));
    }
    if (given) return *given;
    const Bounds allowed = find_setting(key)->bounds;
    if (heights.empty()) return usual;
    if (heights.front() == heights.back() && heights[0] >= allowed.least && heights[0] <= allowed.most)
      return heights[0];
    throw settings_.error(key,
                          "must be set, since the files of {} are at {} m, and it needs one height from {} to {} m.",
                          fmt::join(parts, " and "), fmt::join(heights, " and "), allowed.least, allowed.most);
  }

 private:
  const Settings& settings_;
  Sources& sources_;
};

/// Air is saturated at its dew point.
SharedSource specific_humidity(SharedSource dew_point, SharedSource pressure) {
  return derived({std::move(dew_point), std::move(pressure)}, [](const PartValues& parts) {
    for (std::size_t n = 0; n < parts.first.size(); ++n) {
      const double air_pressure = parts.others[0][n];  // 0 in land
      parts.first[n] = air_pressure > 0 ? bulk::specific_humidity(parts.first[n], air_pressure, 1.0) : 0;
    }
  });
}

}  // namespace

bool has_atmosphere(const Settings& settings) {
  if (!settings.is("atmosphere.enabled", "auto")) return settings.flag("atmosphere.enabled");
  // Heights alone are no weather, and a printed settings file may give them.
  return std::ranges::any_of(settings.names_under("atmosphere"), [&](const std::string& name) {
    return !name.ends_with("_height") && settings.departs("atmosphere." + name);
  });
}

void resolve_atmosphere(const Settings& settings, Sources& sources, ModelConfig& config) {
  if (!has_atmosphere(settings)) return;
  require_flux_conditions(settings, config);
  const auto number = [&](const std::string& name) { return settings.number("atmosphere." + name); };
  const std::string humidity = std::ranges::max(
      {"specific_humidity", "relative_humidity", "dew_point"}, {},
      [&](const char* name) { return settings.provenance(fmt::format("atmosphere.{}", name)).origin; });
  WeatherReader reader(settings, sources);
  Atmosphere atmosphere{
      .constants = {.wind_height = reader.height("wind_height", {"eastward_wind", "northward_wind"}, 10),
                    .air_height = reader.height("air_height", {"temperature", humidity}, 2),
                    .humidity_is_relative = humidity == "relative_humidity",
                    .albedo = number("albedo"),
                    .emissivity = number("emissivity"),
                    .clarity = {number("red_share"), number("red_depth"), number("blue_depth")},
                    .heat_capacity = settings.number("buoyancy.heat_capacity"),
                    .reference_salinity = settings.number("surface.reference_salinity")}};

  auto& weather = atmosphere.weather;
  const VectorPart east = eastward(reader.require("eastward_wind", {-150, 150}));
  const VectorPart north = northward(reader.require("northward_wind", {-150, 150}));
  weather[Weather::wind_x] = config.grid.tripolar ? along_grid_line(X, east, north) : east.source;
  weather[Weather::wind_y] = config.grid.tripolar ? along_grid_line(Y, east, north) : north.source;
  weather[Weather::temperature] = reader.require("temperature", {-100, 70});
  weather[Weather::pressure] = reader.require("pressure", {4e4, 2e5});
  if (humidity == "dew_point") {
    weather[Weather::humidity] = specific_humidity(reader.require(humidity, {-120, 60}), weather[Weather::pressure]);
    sources.notes().add("atmosphere.dew_point", "converted to specific humidity");
  } else {
    weather[Weather::humidity] =
        reader.require(humidity, humidity == "relative_humidity" ? Bounds{-0.1, 1.6} : Bounds{-1e-3, 0.1});
  }
  weather[Weather::shortwave] = reader.require("shortwave", {-50, 2000}, Flux::other);
  weather[Weather::longwave] = reader.require("longwave", {0, 1000}, Flux::other);
  const SharedSource rain = reader.require("precipitation", {-1e-3, 0.1}, Flux::water);
  weather[Weather::precipitation] = scaled(1, rain, reader.find("snowfall", {-1e-3, 0.1}, Flux::water));
  const std::string rain_key = "atmosphere.precipitation";
  if (!settings.given("atmosphere.snowfall") && sources.variables().is_named(rain_key)) {
    const netcdf::Variable& variable = sources.variables().find(rain_key).variable;
    if (is_rain_alone({variable.name(), attribute(variable, "standard_name")})) {
      sources.notes().add(rain_key, "rain alone, with no atmosphere.snowfall beside it");
    }
  }

  for (const char* key : {"surface.stress_x", "surface.stress_y", "surface.heat_flux", "surface.freshwater_flux"}) {
    if (settings.provenance(key).origin != Origin::built_in_case) continue;
    sources.notes().add(key, "the built-in case's, added to the atmosphere's; \"none\" removes it");
  }
  config.atmosphere = atmosphere;
  if (config.coordinate == VerticalCoordinate::z_star) config.fields.at("S").is_diluted = true;
}

}  // namespace ocean
