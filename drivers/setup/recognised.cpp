#include "drivers/setup/recognised.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "drivers/input/cf/contents.hpp"
#include "drivers/input/cf/coordinates.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/setup/quantity.hpp"

namespace ocean {
namespace {

bool answers_to(const std::string& full_name, const std::string& name) {
  return ("/" + full_name).ends_with(name.starts_with('/') ? name : "/" + name);
}

FileSummary::Map summary_of(const netcdf::Variable& variable) {
  FileSummary::Map map{variable.name(), attribute(variable, "standard_name"),
                       extends_along(variable, CoordinateKind::height, 1)};
  for (const netcdf::Dimension& dimension : variable.dimensions()) {
    const auto coordinate = coordinate_of(variable, dimension);
    if (!coordinate || kind_of(*coordinate) != CoordinateKind::time) map.shape.push_back(dimension.size);
  }
  std::ranges::sort(map.shape);
  try {
    if (const auto time = read_time_axis(variable)) {
      map.dates = {time->records.front().when(), time->records.back().when()};
      map.calendar = time->calendar;
    }
  } catch (const InputError&) {
    map.dates.reset();  // the error comes again if the run uses this variable
  }
  return map;
}

std::vector<std::string> best_fits(const Recognised& known, const FileSummary& file) {
  std::vector<std::string> found;
  const auto try_each = [&](const std::vector<std::string_view>& words, const auto& fits) {
    for (auto word = words.begin(); found.empty() && word != words.end(); ++word) {
      for (const FileSummary::Map& map : file.maps) {
        if (fits(map, std::string(*word))) found.push_back(map.name);
      }
    }
  };
  try_each(known.names,
           [](const FileSummary::Map& map, const std::string& name) { return answers_to(map.name, name); });
  try_each(known.standard_names,
           [](const FileSummary::Map& map, const std::string& name) { return map.standard_name == name; });
  return found;
}

}  // namespace

FileSummary::FileSummary(const netcdf::File& file, const std::vector<netcdf::Variable>& its_maps)
    : path(file.path()), is_stream(file.attributes().text("ocean_sim_stream").has_value()) {
  std::ranges::transform(file.variables(), std::back_inserter(variables), &netcdf::Variable::name);
  std::ranges::transform(its_maps, std::back_inserter(maps), summary_of);
  has_positions = std::ranges::any_of(file.variables(), [](const netcdf::Variable& variable) {
    return variable.dimensions().size() == 2 && kind_of(variable) == CoordinateKind::latitude;
  });
  if (its_maps.size() == 1 && may_be_relief(its_maps[0])) relief = its_maps[0].name();
}

bool FileSummary::holds(const std::string& name) const {
  return std::ranges::any_of(variables, [&](const std::string& variable) { return answers_to(variable, name); });
}

const FileSummary::Map* FileSummary::find(const std::string& name) const {
  const auto found = std::ranges::find_if(maps, [&](const Map& map) { return answers_to(map.name, name); });
  return found == maps.end() ? nullptr : &*found;
}

std::optional<std::string> Recognised::find_in(const FileSummary& file) const {
  const std::vector<std::string> found = best_fits(*this, file);
  if (found.size() > 1) {
    throw InputError(fmt::format("{}: {} and {} could both be {}. Name one in {}.variable.", file.path.string(),
                                 found[0], found[1], key, key));
  }
  if (!found.empty()) return found[0];
  return key == bottom_key ? file.relief : std::nullopt;
}

bool Recognised::is_offered_by(const FileSummary& file) const {
  return !best_fits(*this, file).empty() || (key == bottom_key && file.relief);
}

// clang-format off
const std::vector<Recognised>& recognised() {
  static const std::vector<Recognised> table{
    {bottom_key, "eta", {"sea_floor_depth_below_geoid", "sea_floor_depth_below_mean_sea_level",
                         "sea_floor_depth_below_sea_surface", "bedrock_altitude", "surface_altitude"}, {"bottom_height"}},
    {"fields.T.initial", "T", {"sea_water_conservative_temperature", "sea_water_potential_temperature",
                               "sea_water_temperature"}, {"t_an"}},
    {"fields.S.initial", "S", {"sea_water_absolute_salinity", "sea_water_practical_salinity", "sea_water_salinity"},
     {"s_an"}},
    {"fields.u.initial", "u", {"sea_water_x_velocity", "eastward_sea_water_velocity"}},
    {"fields.v.initial", "v", {"sea_water_y_velocity", "northward_sea_water_velocity"}},
    {"fields.eta.initial", "eta", {"sea_surface_height_above_geoid"}},
    {"surface.stress_x", "u", {"surface_downward_eastward_stress", "surface_downward_x_stress"}},
    {"surface.stress_y", "v", {"surface_downward_northward_stress", "surface_downward_y_stress"}},
    {"surface.heat_flux", "T", {"surface_downward_heat_flux_in_sea_water"}},
    {"surface.freshwater_flux", "S", {"water_flux_into_sea_water", "water_flux_out_of_sea_water"}},
    {"surface.runoff", "S", {"water_flux_into_sea_water_from_rivers"}, {"friver"}},
    {"surface.calving", "S", {"land_ice_specific_mass_flux_due_to_calving", "water_flux_into_sea_water_from_icebergs"},
     {"licalvf"}},
    {"atmosphere.eastward_wind", "T", {"eastward_wind"}, {"uas", "u10"}},
    {"atmosphere.northward_wind", "T", {"northward_wind"}, {"vas", "v10"}},
    {"atmosphere.temperature", "T", {"air_temperature"}, {"tas", "t2m"}},
    {"atmosphere.specific_humidity", "T", {"specific_humidity"}, {"huss"}},
    {"atmosphere.dew_point", "T", {"dew_point_temperature"}, {"d2m"}},
    {"atmosphere.relative_humidity", "T", {"relative_humidity"}, {"hurs"}},
    {"atmosphere.pressure", "T", {"air_pressure_at_mean_sea_level", "air_pressure_at_sea_level", "surface_air_pressure"},
     {"psl", "msl", "sp"}},
    {"atmosphere.shortwave", "T", {"surface_downwelling_shortwave_flux_in_air"},
     {"rsds", "ssrd", "avg_sdswrf", "msdwswrf"}},
    {"atmosphere.longwave", "T", {"surface_downwelling_longwave_flux_in_air"}, {"rlds", "strd", "avg_sdlwrf", "msdwlwrf"}},
    {"atmosphere.precipitation", "T", {"precipitation_flux", "lwe_precipitation_rate", "rainfall_flux"},
     {"tp", "avg_tprate", "mtpr", "prra"}},
    {"atmosphere.snowfall", "T", {"snowfall_flux", "lwe_thickness_of_snowfall_amount"}, {"prsn", "sf"}}};
  return table;
}
// clang-format on

bool is_rain_alone(const FileSummary::Map& map) {
  return answers_to(map.name, "prra") || map.standard_name == "rainfall_flux";
}

}  // namespace ocean
