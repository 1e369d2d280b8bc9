#include "drivers/checkpoint/checkpoint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "drivers/checkpoint/checksum.hpp"

namespace ocean {
namespace {

constexpr double format_version = 1;
const std::string version_attribute = "ocean_sim_checkpoint";

std::string checksum_name(const std::string& field) { return field + ".checksum"; }

std::vector<SavedField> fields_of(Model& model) {
  const Grid& grid = model.config().grid;
  std::vector<SavedField> fields;
  for (const FieldInfo& field : model.fields()) {
    if (field.role == FieldRole::diagnostic) continue;
    Box nodes = grid.nodes(field.at);
    if (!field.has_levels) nodes.z = {0, 1};
    const Pieces pieces(grid, model.partition(), field.at, nodes);
    fields.push_back({
        .name = field.name,
        .pieces = pieces,
        .read = [&model, &field, pieces](
                    std::size_t n, const Box& part,
                    std::span<double> to) { model.read(field.name, pieces.held[n].tile, part, to); },
        .write = [&model, &field, pieces](
                     std::size_t n, const Box& part,
                     std::span<const double> from) { model.write(field.name, pieces.held[n].tile, part, from); },
        .precision = model.config().precision,
    });
  }
  return fields;
}

/// Collective.
double land_checksum(const Model& model, const Communicator& world) {
  const ModelConfig& config = model.config();
  Checksum sum;
  for (const Tile& tile : model.partition().local) {
    for (const Box& part : slabs_of({tile.cells.x, tile.cells.y})) {
      std::vector<double> levels(static_cast<std::size_t>(part.size()), config.grid.z_faces.front());
      if (config.bottom_height) config.bottom_height->sample(0, config.grid, ccc, part, levels);
      for (double& value : levels) value = static_cast<double>(config.grid.nz() - config.grid.floor_level(value));
      sum.add(config.grid.nodes(ccc), part, levels, 0);
    }
  }
  sum.sum_over_ranks(world);
  return sum.value();
}

/// Collective. What a run must share with a checkpoint to go on from it.
std::vector<std::pair<std::string, double>> grid_numbers(const Model& model, const Communicator& world) {
  const Grid& grid = model.config().grid;
  // Rounded, so that another machine's exp gives the same grid.
  std::vector<float> faces(grid.z_faces.begin(), grid.z_faces.end());
  for (float& face : faces) face += 0.0F;
  return {{"grid.nx", grid.nx},
          {"grid.ny", grid.ny},
          {"grid.nz", grid.nz()},
          {"grid.west", grid.west},
          {"grid.east", grid.east},
          {"grid.south", grid.south},
          {"grid.north", grid.north},
          {"grid.periodic", grid.periodic_x},
          {"grid.radius", grid.radius},
          {"grid.pole_latitude", grid.tripolar ? grid.tripolar->latitude : 90},
          {"grid.pole_longitude", grid.tripolar ? grid.tripolar->first_longitude : 0},
          {"grid.z_star", model.config().coordinate == VerticalCoordinate::z_star},
          {"grid.z_faces_checksum", checksum_of(faces)},
          {"grid.bottom_checksum", land_checksum(model, world)}};
}

std::vector<netcdf::Dimension> dimensions_of(const Box& box) {
  const auto dimension = [](char axis, Range range) {
    return netcdf::Dimension{fmt::format("{}{}", axis, range.size()), range.size()};
  };
  return {dimension('z', box.z), dimension('y', box.y), dimension('x', box.x)};
}

void define(const std::filesystem::path& path, const OutputState& contents, const std::string& settings) {
  const auto file = netcdf::File::create(path, netcdf::Format::classic_64bit_data);
  file.attributes().set(version_attribute, format_version, netcdf::Type::i32);
  file.attributes().set("settings", settings);
  for (const auto& [name, value] : contents.numbers) {
    file.add_variable(name, {}).attributes().set("checksum", checksum_of(std::array{value}));
  }
  std::set<std::string> defined;
  for (const SavedField& field : contents.fields) {
    std::vector<std::string> names;
    for (const netcdf::Dimension& dimension : dimensions_of(field.pieces.whole)) {
      if (defined.insert(dimension.name).second) file.add_dimension(dimension);
      names.push_back(dimension.name);
    }
    const auto type = field.precision == Precision::f32 ? netcdf::Type::f32 : netcdf::Type::f64;
    static_cast<void>(file.add_variable(field.name, names, type));
    static_cast<void>(file.add_variable(checksum_name(field.name), {}));
  }
  file.end_definitions();
  file.close();
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, Model& model, const OutputState& output,
                      const std::string& settings, Storage& storage, std::function<void()> published) {
  const Clock& clock = model.clock();
  if (const auto bad = model.health().non_finite) {
    throw RunError(fmt::format("{} is not finite in cell ({}, {}, {}) at step {}, so no checkpoint is written.",
                               bad->field, bad->i, bad->j, bad->k, clock.step));
  }
  OutputState contents{fields_of(model), output.numbers};
  contents.fields.insert(contents.fields.end(), output.fields.begin(), output.fields.end());
  contents.numbers.insert({{"clock.step", clock.step}, {"clock.time", clock.time}, {"clock.last_dt", clock.last_dt}});
  for (const auto& number : grid_numbers(model, storage.world())) contents.numbers.insert(number);

  const auto file = storage.open(unfinished_name(path), [&] { define(unfinished_name(path), contents, settings); });
  for (const auto& [name, value] : contents.numbers) storage.write_from_root({file, name}, {value});
  for (const SavedField& field : contents.fields) {
    Checksum sum;
    const auto read_and_sum = [&](std::size_t piece, const Box& part, std::span<double> values) {
      field.read(piece, part, values);
      sum.add(field.pieces.whole, part, values, field.land);
    };
    storage.write({file, field.name}, field.pieces, read_and_sum, field.land);
    sum.sum_over_ranks(storage.world());
    storage.write_from_root({file, checksum_name(field.name)}, {sum.value()});
  }
  storage.when_written(file, [file, path, published = std::move(published)] {
    file->sync();
    publish(path);
    published();
  });
}

CheckpointReader::CheckpointReader(const std::filesystem::path& path, const Communicator& world) : world_(world) {
  world.agree([&] {
    const std::vector<double> version = file_.emplace(netcdf::File::open(path)).attributes().numbers(version_attribute);
    if (version.empty()) {
      throw InputError(fmt::format("{} is not a checkpoint. To start from a saved state, use --input.", path.string()));
    }
    if (version[0] != format_version) {
      throw InputError(fmt::format("{} is a checkpoint of version {}, but this release reads up to version {}.",
                                   path.string(), version[0], format_version));
    }
  });
}

void CheckpointReader::resume(Model& model) const {
  for (const auto& [name, value] : grid_numbers(model, world_)) {
    if (number(name) == value) continue;
    throw InputError(fmt::format("{} is from another grid: its {} is {}, but this run's is {}.", file_->path().string(),
                                 name, number(name), value));
  }
  for (const SavedField& field : fields_of(model)) restore(field);
  model.resume({static_cast<Count>(number("clock.step")), number("clock.time"), number("clock.last_dt")});
}

std::optional<double> CheckpointReader::find_number(const std::string& name) const {
  const auto variable = file_->find(name);
  if (!variable) return std::nullopt;
  if (!variable->dimensions().empty()) throw damaged(name);
  const std::vector<double> value = variable->read_all();
  if (variable->attributes().numbers("checksum") != std::vector{checksum_of(value)}) throw damaged(name);
  return value[0];
}

double CheckpointReader::number(const std::string& name) const {
  if (const auto value = find_number(name)) return *value;
  throw damaged(name);
}

void CheckpointReader::restore(const SavedField& field) const {
  const auto variable = file_->find(field.name);
  if (!variable) {
    throw InputError(fmt::format("{} has no field {}: it is from a run with other tracers, closures or time stepper.",
                                 file_->path().string(), field.name));
  }
  const Box& whole = field.pieces.whole;
  if (variable->dimensions() != dimensions_of(whole)) throw damaged(field.name);
  const auto from_start = [](Range part, Range all) { return Range{part.begin - all.begin, part.end - all.begin}; };

  Checksum sum;
  world_.agree([&] {
    std::vector<double> values;
    for (std::size_t n = 0; n < field.pieces.held.size(); ++n) {
      if (field.pieces.held[n].rank != world_.rank()) continue;
      for (const Box& part : slabs_of(field.pieces.held[n].box)) {
        values.resize(static_cast<std::size_t>(part.size()));
        variable->read({from_start(part.z, whole.z), from_start(part.y, whole.y), from_start(part.x, whole.x)}, values);
        if (std::isnan(field.land)) std::ranges::replace(values, fill_value, field.land);
        sum.add(whole, part, values, field.land);
        field.write(n, part, values);
      }
    }
  });
  sum.sum_over_ranks(world_);
  if (file_->variable(checksum_name(field.name)).read_all() != std::vector{sum.value()}) throw damaged(field.name);
}

InputError CheckpointReader::damaged(const std::string& part) const {
  InputError error(fmt::format("{} is damaged: {} is not as it was written. Restart from an earlier checkpoint.",
                               file_->path().string(), part));
  return error;
}

}  // namespace ocean
