#include "drivers/setup/inputs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/paths.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/setup/input_grid.hpp"
#include "drivers/setup/input_maps.hpp"
#include "drivers/setup/physics.hpp"

namespace ocean {
namespace {

/// Whether a flux has no newtons, pascals or watts in its units.
bool is_kinematic(const netcdf::Variable& flux) {
  return flux.attributes().text("units").value_or("").find_first_of("NPW") == std::string::npos;
}

void adopt_state_variables(const netcdf::File& file, Settings& settings) {
  const std::vector<std::string> fields = field_names(settings);
  const auto adopt = [&](const std::string& name, const std::string& key) {
    settings.clear(key, Origin::input_field);
    adopt_variable(absolute(file.path()).string(), name, key, settings);
  };
  for (const netcdf::Variable& variable : file.variables()) {
    if (!state_location(variable)) continue;
    const std::string& name = variable.name();
    if (std::ranges::count(fields, name) > 0) adopt(name, "fields." + name + ".initial");
    for (const Accompaniment& known : accompaniments) {
      if (known.variable != name || std::ranges::count(fields, known.field) == 0) continue;
      std::string key(known.key);
      std::string unused_key(known.other_key);
      if (!unused_key.empty() && !is_kinematic(variable)) std::swap(key, unused_key);
      if (!unused_key.empty()) settings.clear(unused_key, Origin::input_field);
      adopt(name, key);
    }
  }
}

/// A whole state that lacks T, S or b comes from another kind of run.
void require_whole_state(const Settings& settings) {
  const auto key = [](const std::string& field) { return "fields." + field + ".initial"; };
  const auto is_adopted = [&](const char* field) {
    return settings.provenance(key(field)).origin == Origin::input_field;
  };
  if (!std::ranges::all_of(std::array{"u", "v", "eta"}, is_adopted)) return;
  for (const std::string& tracer : buoyancy_tracers(settings)) {
    if (settings.provenance(key(tracer)).origin > Origin::built_in_case) continue;
    throw InputError(fmt::format(
        "{}: the state has no variable {}, which the equation of state \"{}\" needs. Give another "
        "file, or set {}.",
        settings.names(key("u") + ".file").back(), tracer, settings.text("buoyancy.equation_of_state"), key(tracer)));
  }
}

/// A file is of use also if the run takes what it holds from a later one.
void require_use(const FileSummary& file, const Settings& settings) {
  const auto is_named = [&](const auto& entry) {
    return entry.first.ends_with(".variable") && file.holds(settings.text(entry.first));
  };
  const auto is_superseded = [&](const Recognised& known) {
    const std::string key = known.is_weather() ? "atmosphere" : known.key;
    return known.is_offered_by(file) && settings.provenance(key).origin == Origin::input_field;
  };
  if (std::ranges::any_of(settings.entries(), is_named) || std::ranges::any_of(recognised(), is_superseded)) return;
  if (file.has_positions && file.maps.empty()) return;
  const auto is_weather = [&](const Recognised& known) { return known.is_weather() && known.is_offered_by(file); };
  throw InputError(fmt::format(
      "{}: the file holds nothing that this run uses: no field ({}) or bottom_height on the dimensions of a state "
      "file, no relief or other map that it recognises, and no variable that the settings name. {}",
      file.path.string(), fmt::join(field_names(settings), ", "),
      std::ranges::any_of(recognised(), is_weather)
          ? "It holds weather, which is taken where the settings give no other: along with the air's temperature if "
            "they give no surface flux, or else if atmosphere.enabled is true."
          : "To use a variable, name it, as in --set grid.bottom_height.variable=NAME."));
}

}  // namespace

std::vector<std::filesystem::path> input_paths(const Settings& settings) {
  std::vector<std::string> patterns;
  for (const auto& entry : settings.entries()) {
    if (!entry.first.ends_with(".file") && !entry.first.ends_with(".grid_file")) continue;
    if (!find_setting(entry.first)->is_source_option()) continue;
    std::ranges::move(settings.names(entry.first), std::back_inserter(patterns));
  }
  return expand_globs(patterns);
}

Inputs adopt_inputs(const std::vector<std::string>& patterns, Settings& settings) {
  std::vector<FileSummary> files;
  for (const std::filesystem::path& path : expand_globs(patterns)) {
    const auto file = netcdf::File::open(path);
    const std::vector<netcdf::Variable> maps = maps_in(file);
    adopt_grid(file, maps, settings);
    adopt_state_variables(file, settings);
    files.emplace_back(file, maps);
  }
  const std::set<std::filesystem::path> continued = adopt_maps(files, settings);
  Inputs inputs;
  for (const FileSummary& file : files) {
    require_use(file, settings);
    if (!continued.contains(file.path)) inputs.push_back(netcdf::File::open_shared(file.path));
  }
  require_whole_state(settings);
  return inputs;
}

}  // namespace ocean
