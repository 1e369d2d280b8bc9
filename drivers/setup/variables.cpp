#include "drivers/setup/variables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "drivers/input/cf/text.hpp"
#include "drivers/input/derived.hpp"
#include "drivers/input/paths.hpp"
#include "drivers/input/regrid/stencil.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {

bool Variables::is_missing(const std::string& key) const {
  const auto holds = [&](const netcdf::File& input) {
    return input.find(settings_.text(key + ".variable")).has_value();
  };
  return is_named(key) && !settings_.given(key + ".file") && std::ranges::none_of(inputs_, holds);
}

std::vector<std::filesystem::path> Variables::paths_of(const std::string& key) const {
  if (settings_.given(key + ".file")) return expand_globs(settings_.names(key + ".file"));
  const std::string name = settings_.text(key + ".variable");
  const auto file = std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const auto& input) { return input.find(name); });
  if (file != inputs_.rend()) return {file->path()};
  const InputError error = settings_.error(key, "is the variable '{}', but no file of --input holds it.", name);
  if (inputs_.empty()) throw MissingInput(error);
  throw InputError(error);
}

const Variables::Found& Variables::find(const std::string& key) {
  if (const auto known = found_.find(key); known != found_.end()) return known->second;
  const std::vector<std::filesystem::path> paths = paths_of(key);
  const auto file = netcdf::File::open_shared(paths.front());
  if (!settings_.given(key + ".variable")) {
    std::vector<std::string> names;
    for (const netcdf::Variable& held : file.variables()) {
      if (held.dimensions().size() > 1) names.push_back(held.name());
    }
    throw InputError(fmt::format("{} names the file {}, but no variable. Set {}.variable to one of {}.",
                                 settings_.where(key + ".file"), paths.front().string(), key, names));
  }
  const netcdf::Variable variable = file.variable(settings_.text(key + ".variable"));
  notes_.add(key, fmt::format("{} from {}{}", variable.name(), paths.front().string(),
                              paths.size() == 1 ? "" : fmt::format(" and {} more", paths.size() - 1)));
  return found_.emplace(key, Found{paths, file, variable}).first->second;
}

bool Variables::is_state(const std::string& key) {
  const Found& found = find(key);
  const auto at = state_location(found.variable);
  if (!at) return false;
  const bool is_tripolar = found.file.find("lat_fc").has_value();
  return !is_tripolar || !grid_mismatch(found.file, found.variable, grid_, *at);
}

SharedSource Variables::state(const Quantity& quantity) {
  const auto& [paths, file, variable] = find(quantity.key);
  if (paths.size() > 1)
    throw settings_.error(quantity.key + ".file", "gives several state files, but they have no time.");
  const Reading reading = reading_of(variable, quantity, settings_);
  if (const auto mismatch = grid_mismatch(file, variable, grid_, quantity.at)) {
    throw InputError(fmt::format("{} is not on the model's grid: {}.", variable.where(), *mismatch));
  }
  note_reading(quantity.key, reading);
  const auto [scale, offset] = reading.conversion;
  return scaled(scale, state_variable_source(variable),
                offset != 0 ? std::make_shared<ConstantSource>(offset) : nullptr);
}

const Variables::Map& Variables::map(const Quantity& quantity) {
  const std::string& key = quantity.key;
  if (const auto known = maps_.find(key); known != maps_.end()) return known->second;
  const Found& found = find(key);
  const Reading reading = reading_of(found.variable, quantity, settings_);
  MapSeries::Options options{
      .masks_by_bottom = state_location(found.variable) == ccc && found.variable.dimensions().size() == 3,
      .is_accumulated = reading.is_accumulated,
      .accumulation = settings_.find_number(key + ".accumulation")};
  if (options.accumulation && !reading.is_accumulated) {
    throw settings_.error(key + ".accumulation", "is only for a flux in the units of a total, such as J m-2 or m.");
  }
  options.grid_file = grid_file_of(key);
  options.conversion = [&](const netcdf::Variable& variable) {
    const Reading own = reading_of(variable, quantity, settings_);
    if (own.is_accumulated == reading.is_accumulated && own.is_per_cell == reading.is_per_cell) return own.conversion;
    throw InputError(fmt::format("{} is in '{}' and {} in '{}', so the two cannot be one series.", variable.where(),
                                 own.units, found.variable.where(), reading.units));
  };
  const auto series = std::make_shared<const MapSeries>(found.paths, found.variable.name(), options);
  const SharedFileGrid file_grid = make_file_grid(series->axes());
  // Rivers need be given only where there are any.
  if (quantity.flux != Quantity::Flux::runoff) require_cover(series->first(), *file_grid, grid_);
  note_reading(key, reading);
  if (reading.is_accumulated) {
    require_interval(key, *series);
    notes_.add(key, "totals divided by their " + format_duration(series->divisor(0)));
  }
  return maps_[key] = {series, file_grid, reading};
}

/// MOM6 keeps its positions in a static file, which may be among those of --input.
std::optional<netcdf::File> Variables::grid_file_of(const std::string& key) {
  if (settings_.given(key + ".grid_file")) return netcdf::File::open_shared(settings_.text(key + ".grid_file"));
  const netcdf::Variable& variable = find(key).variable;
  if (find_positions(variable)) return std::nullopt;
  const auto file = std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const netcdf::File& input) {
    return find_positions(variable, input).has_value();
  });
  return file == inputs_.rend() ? std::nullopt : std::optional(*file);
}

void Variables::note_reading(const std::string& key, const Reading& reading) {
  const auto [scale, offset] = reading.conversion;
  if (std::abs(scale) != 1 || offset != 0) notes_.add(key, "converted from " + reading.units);
  if (scale < 0) notes_.add(key, "sign reversed");
}

/// ERA5's totals are of one hour also where only some hours were fetched, and of one day in its monthly means.
void Variables::require_interval(const std::string& key, const MapSeries& series) const {
  const auto& time = series.axes().time;
  if (settings_.given(key + ".accumulation") || (time && time->records.front().bounds)) return;
  const double spacing = series.divisor(0);
  const bool is_from_grib = !attribute(series.first().variable, "GRIB_stepType").empty();
  if (spacing <= (is_from_grib ? 3601 : seconds_per_day + 1)) return;
  throw settings_.error(key + ".accumulation",
                        R"(must be set, since {} holds totals that are {} apart and does not say over what time. )"
                        R"(ERA5's are over "1h", and in its monthly means over "1d".)",
                        series.first().variable.where(), format_duration(spacing));
}

}  // namespace ocean
