#include "drivers/setup/variables.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/linear_source.hpp"
#include "drivers/input/regrid/bathymetry.hpp"
#include "drivers/input/regrid/interpolated.hpp"
#include "drivers/input/state_file.hpp"

namespace ocean {
namespace {

constexpr double freshwater_density = 1000;  // [kg m-3]

}  // namespace

Variables::Variables(const Settings& settings, const Inputs& inputs, Grid grid, SharedGeography geography,
                     const Communicator& world)
    : settings_(settings),
      inputs_(inputs),
      grid_(std::move(grid)),
      geography_(std::move(geography)),
      world_(world),
      open_files_(inputs) {}

SharedSource Variables::make(const Quantity& quantity) {
  const netcdf::File file = file_of(quantity.key);
  const netcdf::Variable variable = file.variable(settings_.text(quantity.key + ".variable"));
  const Conversion units = units_of(quantity, variable);
  const double sign = sign_of(quantity, variable);
  const Conversion conversion{sign * units.scale, sign * units.offset};
  if (!state_location(variable)) return regridded(quantity, file, variable, conversion);

  if (const auto mismatch = grid_mismatch(file, variable, grid_, quantity.at)) {
    throw InputError(fmt::format("{} is not on the model's grid: {}.", variable.where(), *mismatch));
  }
  return scaled(conversion.scale, state_variable_source(variable),
                conversion.offset != 0 ? std::make_shared<ConstantSource>(conversion.offset) : nullptr);
}

bool Variables::is_regridded(const std::string& key) const {
  return settings_.given(key + ".variable") &&
         !state_location(file_of(key).variable(settings_.text(key + ".variable")));
}

SharedSource Variables::regridded(const Quantity& quantity, const netcdf::File& file, const netcdf::Variable& variable,
                                  const Conversion& conversion) {
  MapVariable map{variable, read_axes(file, variable), conversion};
  map.require_cover(grid_);
  variable.keep_chunks_along({map.axes.longitude.dimension, map.axes.latitude.dimension});
  if (quantity.key == bottom_key) {
    return regrid_bathymetry(std::move(map), grid_, static_cast<int>(settings_.integer("grid.basins")), world_);
  }
  std::optional<RecordTimes> times;
  if (const auto& axis = map.axes.time) {
    const std::string key = quantity.key + ".repeat";
    times.emplace(*axis, settings_.is(key, "auto") ? axis->is_climatology : settings_.flag(key), variable.where());
    series_.push_back({*times, quantity.may_vary_in_time});
  }
  return interpolate_map(std::move(map), std::move(times), bottom_, epoch_, geography_);
}

Conversion Variables::units_of(const Quantity& quantity, const netcdf::Variable& variable) const {
  if (quantity.units.empty()) return {};
  const std::string key = quantity.key + ".units";
  const auto units = settings_.given(key) ? settings_.text(key) : variable.attributes().text("units");
  if (!units && state_location(variable)) return {};
  if (!units && quantity.units == "1") return {};
  if (!units) throw settings_.error(key, "must be set, since {} does not give its units.", variable.where());
  if (const auto conversion = find_conversion(*units, quantity.units)) return *conversion;
  if (const auto mass = find_conversion(*units, "kg m-2 s-1"); mass && quantity.key == "surface.freshwater_flux") {
    return {mass->scale / freshwater_density};
  }
  throw InputError(fmt::format("{} is in '{}', which cannot be converted to the '{}' of {}. If that is wrong, set {}.",
                               variable.where(), *units, quantity.units, quantity.key, key));
}

double Variables::sign_of(const Quantity& quantity, const netcdf::Variable& variable) const {
  const std::string key = quantity.key + ".positive";
  if (quantity.positive.empty()) {
    if (settings_.given(key)) throw settings_.error(key, "is only for the bottom, or for a flux through the surface.");
    return 1;
  }
  // What a file says of itself stands over a built-in case, but not over the user.
  std::optional<std::string> direction = positive_direction(variable);
  if (settings_.provenance(key).origin > (direction ? Origin::built_in_case : Origin::fallback)) {
    direction = settings_.text(key);
  }
  // Relief maps are, and so are the kinematic fluxes of a state file.
  const bool is_usually_up = quantity.key == bottom_key || (quantity.positive == "up" && state_location(variable));
  if (direction || is_usually_up) return direction.value_or("up") == quantity.positive ? 1 : -1;
  throw settings_.error(key, R"(must be set to "up" or "down", since {} has no standard_name that gives its sign.)",
                        variable.where());
}

netcdf::File Variables::open(const std::filesystem::path& path) const {
  for (const netcdf::File& file : open_files_) {
    std::error_code missing;
    if (equivalent(file.path(), path, missing)) return file;
  }
  return open_files_.emplace_back(netcdf::File::open(path));
}

netcdf::File Variables::file_of(const std::string& key) const {
  const std::string name = settings_.text(key + ".variable");
  if (settings_.given(key + ".file")) return open(settings_.text(key + ".file"));
  const auto file = std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const auto& input) { return input.find(name); });
  if (file != inputs_.rend()) return *file;
  const InputError error = settings_.error(key, "is the variable '{}', but no file of --input holds it.", name);
  if (inputs_.empty()) throw MissingInput(error);
  throw InputError(error);
}

Epoch Variables::settle_dates(double duration, const std::optional<Resumed>& resumed) {
  // The first moment at which all dated forcing has begun; without any, a climatology's calendar.
  const auto precedence = [](const Series& series) {
    const Epoch first = series.times.first_record();
    return std::tuple{!series.times.repeats(), series.lasts,
                      series.times.repeats() ? 0 : instant(first.calendar, first.start)};
  };
  Epoch& epoch = *epoch_;
  if (!series_.empty()) epoch = std::ranges::max(series_, {}, precedence).times.first_record();
  epoch.start.second = std::ceil(epoch.start.second - 1e-3);

  if (!settings_.is("time.calendar", "auto")) epoch.calendar = parse_calendar(settings_.text("time.calendar")).value();
  if (!settings_.is("time.start", "auto")) {
    const auto start = parse_date(settings_.text("time.start"), epoch.calendar);
    if (!start || start->second != std::floor(start->second)) {
      throw settings_.error("time.start",
                            R"(is "{}", but must be a date in the {} calendar, such as "1958-01-01 06:00".)",
                            settings_.text("time.start"), calendar_name(epoch.calendar));
    }
    epoch.start = *start;
  }
  if (resumed && resumed->epoch) epoch = *resumed->epoch;
  for (const Series& series : series_) series.times.require_cover(epoch, series.lasts ? duration : 0);
  return epoch;
}

}  // namespace ocean
