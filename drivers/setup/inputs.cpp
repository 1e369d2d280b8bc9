#include "drivers/setup/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drivers/input/cf/contents.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/setup/physics.hpp"

namespace ocean {
namespace {

/// A size that the user sets means another grid. Otherwise the user's other grid settings stand over the file's.
void adopt_grid(Grid grid, const Provenance& from, Settings& settings) {
  const auto is_users = [&](const char* key) { return settings.provenance(key).origin > Origin::input_grid; };
  const bool has_levels = grid.z_faces.size() > 1;
  const std::vector<Count> size{grid.nx, grid.ny, has_levels ? grid.nz() : settings.counts("grid.size")[Z]};
  if (is_users("grid.size") && settings.counts("grid.size") != size) return;

  settings.set("grid.size", fmt::format("{}", fmt::join(size, "x")), from);
  settings.set("grid.kind", grid.tripolar ? "tripolar" : "latitude_longitude", from);
  settings.set("grid.south", grid.south, from);
  if (grid.tripolar) {
    settings.set("grid.pole_latitude", grid.tripolar->latitude, from);
    settings.set("grid.pole_longitude", grid.tripolar->first_longitude, from);
  } else {
    settings.set("grid.north", grid.north, from);
    settings.set("grid.west", grid.west, from);
    settings.set("grid.east", grid.east, from);
    settings.set("grid.periodic", grid.periodic_x, from);
  }
  if (has_levels && !(is_users("grid.depth") && settings.number("grid.depth") != grid.depth())) {
    settings.set("grid.z_faces", grid.z_faces, from);
    if (!is_users("grid.z_faces")) settings.set("grid.depth", grid.depth(), from);
  }
}

void adopt_variable(const netcdf::File& file, const std::string& name, const std::string& key, Settings& settings) {
  const Provenance from{Origin::input_field, "--input"};
  settings.clear(key, from.origin);
  if (settings.provenance(key + ".variable").origin > from.origin) return;
  settings.set(key + ".variable", name, from);
  settings.set(key + ".file", absolute(file.path()).string(), from);
}

/// Whether a flux has no newtons, pascals or watts in its units.
bool is_kinematic(const netcdf::Variable& flux) {
  return flux.attributes().text("units").value_or("").find_first_of("NPW") == std::string::npos;
}

void adopt_state_variables(const netcdf::File& file, Settings& settings) {
  const std::vector<std::string> fields = field_names(settings);
  for (const netcdf::Variable& variable : file.variables()) {
    if (!state_location(variable)) continue;
    const std::string& name = variable.name();
    if (std::ranges::count(fields, name) > 0) adopt_variable(file, name, "fields." + name + ".initial", settings);
    for (const Accompaniment& known : accompaniments) {
      if (known.variable != name || std::ranges::count(fields, known.field) == 0) continue;
      std::string key(known.key);
      std::string unused_key(known.other_key);
      if (!unused_key.empty() && !is_kinematic(variable)) std::swap(key, unused_key);
      if (!unused_key.empty()) settings.clear(unused_key, Origin::input_field);
      adopt_variable(file, name, key, settings);
    }
  }
}

/// What a published file can supply, by the standard names of its variables.
struct Recognised {
  std::string key;
  std::string field;  ///< which the model must have
  std::vector<std::string_view> standard_names;
};

// clang-format off
const std::array<Recognised, 10> recognised{{
    {bottom_key, "eta", {"sea_floor_depth_below_geoid", "sea_floor_depth_below_mean_sea_level",
                         "sea_floor_depth_below_sea_surface", "bedrock_altitude", "surface_altitude"}},
    {"fields.T.initial", "T", {"sea_water_conservative_temperature", "sea_water_potential_temperature",
                               "sea_water_temperature"}},
    {"fields.S.initial", "S", {"sea_water_absolute_salinity", "sea_water_practical_salinity", "sea_water_salinity"}},
    {"fields.u.initial", "u", {"eastward_sea_water_velocity"}},
    {"fields.v.initial", "v", {"northward_sea_water_velocity"}},
    {"fields.eta.initial", "eta", {"sea_surface_height_above_geoid"}},
    {"surface.stress_x", "u", {"surface_downward_eastward_stress"}},
    {"surface.stress_y", "v", {"surface_downward_northward_stress"}},
    {"surface.heat_flux", "T", {"surface_downward_heat_flux_in_sea_water"}},
    {"surface.freshwater_flux", "S", {"water_flux_into_sea_water", "water_flux_out_of_sea_water"}}}};
// clang-format on

/// A relief map supplies the bottom. Other maps supply what neither the user nor the case has found a variable for.
void adopt_maps(const Inputs& inputs, Settings& settings) {
  const auto is_open = [&](const std::string& key) {
    return settings.provenance(settings.find(key) ? key : key + ".variable").origin <= Origin::built_in_case;
  };
  const auto is_found = [&](const std::string& key) {
    const auto holds = [&](const netcdf::File& file) {
      return file.find(settings.text(key + ".variable")).has_value();
    };
    return settings.given(key + ".variable") && std::ranges::any_of(inputs, holds);
  };
  const Inputs last_first(inputs.rbegin(), inputs.rend());
  for (const netcdf::File& file : last_first) {
    const auto relief = find_relief(file);
    if (relief && !state_location(*relief) && is_open(bottom_key)) {
      adopt_variable(file, relief->name(), bottom_key, settings);
    }
  }
  for (const netcdf::File& file : last_first) {
    for (const auto& [key, field, standard_names] : recognised) {
      if (std::ranges::count(field_names(settings), field) == 0 || !is_open(key) || is_found(key)) continue;
      std::vector<netcdf::Variable> maps = find_maps(file, standard_names);
      if (key == bottom_key && file.find("bottom_height")) maps = {file.variable("bottom_height")};
      if (maps.size() > 1) {
        throw InputError(fmt::format("{} and {} could both be {}. Name one in {}.variable.", maps[0].where(),
                                     maps[1].name(), key, key));
      }
      if (!maps.empty()) adopt_variable(file, maps[0].name(), key, settings);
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
        settings.text(key("u") + ".file"), tracer, settings.text("buoyancy.equation_of_state"), key(tracer)));
  }
}

bool holds_a_named_variable(const netcdf::File& file, const Settings& settings) {
  return std::ranges::any_of(settings.entries(), [&](const auto& entry) {
    return entry.first.ends_with(".variable") && file.find(settings.text(entry.first));
  });
}

/// Whether it holds a map of something that the run takes from another of the files.
bool is_superseded(const netcdf::File& file, const Settings& settings) {
  return std::ranges::any_of(recognised, [&](const Recognised& known) {
    const bool offers =
        !find_maps(file, known.standard_names).empty() || (known.key == bottom_key && find_relief(file));
    return offers && settings.provenance(known.key).origin == Origin::input_field;
  });
}

}  // namespace

std::vector<std::filesystem::path> input_paths(const Settings& settings) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : settings.entries()) {
    if (entry.first.ends_with(".file")) paths.emplace_back(settings.text(entry.first));
  }
  return paths;
}

Inputs adopt_inputs(const std::vector<std::string>& paths, Settings& settings) {
  Inputs inputs;
  for (const std::string& path : paths) {
    const netcdf::File& file = inputs.emplace_back(netcdf::File::open(path));
    const auto state_grid = read_state_grid(file);
    if (const auto grid = state_grid ? state_grid : read_map_grid(file)) {
      adopt_grid(*grid, {Origin::input_grid, path}, settings);
    }
    adopt_state_variables(file, settings);
  }
  adopt_maps(inputs, settings);
  for (const netcdf::File& file : inputs) {
    if (!holds_a_named_variable(file, settings) && !is_superseded(file, settings)) {
      throw InputError(fmt::format(
          "{}: the file holds nothing that this run uses: no field ({}) or bottom_height on "
          "the dimensions of a state file, no map that it recognises, and no variable that the settings name.",
          file.path().string(), fmt::join(field_names(settings), ", ")));
    }
  }
  require_whole_state(settings);
  return inputs;
}

}  // namespace ocean
