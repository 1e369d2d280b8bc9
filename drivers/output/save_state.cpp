#include "drivers/output/save_state.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "core/version.hpp"
#include "drivers/checkpoint/history.hpp"
#include "drivers/checkpoint/saved_field.hpp"
#include "drivers/input/columns/threads.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/output/files/destination.hpp"
#include "drivers/output/files/inputs.hpp"
#include "drivers/output/storage/storage.hpp"

namespace ocean {
namespace {

/// A variable that any rank can make, without the model.
struct Extra {
  FieldInfo info;
  BoxReader fill;
  bool may_have_gaps = false;
};

void add_tripolar_metrics(const Grid& grid, std::vector<Extra>& extras) {
  for (const Location at : horizontal_locations) {
    const auto add = [&](const std::string& name, const char* units, const char* meaning, auto value_at) {
      extras.push_back({{name + "_" + location_suffix(at), at, false, FieldRole::diagnostic, units, meaning},
                        [value_at](const Box& box, std::span<double> values) { tabulate(box, values, value_at); }});
    };
    add("lon", "degrees_east", "longitude",
        [&grid, at](Count i, Count j) { return grid.position(at, i, j).longitude; });
    add("lat", "degrees_north", "latitude", [&grid, at](Count i, Count j) { return grid.position(at, i, j).latitude; });
    add("area", "m2", "horizontal area", [&grid, at](Count i, Count j) { return grid.spacing(at, i, j).area; });
  }
}

std::vector<Extra> list_extras(const Plan& plan) {
  const Grid& grid = plan.model.grid;
  std::vector<Extra> extras;
  const auto add = [&](const FieldInfo& info, const SharedSource& source) {
    const auto fill = [&grid, at = info.at, source](const Box& box, auto values) {
      source->sample(0, grid, at, box, values);
    };
    std::erase_if(extras, [&](const Extra& earlier) { return earlier.info.name == info.name; });
    extras.push_back({info, fill, info.name != "bottom_height"});
  };
  if (plan.model.bottom_height) {
    add({"bottom_height", ccc, false, FieldRole::state, "m", "height of the sea floor"}, plan.model.bottom_height);
  }
  // The forcing that came with the input goes with the state.
  for (const netcdf::File& file : plan.inputs) {
    for (const Accompaniment& known : accompaniments) {
      const auto variable = file.find(std::string(known.variable));
      const auto at = variable ? state_location(*variable) : std::nullopt;
      if (!at || grid_mismatch(file, *variable, grid, *at) || known.variable == "bottom_height") continue;
      const netcdf::Attributes attributes = variable->attributes();
      add({variable->name(), *at, variable->dimensions().size() == 3, FieldRole::state,
           attributes.text("units").value_or(""), attributes.text("long_name").value_or("")},
          state_variable_source(*variable));
    }
  }
  if (grid.tripolar) add_tripolar_metrics(grid, extras);
  return extras;
}

void describe(const netcdf::Variable& variable, const std::string& units, const std::string& long_name) {
  if (!units.empty()) variable.attributes().set("units", units);
  if (!long_name.empty()) variable.attributes().set("long_name", long_name);
}

void describe_run(const netcdf::Attributes& file, const Plan& plan, const Clock& clock) {
  const Grid& grid = plan.model.grid;
  file.set("case", plan.name);
  file.set("source", fmt::format("ocean-sim {} ({})", version(), revision()));
  file.set("Nx", static_cast<double>(grid.nx), netcdf::Type::i32);
  file.set("Ny", static_cast<double>(grid.ny), netcdf::Type::i32);
  file.set("Nz", static_cast<double>(grid.nz()), netcdf::Type::i32);
  file.set("dt", plan.step.dt);
  file.set("substeps", plan.step.substeps, netcdf::Type::i32);
  file.set("step", static_cast<double>(clock.step), clock.step <= INT32_MAX ? netcdf::Type::i32 : netcdf::Type::f64);
  file.set("time", clock.time);
  file.set("settings", portable_settings(plan.settings));
}

using Coordinates = std::vector<std::pair<netcdf::Variable, std::vector<double>>>;

/// Returns the values that they are to be given.
Coordinates define_coordinates(const netcdf::File& file, const Grid& grid) {
  const std::array units{grid.tripolar ? "1" : "degrees_east", grid.tripolar ? "1" : "degrees_north", "m"};
  const std::array meanings{grid.tripolar ? "x index" : "longitude", grid.tripolar ? "y index" : "latitude",
                            "height at rest"};
  Coordinates coordinates;
  for (const Axis axis : {Z, X, Y}) {
    for (const bool on_faces : {false, true}) {
      const std::string name = dimension_name(axis, on_faces);
      const std::vector<double> values = state_coordinate(grid, axis, on_faces);
      file.add_dimension({name, std::ssize(values)});
      const netcdf::Variable variable = file.add_variable(name, {name});
      describe(variable, units.at(axis), fmt::format("{} of {}", meanings.at(axis), on_faces ? "faces" : "centres"));
      if (axis == Z) variable.attributes().set("positive", "up");
      coordinates.emplace_back(variable, values);
    }
  }
  return coordinates;
}

/// Creates the file, and writes its coordinates.
void define(const std::filesystem::path& path, const Plan& plan, const Clock& clock,
            const std::vector<FieldInfo>& fields, const std::vector<Extra>& extras) {
  const auto file = netcdf::File::create(path, classic_format_for(plan.model.grid.nodes(ccc)));
  describe_run(file.attributes(), plan, clock);
  const Coordinates coordinates = define_coordinates(file, plan.model.grid);
  const auto add = [&](const FieldInfo& field) {
    const netcdf::Variable variable = file.add_variable(field.name, dimension_names(field.at, field.has_levels));
    describe(variable, field.units, field.long_name);
    return variable.attributes();
  };
  for (const FieldInfo& field : fields) add(field);
  for (const Extra& extra : extras) {
    const netcdf::Attributes attributes = add(extra.info);
    if (extra.may_have_gaps) attributes.set("_FillValue", fill_value);
  }
  file.end_definitions();
  for (const auto& [variable, values] : coordinates) variable.write({{0, std::ssize(values)}}, values);
  file.close();
}

void write_state(const std::filesystem::path& path, Model& model, const Plan& plan, const Communicator& world) {
  std::vector<FieldInfo> fields = model.fields();
  std::erase_if(fields, [](const FieldInfo& field) {
    return field.role != FieldRole::state && field.role != FieldRole::transport && field.name != "w";
  });
  const std::vector<Extra> extras = list_extras(plan);
  Storage storage(plan.settings.choice<Writers>("run.writers"), world);
  const OutputFile file = storage.open(path, [&] { define(path, plan, model.clock(), fields, extras); });
  for (const FieldInfo& field : fields) {
    const SavedField saved = saved_field(model, field, world);
    storage.write({file, field.name}, saved.pieces, saved.read, saved.land);
  }
  for (const Extra& extra : extras) {
    const Box nodes = plan.model.grid.nodes(extra.info.at);
    storage.write_computed({file, extra.info.name}, extra.info.has_levels ? nodes : Box{nodes.x, nodes.y}, extra.fill);
  }
  storage.sync(file);
  storage.flush();
}

}  // namespace

void save_state(const std::filesystem::path& path, Model& model, const Plan& plan, const Communicator& world,
                bool may_replace) {
  world.on_root([&] { refuse_if_input({.path = path, .given_by = "save"}, files_read_by(plan)); });
  const std::filesystem::path target = weakly_canonical(path);
  const std::filesystem::path partial = world.broadcast(fmt::format("{}.{}.partial", target.string(), getpid()));
  try {
    write_state(partial, model, plan, world);
  } catch (...) {
    std::error_code ignored;
    if (world.rank() == 0) remove(partial, ignored);
    throw;
  }
  world.on_root([&] {
    if (may_replace || !exists(target)) return publish(partial, target);
    throw RunError(fmt::format("{} has been made by another program during the run, so the state is in {} instead.",
                               path.string(), partial.string()));
  });
}

}  // namespace ocean
