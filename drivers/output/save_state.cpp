#include "drivers/output/save_state.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <functional>

#include "core/version.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/output/storage/pieces.hpp"
#include "drivers/settings/print.hpp"

namespace ocean {
namespace {

using Fill = std::function<void(const Box&, std::span<double>)>;

/// A variable that the writer makes by itself, without the model.
struct Extra {
  FieldInfo info;
  Fill fill;
};

Box nodes_of(const FieldInfo& field, const Grid& grid) {
  const Box nodes = grid.nodes(field.at);
  return field.has_levels ? nodes : Box{nodes.x, nodes.y};
}

void add_tripolar_metrics(const Grid& grid, std::vector<Extra>& extras) {
  for (const auto& [suffix, location] : {std::pair{"cc", ccc}, {"fc", fcc}, {"cf", cfc}, {"ff", ffc}}) {
    const auto add = [&, at = location, suffix = suffix](const char* name, const char* units, const char* meaning,
                                                         auto value) {
      const Fill fill = [&grid, at, value](const Box& box, std::span<double> values) {
        for (Count j = box.y.begin; j < box.y.end; ++j) {
          for (Count i = box.x.begin; i < box.x.end; ++i) values[box.offset(i, j, 0)] = value(grid, at, i, j);
        }
      };
      extras.push_back({{fmt::format("{}_{}", name, suffix), at, false, FieldRole::diagnostic, units, meaning}, fill});
    };
    add("lon", "degrees_east", "longitude", [](const Grid& g, auto... node) { return g.position(node...).longitude; });
    add("lat", "degrees_north", "latitude", [](const Grid& g, auto... node) { return g.position(node...).latitude; });
    add("area", "m2", "horizontal area", [](const Grid& g, auto... node) { return g.spacing(node...).area; });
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
    extras.push_back({info, fill});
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
  file.set("settings", to_toml(plan.settings, Comments::none));
}

/// Creates the file, and writes all but the model's fields.
netcdf::File begin_file(const std::filesystem::path& path, const Plan& plan, const Clock& clock,
                        std::vector<FieldInfo> fields) {
  const Grid& grid = plan.model.grid;
  auto file = netcdf::File::create(path, netcdf::Format::netcdf4);
  describe_run(file.attributes(), plan, clock);

  const std::array units{grid.tripolar ? "1" : "degrees_east", grid.tripolar ? "1" : "degrees_north", "m"};
  const std::array meanings{grid.tripolar ? "x index" : "longitude", grid.tripolar ? "y index" : "latitude",
                            "height at rest"};
  std::vector<std::pair<netcdf::Variable, std::vector<double>>> coordinates;
  for (const Axis axis : {Z, X, Y}) {
    for (const bool on_faces : {false, true}) {
      const netcdf::Dimension dimension = state_dimensions(grid, {on_faces, on_faces, on_faces}, true).at(Z - axis);
      file.add_dimension(dimension);
      const netcdf::Variable variable = file.add_variable(dimension.name, {dimension.name});
      describe(variable, units.at(axis), fmt::format("{} of {}", meanings.at(axis), on_faces ? "faces" : "centres"));
      if (axis == Z) variable.attributes().set("positive", "up");
      coordinates.emplace_back(variable, state_coordinate(grid, axis, on_faces));
    }
  }
  const std::vector<Extra> extras = list_extras(plan);
  for (const Extra& extra : extras) fields.push_back(extra.info);
  for (const FieldInfo& field : fields) {
    std::vector<std::string> names;
    for (const auto& dimension : state_dimensions(grid, field.at, field.has_levels)) names.push_back(dimension.name);
    describe(file.add_variable(field.name, names), field.units, field.long_name);
  }
  file.end_definitions();

  for (const auto& [variable, values] : coordinates) variable.write({{0, std::ssize(values)}}, values);
  for (const Extra& extra : extras) {
    for (const Box& slab : slabs_of(nodes_of(extra.info, grid))) {
      std::vector<double> values(slab.size());
      extra.fill(slab, values);
      file.variable(extra.info.name).write(state_ranges(slab, extra.info.has_levels), values);
    }
  }
  return file;
}

/// Only the writer has the file.
void stream_field(const FieldInfo& field, Model& model, const std::optional<netcdf::File>& file,
                  const Communicator& world) {
  const Grid& grid = model.config().grid;
  const Pieces pieces(grid, model.partition(), field.at, nodes_of(field, grid));
  const PieceReader read = [&](std::size_t piece, const Box& part, std::span<double> values) {
    model.read(field.name, pieces.held[piece].tile, part, values);
  };
  gather_slabs(pieces, read, 0, world, [&](const Box& slab, const std::vector<double>& values) {
    file->variable(field.name).write(state_ranges(slab, field.has_levels), values);
  });
}

}  // namespace

void save_state(const std::filesystem::path& path, Model& model, const Plan& plan, const Communicator& world) {
  std::vector<FieldInfo> fields = model.fields();
  std::erase_if(fields, [](const FieldInfo& field) {
    return field.role != FieldRole::state && field.role != FieldRole::transport && field.name != "w";
  });
  const std::filesystem::path target = weakly_canonical(path);
  const std::filesystem::path partial = fmt::format("{}.{}.partial", target.string(), getpid());
  std::optional<netcdf::File> file;
  try {
    world.agree([&] {
      if (world.rank() == 0) file = begin_file(partial, plan, model.clock(), fields);
    });
    for (const FieldInfo& field : fields) stream_field(field, model, file, world);
    world.agree([&] {
      if (file) file->close();
    });
  } catch (...) {
    if (world.rank() == 0) std::filesystem::remove(partial);
    throw;
  }
  if (file) std::filesystem::rename(partial, target);
}

}  // namespace ocean
